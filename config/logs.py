"""How the log is worded."""

import logging
import re

from readpaths.outages import outage_of

# The addresses that let in whoever knows them: shared previews and password resets.
SECRET_IN_PATH = re.compile(r"(?<![\w-])(/preview/|/admin/reset/[^/\s]+/)[^/\s]+")


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        if outage_of(error):
            # It comes at every request while it lasts, and its traceback tells nothing.
            brief = logging.makeLogRecord(vars(record) | {"exc_info": None, "exc_text": None})
            text = f"{super().format(brief)} ({' '.join(str(error).split())})"
        else:
            text = super().format(record)
        return SECRET_IN_PATH.sub(r"\1…", text)
