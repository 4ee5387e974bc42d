import pytest

from articles.actions.items import update
from articles.actors import SYSTEM, Actor
from articles.errors import Forbidden, Refused
from articles.languages import status
from articles.models import Revision
from readpaths.actions.mending import adopt, dismiss, undismiss
from readpaths.actions.outline import steps_of, update_step
from readpaths.models import Link, Mention
from tests.factories import fresh, make_article, make_member, make_path, make_user
from tests.links import found

pytestmark = pytest.mark.django_db

OLD, NEW = "https://old.example/a", "https://new.example/b"


@pytest.fixture
def key():
    return found(OLD, "moved", moved_to=NEW).key


def state_of_body(article):
    return next(each.state for each in status.units(fresh(article), ["id"]) if each.field == "body")


def test_adopting_changes_every_draft_with_its_history_and_nothing_live(key):
    article, writer = make_article(url={"en": f"{OLD}#two"}), make_member("Writer")
    path = make_path(stages=[[article]], intro={"id": f"<{OLD}>"}, live=True)
    update_step(SYSTEM, path, steps_of(path).get().uuid, {"note": {"en": f"[a]({OLD}#one)"}})
    adoption = adopt(Actor(writer), key, NEW)
    assert (adoption.changed, adoption.warnings) == ([path, article], [])
    assert fresh(article).texts("url") == {"en": f"{NEW}#two"}
    assert fresh(path).texts("intro") == {"id": f"<{NEW}>"}
    assert steps_of(path).get().texts("note")["en"] == f"[a]({NEW}#one)"
    assert set(Mention.objects.values_list("is_live", "url")) == {(True, OLD), (False, NEW)}
    assert Revision.objects.filter(actor_name=writer.username).count() == 2
    assert fresh(article).status == "changed"


@pytest.mark.parametrize("translation", ["Baca.", f"[Baca]({OLD})."])
@pytest.mark.parametrize(("edit", "state"), [("", "current"), (" More.", "outdated")])
def test_a_translation_stays_as_current_as_it_was(key, translation, edit, state):
    article = make_article(body={"en": f"[Read]({OLD}).", "id": translation})
    update(SYSTEM, article, {"body": {"en": f"[Read]({OLD}).{edit}"}})
    adopt(SYSTEM, key, NEW)
    assert OLD not in str(fresh(article).texts("body"))
    assert state_of_body(article) == state


def test_a_link_to_this_site_stays_relative_or_absolute(settings):
    text = "[a](/en/blog/{0}/) <" + settings.BASE_URL + "/en/blog/{0}/>"
    article = make_article(body={"en": text.format("old")})
    adopt(SYSTEM, found("/en/blog/old/", "moved", moved_to="/en/blog/new/").key, "/en/blog/new/")
    assert fresh(article).texts("body")["en"] == text.format("new")


def test_it_says_where_the_old_address_is_left_and_which_articles_are_now_alike(key):
    make_article("Twin", url={"en": f"{NEW}/"})
    linked = make_article("Linked", url={"en": OLD})
    make_article("Odd", body={"en": f"[a\\]b]\n\n[a\\]b]: {OLD}"})
    make_path(intro={"en": f"<{OLD}>"})
    adoption = adopt(Actor(make_user("change_article")), key, NEW)
    assert adoption.changed == [linked]
    assert adoption.warnings == [
        "It is left in some paths, which you may not change.",
        "“Linked” now has the same address as “Twin”. You may need only one.",
        "It could not be replaced everywhere in “Odd”. Change it there yourself.",
    ]


def test_an_address_that_one_field_cannot_hold_still_goes_to_the_others():
    long = f"{NEW}/{'x' * 3000}"
    linked, hosted = make_article(url={"en": OLD}), make_article(body={"en": f"<{OLD}>"})
    adoption = adopt(SYSTEM, found(OLD, "moved", moved_to=long).key, long)
    assert (adoption.changed, fresh(linked).texts("url")) == ([hosted], {"en": OLD})
    assert "at most" in adoption.warnings[0]


def test_nothing_is_done_to_a_link_that_has_changed_since_it_was_seen(key):
    article = make_article(url={"en": OLD})
    with pytest.raises(Refused, match="later check"):
        adopt(SYSTEM, key, f"{NEW}/earlier")
    found(OLD, "gone")
    with pytest.raises(Refused, match="later check"):
        adopt(SYSTEM, key, NEW)
    with pytest.raises(Refused, match="later check"):
        dismiss(SYSTEM, key, "moved")
    assert (fresh(article).texts("url"), Link.objects.findings().count()) == ({"en": OLD}, 1)


def test_a_dismissal_needs_permission_and_can_be_undone(key):
    with pytest.raises(Forbidden):
        dismiss(Actor(make_member("Translator")), key)
    dismiss(SYSTEM, key, "moved")
    assert not Link.objects.findings().exists()
    undismiss(SYSTEM, key)
    assert Link.objects.findings().exists()
