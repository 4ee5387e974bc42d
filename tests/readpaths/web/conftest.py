import pytest
from bs4 import BeautifulSoup


@pytest.fixture(autouse=True)
def _database(db):
    pass


@pytest.fixture
def read(client):
    """Fetches a page that must exist, as soup."""

    def read(url):
        response = client.get(url)
        assert response.status_code == 200
        return BeautifulSoup(response.content, "html.parser")

    return read
