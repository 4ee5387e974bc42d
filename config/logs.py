"""How the log is worded."""

import logging
import re

from django.core.exceptions import DisallowedHost, SuspiciousOperation

from readpaths.faults.outages import outage_of

# The addresses that let in whoever knows them: shared previews and password resets.
SECRET_IN_PATH = re.compile(r"(?<![\w-])(/preview/|/admin/reset/[^/\s]+/)[^/\s]+")


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        if outage_of(error):
            # It comes at every request while it lasts, and its traceback tells nothing.
            text = f"{self._one_line(record)} ({' '.join(str(error).split())})"
        elif isinstance(error, DisallowedHost):
            # Django's advice names a setting that operators do not have.
            refusal = self._one_line(record).partition(" You may need")[0]
            text = f"{refusal} If that is the site's name, set READPATHS_BASE_URL."
        elif isinstance(error, SuspiciousOperation):
            # A request that was refused, as for its size, is the client's fault and no bug.
            text = self._one_line(record)
        else:
            text = super().format(record)
        return SECRET_IN_PATH.sub(r"\1…", text)

    def _one_line(self, record: logging.LogRecord) -> str:
        untraced = vars(record) | {"exc_info": None, "exc_text": None}
        return super().format(logging.makeLogRecord(untraced))
