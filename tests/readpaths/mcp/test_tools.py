import datetime
import re

import pytest
from django.utils import timezone

from articles.actions.items import update
from articles.actors import SYSTEM
from articles.languages import status
from articles.models import Article, Revision
from articles.publishing.revisions import revisions_of
from readpaths import live
from readpaths.actions.outline import move_step, steps_of, update_step
from readpaths.actions.schedule import schedule_path
from readpaths.actions.translate import Translation, translate
from readpaths.mcp import paging
from readpaths.models import GlossaryTerm, Path, ShareLink
from tests.agents import Agent
from tests.factories import fresh, make_article, make_member, make_path, outline

pytestmark = pytest.mark.django_db

LINK = {"url": "https://example.org/salt", "title": "Salt"}


@pytest.fixture
def agent():
    return Agent(make_member("Editor"))


def ids(path):
    """Of its steps by their articles' slugs, and of its stages by their numbers."""
    found = {step.article.slug: str(step.uuid) for step in steps_of(path)}
    return found | {n: str(stage.uuid) for n, stage in enumerate(path.stages.all(), 1)}


def test_a_reader_finds_a_path_and_reads_it_in_their_language():
    flour = make_article(
        {"en": "Flour", "id": "Tepung"}, body={"en": "Mill", "id": "Giling *dulu*"}
    )
    make_path({"en": "Bread", "id": "Roti"}, [[flour]], live=True)
    reader = Agent()
    assert "[Roti](http://testserver/id/baking/bread/) (path `bread`" in reader.call(
        "list_paths", language="id"
    )
    assert "(article `flour`): Giling dulu" in reader.call("search", query="giling", language="ID")
    assert "Mengapa flour" in reader.call("get_path", slug="bread", language="id")
    assert "Giling *dulu*" in reader.call("get_article", slug="flour", language="id")
    assert "Mill" in reader.call("get_article", slug="flour", language=None)
    assert "It has: en, id" in reader.refusal("get_path", slug="bread", language="xx")
    assert reader.refusal("get_article", slug="rye").startswith("Mend this")
    assert "search" in reader.refusal("get_article", slug="rye")
    assert "get_path finds it" in reader.refusal("get_article", slug="bread")
    assert "get_article finds it" in reader.refusal("get_path", slug="flour")


def test_a_pages_url_does_for_its_slug():
    make_path(stages=[[make_article("小麦", body={"en": "Mill"})]], live=True)
    reader, url = Agent(), "http://testserver/en/baking/bread/"
    for each in (url, f"{url}index.md", f"{url}?from=x#stage-1"):
        assert reader.call("get_path", slug=each).startswith("# Bread")
    assert "Mill" in reader.call("get_article", slug=f"{url}%E5%B0%8F%E9%BA%A6/")
    for odd in ("%00", "%ff", "/"):
        assert "search" in reader.refusal("get_path", slug=odd)


def test_a_refusal_says_whether_the_scope_or_the_role_is_lacking():
    reader = Agent(make_member("Editor"), "read")
    assert "scope `write`" in reader.refusal("create_path")
    assert "scope `publish`" in reader.refusal("publish")
    assert "role" in Agent(make_member("Writer"), "read").refusal("publish")


def test_every_faulty_step_is_named_at_once(agent):
    stages = [{"steps": [{"article": "rye"}, LINK, {}]}, {"steps": [LINK | {"url": "salt"}]}]
    lines = agent.refusal("create_path", title="Bread", stages=stages).splitlines()[1:]
    places = ["stages/0/steps/0/article", "stages/0/steps/2", "stages/1/steps/0/url"]
    assert [line.partition(":")[0] for line in lines] == places
    assert not Article.objects.exists()


def test_the_pages_of_a_long_text_join_up_to_the_whole(client, agent):
    body = "\n\n".join(f"Paragraph {n} " + "word " * 100 + "ends." for n in range(100))
    make_article(body={"en": body + "\n\n" + "字" * 30_000}, live=True)
    pages = [agent.call("get_article", slug="flour", page=n) for n in range(1, 5)]
    assert pages[0].endswith("ends.\n\n\n[Page 1 of 4. Call again with page=2 for more.]")
    joined = "".join(re.sub(r"\n\n\[Page \d of 4.*\]$", "", page) for page in pages)
    assert joined == client.get("/en/blog/flour/index.md").text
    assert "The last page is 4" in agent.refusal("get_article", slug="flour", page=5)

    first = agent.call("get_draft", slug="flour", kind="article")
    rest = [
        agent.call("get_draft", slug="flour", kind="article", page=n)
        for n in range(2, first["pages"] + 1)
    ]
    rows = [row for page in (first, *rest) for row in page["parts"]]
    assert "".join(row.get("body") or row["with"] for row in rows).startswith(body + "\n\n字")
    assert not any("version" in page for page in rest)


def test_lists_are_paged(agent):
    for number in range(paging.PAGE_ENTRIES + 1):
        make_article(f"Rye {number}", live=True)
    assert "[Page 1 of 2." in agent.call("search", query="rye")
    assert agent.call("search", query="rye", page=2).count("article `rye-") == 1
    assert agent.call("search_library", query="rye")["next_page"] == 2
    last = agent.call("search_library", query="rye", page=2)
    assert (len(last["results"]), last["next_page"]) == (1, None)


def test_the_library_has_drafts_of_each_kind_and_suggests_some(agent):
    make_path(stages=[[make_article("Flour", tags=["Grain"])]])
    make_article("Rye", tags=["Grain"], body={"en": "Sour"}, summary={"en": "Dark"})
    rye = {"slug": "rye", "title": "Rye", "status": "draft", "summary": "Dark"}
    assert agent.call("search_library", query="sour")["results"] == [rye]
    for kind, slug in (("path", "bread"), ("guide", "baking")):
        assert agent.call("search_library", kind=kind, query="b")["results"][0]["slug"] == slug
    [suggested] = agent.call("suggest_articles", slug="bread")["results"]
    assert "Grain" in suggested.pop("reason")
    assert suggested == rye


def test_a_path_is_made_whole_in_its_users_name_and_only_once(agent):
    make_article("Flour", url={"en": "https://example.org/flour"})
    steps = [{"url": "https://example.org/flour/", "title": "Other"}, LINK | {"note": "Garam"}]
    call = {"title": "Roti", "language": "id", "new_guide": "Kue", "stages": [{"steps": steps}]}
    made = agent.call("create_path", **call)
    path = Path.objects.get()
    assert (outline(path), path.source_language, str(path.guide)) == (
        [["flour", "salt"]],
        "id",
        "Kue",
    )
    assert Article.objects.get(slug="flour").texts("title") == {"en": "Flour"}
    assert made == agent.call("get_draft", slug="roti")
    assert made["parts"][-1]["note"] == "Garam"
    assert {each.actor_name for each in revisions_of(path)} == {agent.user.username}
    assert "get_draft" in agent.refusal("create_path", **call)
    assert Path.objects.count() == 1


@pytest.mark.parametrize(
    ("place", "after"),
    [
        ({}, [["a", "b"], ["c", "salt", "rye"]]),
        ({"stage": 1}, [["a", "b", "salt", "rye"], ["c"]]),
        ({"before": "b"}, [["a", "salt", "rye", "b"], ["c"]]),
        ({"new_stage": "End"}, [["a", "b"], ["c"], ["salt", "rye"]]),
        ({"new_stage": "Start", "before": 1}, [["salt", "rye"], ["a", "b"], ["c"]]),
    ],
)
def test_steps_are_added_where_asked_and_a_repeat_adds_none(agent, place, after):
    path, _rye = make_path(stages=["ab", "c"]), make_article("Rye")
    call = agent.on_draft() | {name: ids(path).get(each, each) for name, each in place.items()}
    added = agent.call("add_steps", steps=[LINK, {"article": "rye"}], **call)
    assert [step["id"] for step in added["steps"]] == [ids(path)["salt"], ids(path)["rye"]]
    assert added["version"] == agent.on_draft()["version"]
    assert "earlier try" in agent.refusal("add_steps", steps=[LINK, {"article": "rye"}], **call)
    assert outline(path) == after


@pytest.mark.parametrize(
    ("steps", "place", "after"),
    [
        ("cba", {"stage": 1}, ["cba", "d"]),
        ("da", {"before": "c"}, ["bdac", ""]),
        ("a", {}, ["bc", "da"]),
        ("bb", {"new_stage": "First", "before": 1}, ["b", "ac", "d"]),
    ],
)
def test_steps_move_in_the_order_in_which_they_are_named(agent, steps, place, after):
    path = make_path(stages=["abc", "d"])
    place = {name: ids(path).get(each, each) for name, each in place.items()}
    agent.call("move_steps", steps=[ids(path)[s] for s in steps], **agent.on_draft(), **place)
    assert outline(path) == [list(stage) for stage in after]
    assert revisions_of(path).first().content == fresh(path).snapshot()


def test_a_late_repeat_does_not_redo_what_a_person_has_undone(agent):
    path = make_path(stages=["ab"])
    call = agent.on_draft() | {"steps": [ids(path)["a"]]}
    agent.call("move_steps", **call)
    move_step(SYSTEM, path, ids(path)["a"], ids(path)[1], 0)
    agent.refusal("move_steps", **call)
    assert outline(path) == [["a", "b"]]


def test_an_edit_changes_only_what_it_names(agent):
    path = make_path(stages=["ab", "c"], summary={"en": "Old"})
    own = ids(path)
    parts = [{"id": own["a"], "note": "First", "optional": True}, {"id": own[1], "title": "Dough"}]
    changes = {"intro": "Hello", "summary": "", "new_guide": "Cooking"}
    agent.call("edit_path", parts=parts, remove=[own["b"], own[2]], **changes, **agent.on_draft())
    path, [step] = fresh(path), steps_of(path)
    assert (step.texts("note"), step.optional) == ({"en": "First", "id": "Mengapa a"}, True)
    assert step.stage.texts("title")["en"] == "Dough"
    assert path.snapshot()["text"] == {"title": {"en": "Bread"}, "intro": {"en": "Hello"}}
    assert (outline(path), path.guide.slug) == ([["a"]], "cooking")


def test_an_agent_cannot_overwrite_or_remove_a_newer_edit(agent):
    path = make_path()
    step, seen = ids(path)["flour"], agent.on_draft()
    update_step(SYSTEM, path, step, {"note": {"en": "Mine"}})
    for name, call in (
        ("edit_path", {"parts": [{"id": step, "note": "Theirs"}]}),
        ("edit_path", {"remove": [step]}),
        ("add_steps", {"steps": [LINK]}),
    ):
        refusal = agent.refusal(name, **seen, **call)
        assert "get_draft" in refusal
        assert agent.on_draft()["version"] not in refusal
    assert steps_of(path)[0].texts("note")["en"] == "Mine"


@pytest.mark.parametrize(
    ("name", "call", "said"),
    [
        (
            "add_steps",
            {"steps": [LINK, {"article": "rye"}]},
            "steps/1/article: There is no article",
        ),
        ("add_steps", {"steps": [LINK, {"url": "https://example.org/"}]}, "steps/1: Send either"),
        ("add_steps", {"steps": [LINK | {"url": "http://["}]}, "steps/0/url: "),
        ("add_steps", {"steps": [LINK | {"url": "javascript:alert(1)"}]}, "steps/0/url: "),
        ("add_steps", {"steps": [LINK | {"minutes": 10**30}]}, "steps/0/minutes: "),
        ("add_steps", {"steps": [LINK | {"note": "a" * 20_001}]}, "steps/0/note: Why this step"),
        (
            "add_steps",
            {"steps": [LINK | {"notes": ""}]},
            "steps/0/notes: There is no such argument",
        ),
        ("add_steps", {"steps": [LINK], "stage": "Dough"}, "stage: This path has no such stage"),
        ("add_steps", {"steps": [LINK], "before": "1"}, "before: This path has no such step"),
        ("add_steps", {"steps": [LINK], "new_stage": "a\0"}, "new_stage: "),
        ("add_steps", {}, "steps: Field required"),
        ("add_steps", {"steps": ["flour"]}, "steps/0: This must be an object"),
        ("move_steps", {"steps": ["flour"], "new_stage": "New"}, "get_draft gives the ids"),
        ("edit_path", {"intro": "Hello", "guide": "bakng"}, "guide: There is no guide"),
        ("edit_path", {"title": ""}, "title: It needs a title"),
        (
            "edit_path",
            {"parts": [{"id": "1", "note": "Hello"}]},
            "parts/0/id: This path has no such",
        ),
    ],
)
def test_a_faulty_call_says_where_and_changes_nothing(agent, name, call, said):
    path = make_path()
    before = path.snapshot(), Revision.objects.count()
    assert said in agent.refusal(name, **agent.on_draft(), **call)
    assert (fresh(path).snapshot(), Revision.objects.count()) == before


@pytest.mark.slow
def test_no_odd_argument_breaks_a_tool(agent):
    path = make_path(live=True)
    sound = {"title": "New", "query": "bread", "language": "id", "review": "", "steps": [LINK]}
    odd = ["", " ", "\0", "%_'\"*(", "😀" * 300, -1, 2**70, [], [""], ["\0"], [{}], {"a": 1}]
    for name, tool in agent.tools().items():
        schema = tool["inputSchema"]
        for argument in schema["properties"]:
            given = sound | agent.on_draft()
            given |= {"steps": [ids(path)["flour"]]} if name == "move_steps" else {}
            call = {each: given[each] for each in schema.get("required", ())}
            for value in odd:
                assert agent.result(name, **call | {argument: value})["content"][0]["text"]


def to_translate(agent, **call):
    rows = agent.call("translate", slug="bread", language="id", **call)["to_translate"]
    return {row["source"]: row["id"] for row in rows}


def send(units, **texts):
    texts = [{"id": units[source], "text": text} for source, text in texts.items()]
    return {"slug": "bread", "language": "id", "texts": texts}


def test_a_path_is_translated_with_its_articles_as_a_machines_work(agent):
    flour = make_article(body={"en": "Mill\n\n```\ncode\n```\n\nSift"})
    path = make_path(stages=[[flour]])
    GlossaryTerm.objects.bulk_create(
        GlossaryTerm(language="id", term=term, translation="ayak") for term in ("sift", "other")
    )
    assert list(to_translate(agent, titles_only=True)) == ["Bread", "Flour"]
    units = to_translate(agent)
    half = agent.call("translate", **send(units, Bread="Roti", Flour="Tepung", Mill="Giling"))
    assert (half["saved"], half["left"], half["glossary"]) == (3, 1, {"sift": "ayak"})
    last = send(units, Sift="Ayak", Bread="Roti enak")
    assert agent.call("translate", **last)["left"] == 0
    history = Revision.objects.count()
    agent.call("translate", **last)
    assert Revision.objects.count() == history
    assert fresh(flour).texts("body")["id"] == "Giling\n\n```\ncode\n```\n\nAyak"
    assert fresh(path).texts("title")["id"] == "Roti enak"
    assert all(unit.machine for unit in status.units(fresh(flour), ["id"]))
    assert "machine_text" in str(agent.call("review_changes", slug="bread"))


def test_the_source_language_is_refused_unless_an_article_has_another(agent):
    make_path()
    assert "It is written in “en”" in agent.refusal("translate", slug="bread", language="en")
    make_article({"id": "Garam"}, source_language="id")
    agent.call("add_steps", steps=[{"article": "garam"}], **agent.on_draft())
    assert agent.call("translate", slug="bread", language="en")["left"] == 1


def test_a_review_names_what_would_stop_the_publish(agent):
    def blockers(**call):
        findings = agent.call("review_changes", slug="bread", **call)["findings"]
        return " ".join(each.get("blocker", "") for each in findings).strip()

    agent.call("create_path", title="Bread")
    assert all(need in blockers() for need in ("needs a guide", "needs a step"))
    agent.call("edit_path", new_guide="Baking", **agent.on_draft())
    agent.call("add_steps", steps=[LINK], **agent.on_draft())
    assert "needs a step" in blockers(articles=[])
    assert blockers() == ""


def test_a_persons_translation_stays(agent):
    path = make_path()
    units = to_translate(agent)
    translate(SYSTEM, path, "id", [Translation("", "title", "Roti")])
    answer = agent.call("translate", **send(units, Bread="Mesin", Flour="Tepung"))
    assert (answer["saved"], answer["kept"]) == (1, [units["Bread"]])
    update(SYSTEM, path, {"title": {"en": "Good bread"}})
    answer = agent.call("translate", slug="bread", language="id")
    assert (answer["left"], answer["for_people"]) == (1, 1)
    assert fresh(path).texts("title")["id"] == "Roti"


def test_a_translation_of_a_source_that_has_changed_or_that_does_not_fit_saves_nothing(agent):
    flour = make_article(body={"en": "Mill"})
    path = make_path(stages=[[flour]])
    units = to_translate(agent)
    misfit = send(units, Bread="Roti", Flour="Tepung", Mill="Satu\n\nDua")
    assert "texts/2/text: This would change the structure" in agent.refusal("translate", **misfit)
    update(SYSTEM, flour, {"title": {"en": "Rye"}})
    stale = send(units, Bread="Roti", Flour="Tepung")
    assert "texts/1/id: " in agent.refusal("translate", **stale)
    assert "id" not in fresh(path).texts("title") | fresh(flour).texts("title")


def test_a_review_shows_all_that_would_go_live_and_what_would_not(agent):
    long = "\n\n".join(f"Paragraph {number}" for number in range(300))
    flour = make_article(body={"en": long}, live=True)
    path = make_path(stages=[[flour]], live=True)
    update(SYSTEM, flour, {"body": {"en": long + "\n\nRewritten"}})
    update(SYSTEM, path, {"intro": {"id": "Halo"}})
    agent.call("add_steps", steps=[LINK | {"note": "A pinch"}], **agent.on_draft())
    findings = agent.call("review_changes", slug="bread")["findings"]
    assert {"stays_behind": "flour", "status": "changed"} in findings
    assert all(text in str(findings) for text in ("Halo", "A pinch", LINK["url"]))
    assert "Halo" not in str(agent.call("review_changes", slug="bread", languages=["en"]))
    chosen = agent.call("review_changes", slug="bread", articles=["flour"])["findings"]
    assert chosen[-1]["diff"].endswith(" Paragraph 299\n+\n+Rewritten")

    assert agent.call("review_changes", slug="bread")["articles"] == ["salt"]
    assert agent.call("publish", **agent.reviewed())["stayed_behind"] == ["flour"]
    assert [step.article.slug for step in live.find_path("bread", "en").steps] == ["flour", "salt"]
    assert fresh(flour).status == "changed"
    url = agent.call("publish", **agent.reviewed("flour", kind="article"))["url"]
    assert (url, fresh(flour).status) == (live.absolute("/en/blog/flour/"), "live")


@pytest.mark.parametrize("meanwhile", ["path", "article", "languages", "articles", "schedule"])
def test_nothing_is_published_that_the_review_did_not_show(agent, meanwhile):
    path = make_path()
    call = agent.reviewed(languages=["en"], articles=["flour"])
    if meanwhile == "schedule":
        schedule_path(SYSTEM, path, timezone.now() + datetime.timedelta(days=1))
    elif meanwhile in call:
        del call[meanwhile]
    else:
        item = path if meanwhile == "path" else Article.objects.get(slug="flour")
        update(SYSTEM, item, {"summary": {"en": "Unseen"}})
    assert "review_changes" in agent.refusal("publish", **call)
    assert not fresh(path).is_live


def test_a_publish_names_what_it_cancels_and_a_repeat_does_nothing(agent):
    path = make_path()
    schedule_path(SYSTEM, path, timezone.now() + datetime.timedelta(days=1))
    assert agent.call("review_changes", slug="bread")["scheduled"][0]["action"] == "publish"
    call = agent.reviewed()
    first, history = agent.call("publish", **call), Revision.objects.count()
    assert (first["published"], first["status"], len(first["cancelled"])) == (True, "live", 1)
    assert agent.call("publish", **call) == first | {"cancelled": [], "published": False}
    assert Revision.objects.count() == history
    update(SYSTEM, path, {"intro": {"en": "Later"}})
    agent.refusal("publish", **call)


def test_a_preview_link_shows_the_draft_and_is_made_once(agent, client):
    make_path()
    link = agent.call("preview_link", slug="bread")
    assert agent.call("preview_link", slug="bread") == link
    assert ShareLink.objects.get().maker == agent.user
    assert "Why flour" in client.get(link["url"], follow=True).text
