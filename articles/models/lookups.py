"""Makes lookups do on SQLite what they do on PostgreSQL."""

import json
import re
from typing import Any

from django.db import models
from django.db.models import lookups
from django.db.models.fields import related_lookups

# A longer list is sent as one variable.
_SHORT_LIST = 100


@models.CharField.register_lookup
class IContains(lookups.IContains):
    """Ignores case in every script. SQLite's LIKE does so only in ASCII."""

    def as_sqlite(self, compiler: Any, connection: Any) -> Any:
        # LIKE is quicker, so it keeps the searches that it gets right.
        if not isinstance(self.rhs, str) or self.rhs.isascii():
            return self.as_sql(compiler, connection)
        return compiler.compile(lookups.IRegex(self.lhs, re.escape(self.rhs)))


@models.Field.register_lookup
class In(lookups.In[Any]):
    """Takes a list of any length, although SQLite allows a statement only 32,766 variables."""

    def process_rhs(self, compiler: Any, connection: Any) -> Any:
        sql, values = super().process_rhs(compiler, connection)
        if connection.vendor == "sqlite" and len(values) > _SHORT_LIST:
            is_plain_list = sql == f"({', '.join(['%s'] * len(values))})"
            if is_plain_list and all(isinstance(value, int | str) for value in values):
                return "(SELECT value FROM json_each(%s))", [json.dumps(values)]
        return sql, values


@models.ForeignObject.register_lookup
class RelatedIn(In, related_lookups.RelatedIn):
    pass
