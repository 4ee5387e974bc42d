import pytest
from django.utils import translation

from readpaths import outbound
from tests.installation import Installation, empty_database
from tests.website import running_website


@pytest.fixture(autouse=True)
def _default_language():
    """A request leaves its language active, and the next test must not inherit it."""
    yield
    translation.deactivate()


@pytest.fixture
def installation(tmp_path):
    with empty_database() as url:
        yield Installation(tmp_path, url)


@pytest.fixture
def website(settings):
    """A loopback server, and the only private address that outgoing requests may reach."""
    with running_website() as site:
        settings.ALLOW_PRIVATE_HOSTS = [site.host]
        yield site


@pytest.fixture
def impatient(website, monkeypatch):
    """Gives up at once on the pages that stall. The others keep the time a busy machine needs."""

    def request(method, url, *, seconds, real=outbound.request, **options):
        return real(method, url, seconds=0.1 if url in website.stalled else seconds, **options)

    monkeypatch.setattr(outbound, "request", request)
