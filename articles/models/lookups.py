"""Makes `icontains` ignore case in every script. SQLite's LIKE does so only in ASCII."""

import re
from typing import Any

from django.db import models
from django.db.models import lookups


@models.CharField.register_lookup
class IContains(lookups.IContains):
    def as_sqlite(self, compiler: Any, connection: Any) -> Any:
        # LIKE is quicker, so it keeps the searches that it gets right.
        if not isinstance(self.rhs, str) or self.rhs.isascii():
            return self.as_sql(compiler, connection)
        return compiler.compile(lookups.IRegex(self.lhs, re.escape(self.rhs)))
