from typing import Any

from readpaths.jobs.worker import work
from readpaths.management.base import ContentCommand
from readpaths.management.supervisor import stop_signal


class Command(ContentCommand):
    help = "Runs schedules and background jobs, without serving the site."

    def handle(self, *args: Any, **options: Any) -> None:
        stopping = stop_signal()
        if options["verbosity"]:
            self.stdout.write("The worker is running.")
            self.stdout.flush()
        work(stopping)
