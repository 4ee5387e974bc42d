import gc

import pytest
from django.utils import translation

from readpaths import outbound
from readpaths.machine import client as machine_client
from tests.installation import PREPARE, Installation, new_database
from tests.loopback import loopback_only
from tests.translators import running_translator
from tests.website import running_website

DATABASE_FIXTURES = {"db", "transactional_db", "live_server", "installation"}
# Files whose libraries take seconds just to import.
SLOW_FILES = {"browser", "test_fuzzing.py", "test_s3.py"}


def pytest_addoption(parser):
    parser.addoption(
        "--quick", action="store_true", help="Leave out browsers, processes and fuzzing."
    )


def pytest_ignore_collect(collection_path, config):
    return (config.getoption("quick") and collection_path.name in SLOW_FILES) or None


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        items[:] = [item for item in items if not _is_slow(item)]
    for item in items:
        if not _can_depend_on_the_database(item):
            item.add_marker("any_database")
    yield
    # Real processes are the slowest. Begun first, they leave no core waiting at the end.
    items.sort(key=lambda item: "installation" not in item.fixturenames)


def _is_slow(item):
    is_fuzzed = getattr(item.obj, "is_hypothesis_test", False)
    return is_fuzzed or "installation" in item.fixturenames or item.get_closest_marker("slow")


def _can_depend_on_the_database(item):
    # The views behind a browser test have tests of their own, which run on both.
    if "browser" in item.fixturenames:
        return False
    return item.get_closest_marker("django_db") or DATABASE_FIXTURES & set(item.fixturenames)


def pytest_collection_finish():
    # The garbage collector would walk every imported module again and again.
    gc.freeze()


@pytest.fixture(autouse=True)
def _default_language():
    """A request leaves its language active, and the next test must not inherit it."""
    yield
    translation.deactivate()


@pytest.fixture(autouse=True)
def _no_other_host():
    with loopback_only() as refused:
        yield
    assert refused == []


@pytest.fixture(scope="session")
def prepared_installation(tmp_path_factory):
    with new_database() as url:
        original = Installation(tmp_path_factory.mktemp("prepared"), url)
        original.python(PREPARE)
        yield original


@pytest.fixture
def installation(request, tmp_path):
    """An empty folder and database, unless the test is marked `prepared`."""
    if request.node.get_closest_marker("prepared"):
        with request.getfixturevalue("prepared_installation").copied_to(tmp_path) as copy:
            yield copy
    else:
        with new_database() as url:
            yield Installation(tmp_path, url)


@pytest.fixture
def website(settings):
    """A loopback server, and the only private address that outgoing requests may reach."""
    with running_website() as site:
        settings.ALLOW_PRIVATE_HOSTS = [site.host]
        yield site


@pytest.fixture
def translator(settings, monkeypatch):
    """A stand-in for the site's translation service, which is DeepL until told to `use` another."""
    monkeypatch.setattr(machine_client, "PAUSES", (0, 0))
    with running_translator(settings) as stand_in:
        yield stand_in


@pytest.fixture
def impatient(website, monkeypatch):
    """Gives up at once on the pages that stall. The others keep the time a busy machine needs."""

    def request(method, url, *, seconds, real=outbound.request, **options):
        return real(method, url, seconds=0.1 if url in website.stalled else seconds, **options)

    monkeypatch.setattr(outbound, "request", request)
