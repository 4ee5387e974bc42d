import argparse
import os
import re
import resource
import secrets
import socket
import sys
from functools import partial
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.core.management import CommandError, CommandParser
from django.db import connections, transaction

from articles.actors import SYSTEM
from articles.publishing.version import lock_site
from readpaths import demo
from readpaths.management.base import ContentCommand
from readpaths.management.database import migrations
from readpaths.management.overrides import check_templates, collect_static_files
from readpaths.management.own_apps import unlisted_apps, unlisted_notice
from readpaths.management.supervisor import supervise

# Enough that a slow admin request holds up no reader; more would only contend for the GIL.
THREADS_PER_WORKER = 4
# For each worker. Each may need a second file, for an upload or a download.
_CONNECTIONS, _OTHER_FILES = 4096, 128
SERVER_COMMAND = [sys.executable, "-m", "readpaths.management.web_server"]
WORKER_COMMAND = [sys.executable, "-m", "django", "worker", "--verbosity=0"]


class Address(NamedTuple):
    host: str
    port: int

    @property
    def reachable_host(self) -> str:
        return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host)

    @property
    def origin(self) -> str:
        host = self.reachable_host
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"


class Command(ContentCommand):
    help = "Sets the site up if need be, serves it and runs its jobs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--bind",
            type=address,
            default="127.0.0.1:8000",
            metavar="HOST:PORT",
            help="where to listen (default: %(default)s)",
        )
        parser.add_argument(
            "--workers",
            type=worker_count,
            default=2,
            metavar="N",
            help="how many processes serve requests (default: %(default)s)",
        )
        parser.add_argument("--demo", action="store_true", help="fill an empty site with examples")

    def handle(self, *args: Any, **options: Any) -> None:
        bind: Address = options["bind"]
        listen_on = free_address(bind)
        for label in unlisted_apps(migrations()):
            self.tell(f"Warning: {unlisted_notice(label)}")
        check_templates()
        collect_static_files()
        if options["demo"] and not demo.fill(SYSTEM):
            self.stdout.write("This site has content already, so the demo was not added.")
        base_url = os.environ.get("READPATHS_BASE_URL", "").strip().rstrip("/") or bind.origin
        # At once, for it would be lost if the server then failed to start.
        if password := create_first_admin():
            self.stdout.write(f"Sign in as admin. This is shown only once:\nPassword: {password}")
        self.stdout.flush()
        connections.close_all()
        environment = {**os.environ, "READPATHS_BASE_URL": base_url}
        server = server_command(listen_on, options["workers"])
        announce = partial(self.announce, listen_on, base_url)
        sys.exit(supervise(server, WORKER_COMMAND, environment, announce))

    def announce(self, bind: Address, base_url: str) -> bool:
        if is_ready := accepts_connections(bind):
            self.stdout.write(f"Site:  {base_url}/\nAdmin: {base_url}/admin/")
            self.stdout.flush()
        return is_ready


def address(text: str) -> Address:
    shape = re.fullmatch(r"\[?([^\[\]]+?)\]?:([0-9]{1,5})", text)
    if not shape or not 0 < int(shape[2]) < 65536:
        raise argparse.ArgumentTypeError(f"“{text}” is not HOST:PORT, as in 127.0.0.1:8000")
    return Address(shape[1], int(shape[2]))


def worker_count(text: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,2}", text):
        raise argparse.ArgumentTypeError(f"“{text}” is not a number from 1 to 999")
    return int(text)


def free_address(bind: Address) -> Address:
    """`bind` as an IP address. Granian shares ports, so it would not notice another site there."""
    family = socket.AF_INET6 if ":" in bind.host else socket.AF_INET
    try:
        with socket.create_server(bind, family=family) as probe:
            return Address(*probe.getsockname()[:2])
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "Unknown host"
        raise CommandError(
            f"Cannot listen on {bind.host}:{bind.port}: {reason}. Try another --bind."
        ) from error


def accepts_connections(bind: Address) -> bool:
    try:
        socket.create_connection((bind.reachable_host, bind.port), timeout=1).close()
    except OSError:
        return False
    return True


@transaction.atomic
def create_first_admin() -> str | None:
    """Returns the new admin's password, or None if the site has users already."""
    lock_site()
    if User.objects.exists():
        return None
    password = secrets.token_urlsafe(15)
    User.objects.create_superuser("admin", password=password)
    return password


def server_command(bind: Address, workers: int) -> list[str]:
    options = {
        "interface": "asginl",
        # Granian's other modes never give up on a connection that sends nothing.
        "http": 1,
        "host": bind.host,
        "port": bind.port,
        "workers": workers,
        "backpressure": _make_room_for_connections(),
        "backlog": _CONNECTIONS,
        "workers-kill-timeout": 30,
        "log-level": "warning",
    }
    flags = [f"--{name}={value}" for name, value in options.items()]
    target = "config.asgi:application"
    return [*SERVER_COMMAND, *flags, "--no-ws", "--respawn-failed-workers", target]


def _make_room_for_connections() -> int:
    """How many a worker can hold. The usual limit of 1,024 open files is raised if it may be."""
    wanted = 2 * _CONNECTIONS + _OTHER_FILES
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    soft, hard = (wanted if each == resource.RLIM_INFINITY else each for each in limits)
    files = min(wanted, hard)
    if soft < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, limits[1]))
    return max(1, (files - _OTHER_FILES) // 2)
