import pytest
from django.forms.models import model_to_dict

from articles.models import LiveArticle
from readpaths.live.compiled import compiled
from tests.factories import make_article

pytestmark = pytest.mark.django_db


def test_a_compiled_query_reads_what_the_orm_would_at_each_call():
    def query(*slugs):
        return LiveArticle.objects.filter(slug__in=slugs, source_language="en").order_by("pk")

    run = compiled(query)
    assert run("flour") == []
    for title in ("Flour", "Water"):
        make_article(title, date="2020-02-29", live=True)
    for slugs in (["flour"], ["water"], ["water", "flour"]):
        assert [*map(model_to_dict, run(*slugs))] == [*map(model_to_dict, query(*slugs))] != []
    assert run("' OR ''='") == run("%s") == []
