import pytest
from django.utils import translation

from tests.installation import Installation, empty_database


@pytest.fixture(autouse=True)
def _default_language():
    """A request leaves its language active, and the next test must not inherit it."""
    yield
    translation.deactivate()


@pytest.fixture
def installation(tmp_path):
    with empty_database() as url:
        yield Installation(tmp_path, url)
