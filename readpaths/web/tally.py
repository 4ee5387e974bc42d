"""Gathers readers' reports in memory, and writes them from a thread, so that no request waits."""

import logging
import threading
import time
from collections import Counter
from collections.abc import Iterable
from functools import partial

from django.db import connection

from readpaths.actions.counts import Reported, add_counts, countable
from readpaths.faults.outages import outage_of
from readpaths.faults.patience import if_possible

logger = logging.getLogger(__name__)

# Different facts, which take about 300 bytes each. A fact that comes again takes no more room.
_ROOM = 20_000
_PAUSE_SECONDS = 1.0
# How many pauses a process that has been told to stop waits for a busy database.
_LAST_TRIES = 10


class Tally:
    """Its thread runs only while there is something to write.

    That is no daemon, so a clean stop waits for it under any server. `atexit` would not do: a
    forked worker skips it.
    """

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.writer: threading.Thread | None = None
        # Apart, so that junk cannot push out the sound counts that wait for a busy database.
        self.arrived: Counter[Reported] = Counter()
        self.checked: Counter[Reported] = Counter()

    def add(self, facts: Iterable[Reported]) -> None:
        with self.lock:
            _add_while_there_is_room(self.arrived, Counter(facts))
            if self.arrived and not (self.writer and self.writer.is_alive()):
                self.writer = threading.Thread(target=self._write_all, name="tally", daemon=False)
                self.writer.start()

    def _write_all(self) -> None:
        tries = _LAST_TRIES
        while tries and self._has_work():
            self._write()
            time.sleep(_PAUSE_SECONDS)
            if not threading.main_thread().is_alive():
                tries -= 1
        connection.close()
        if not tries:
            logger.warning("The latest counts of readers were lost: the database took no writes.")

    def _has_work(self) -> bool:
        with self.lock:
            if not (self.arrived or self.checked):
                self.writer = None
            return self.writer is not None

    def _write(self) -> None:
        with self.lock:
            unchecked, self.arrived = self.arrived, Counter()
        try:
            _add_while_there_is_room(self.checked, countable(unchecked))
            unchecked.clear()
            written = if_possible(partial(add_counts, self.checked)) if self.checked else 0
            if written:
                self.checked.clear()
        except Exception as error:
            connection.close()
            if outage_of(error):
                with self.lock:
                    _add_while_there_is_room(self.arrived, unchecked)
            else:
                # It would fail again, and hold up all later counts.
                self.checked.clear()
                logger.exception("Counts of readers could not be written.")


def _add_while_there_is_room(totals: Counter[Reported], more: Counter[Reported]) -> None:
    for fact, number in more.items():
        if len(totals) < _ROOM or fact in totals:
            totals[fact] += number


tally = Tally()
