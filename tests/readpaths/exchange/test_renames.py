import pytest

from readpaths.exchange.renames import renamed
from readpaths.formats.entries import Entry
from tests.factories import make_article

pytestmark = pytest.mark.django_db

SHARED = "Mix the flour with water and leave it overnight."


@pytest.mark.parametrize("endings", [["", ""], ["Rye", "Spelt", "Oat", "Corn", "Rice", "Millet"]])
def test_of_articles_that_are_as_close_to_a_new_file_the_oldest_is_taken(endings):
    gone = [make_article(f"Loaf {end}", body={"en": f"{SHARED} {end}"}) for end in endings]
    arrived = {"new": [Entry("new", "new.md", title="Bread", body=" ".join([SHARED, *endings]))]}
    assert renamed(arrived, gone) == renamed(arrived, gone[::-1]) == {"new": gone[0]}
