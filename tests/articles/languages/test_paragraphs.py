import random

import pytest

from articles.actions.conflicts import fingerprint
from articles.actions.items import update
from articles.actors import SYSTEM
from articles.errors import Conflict, Missing
from articles.languages import status
from articles.languages.blocks import join, split
from articles.languages.paragraphs import paragraphs_of
from articles.models import Todo
from articles.publishing.revisions import revisions_of
from readpaths.actions.publish import publish
from readpaths.actions.restore import restore
from readpaths.actions.translate import BadTranslation, Translation, translate
from tests.dialect import EVERYTHING
from tests.factories import fresh, make_article
from tests.prose import TABS

pytestmark = pytest.mark.django_db

SOURCE = (
    "## Dough\n\nMix the flour well.\n\n```sh\nmix\n```\n\nLet it rest a while.\n\nBake it hot."
)
PIECES = [
    *("", "", "", " ", "\t", ">", "> ", "> > a", "> [!NOTE]", "> [!TIP]- Hint", "> b", "> - c"),
    *("> ```", "> [x]: /y", "> ::: tab A", "word", "語\u2028\x0b\x85", "\xa0", "\0", "# H", "==="),
    *("---", "- a", "  - b", "1. c", "    code", "```", "~~~", "$$", "$$x$$", ":::: tabs", "::::"),
    *("::: tab A", ":::", "| a |", "|---|", ": term", "[a]: /b", "[^1]: note", "<div>", "<!--"),
]


def body_of(article):
    return next(u for u in status.units(fresh(article), ["id"]) if u.field == "body")


def paragraphs(article):
    return paragraphs_of(article, body_of(article))


def states(article):
    return "".join("M" if each.machine else each.state[0] for each in paragraphs(article))


def save(article, texts, replace=False, **options):
    """`texts` are by place."""
    keys = [each.key for each in paragraphs(article)]
    sent = [Translation("", "body", x, paragraph=keys[n], **options) for n, x in texts.items()]
    translate(SYSTEM, article, "id", sent, replace=replace)


def draft(article, **options):
    left = enumerate(paragraphs(article))
    save(article, {n: p.source.upper() for n, p in left if not p.is_carried}, **options)


def edit(article, old, new, language="en"):
    text = fresh(article).texts("body")[language]
    assert old in text
    update(SYSTEM, article, {"body": {language: text.replace(old, new)}})


@pytest.fixture
def article():
    return make_article({"en": "Bread", "id": "Roti"}, body={"en": SOURCE})


def test_splitting_any_body_and_joining_it_changes_nothing():
    chance = random.Random(19)
    for _ in range(1500):
        lines = chance.choices(PIECES, k=chance.randrange(14))
        body = "".join(line + chance.choice(["\n"] * 9 + ["\r\n", "\r", ""]) for line in lines)
        blocks = split(body)
        assert join(blocks) == body
        assert not "".join(each.before + each.after for each in blocks).strip(" \t\r\n>"), body


def test_blocks_are_found_inside_tabs_and_callouts_and_code_is_carried():
    callout = "> [!NOTE]\n> One.\n>\n> ```\n> a\n>\n> b\n> ```\n>\n> - Two\n\n> [!TIP]\n> A\nlazy"
    rest = "$$\nx\n$$\n\n![](/a.png)\n\nhttps://example.org/\n\n<!-- to do -->\n\n[a]: /b"
    blocks = split(f"{TABS}\n{callout}\n\n{rest}")
    assert [each.text for each in blocks if not each.is_carried] == [
        *("### Brewing", "Run the installer.", "Not yet."),
        *("> [!NOTE]\n> One.", "> - Two", "> [!TIP]\n> A\nlazy"),
    ]
    assert "> ```\n> a\n>\n> b\n> ```" in [each.text for each in blocks]


def test_edits_moves_and_inserts_outdate_just_the_edited_paragraphs():
    chance = random.Random(19)

    def sentence():
        return " ".join(f"w{chance.randrange(300)}" for _ in range(chance.randint(4, 12)))

    sources = [sentence() for _ in range(20)]
    article = make_article(body={"en": "\n\n".join(sources), "id": "\n\n".join(sources).upper()})
    for _ in range(10):
        rows = [(source, "current", source) for source in sources]
        for n in chance.sample(range(len(rows)), chance.randrange(4)):
            words = sources[n].split()
            words[chance.randrange(len(words))] = f"new{chance.random()}"[:9]
            rows[n] = (" ".join(words), "outdated", sources[n])
        for _move in range(chance.randrange(4)):
            rows.insert(chance.randrange(len(rows)), rows.pop(chance.randrange(len(rows))))
        for _insert in range(chance.randrange(3)):
            rows.insert(chance.randrange(len(rows) + 1), (sentence(), "missing", ""))
        sources = [row[0] for row in rows]
        update(SYSTEM, article, {"body": {"en": "\n\n".join(sources)}})
        # Saving one leaves the others as they stood.
        kept = next(n for n, row in enumerate(rows) if row[1] == "current")
        for _look in range(2):
            assert [(p.source, p.state, p.former, p.text) for p in paragraphs(article)] == [
                (now, state, was if state == "outdated" else "", was.upper())
                for now, state, was in rows
            ]
            save(article, {kept: sources[kept].upper()})
        draft(article)
        unit = body_of(article)
        assert (unit.text, unit.state) == (unit.source.upper(), "current")


def test_a_partly_translated_body_is_never_current(article):
    save(article, {1: "Aduk."})
    assert body_of(article).text == SOURCE.replace("Mix the flour well.", "Aduk.")
    edit(article, "Aduk.", "Aduk rata.", "id")
    translate(SYSTEM, article, "id", [Translation("", "body", body_of(article).text)])
    assert (states(article), body_of(article).state) == ("mccmm", "outdated")
    assert Todo.objects.get(item_id=article.pk, kind="article", language="id").outdated == 1
    save(article, {1: ""})
    assert (body_of(article).text, body_of(article).state) == ("", "missing")
    save(article, {0: "## Dough", 1: "A", 3: "B", 4: "C"})
    assert (states(article), body_of(article).state) == ("ccccc", "current")


def test_editing_a_body_whole_after_a_move_pairs_no_paragraph_with_another(article):
    draft(article)
    edit(article, "Let it rest a while.\n\nBake it hot.", "Bake it hot.\n\nLet it rest a while.")
    translate(SYSTEM, article, "id", [Translation("", "body", body_of(article).text)])
    edit(article, "FLOUR", "TEPUNG", "id")
    assert (body_of(article).state, paragraphs(article)[3].text) == ("current", "BAKE IT HOT.")
    save(article, {3: "BAKE IT HOT."})
    assert body_of(article).text.endswith("HOT.\n\nLET IT REST A WHILE.")


def test_every_construct_can_be_saved_by_paragraph():
    article = make_article(body={"en": EVERYTHING})
    save(article, {n: each.source for n, each in enumerate(paragraphs(article))})
    assert (body_of(article).text, body_of(article).state) == (EVERYTHING.strip(), "current")
    save(article, {0: "[!WARNING]\nUap panas."})
    assert body_of(article).text.startswith("> [!WARNING]\n> Uap panas.\n\n")


def test_code_follows_its_source_until_it_is_edited(article):
    draft(article)
    edit(article, "\nmix\n", "\nmix --fast\n")
    assert (states(article), paragraphs(article)[2].text) == ("ccccc", "```sh\nmix --fast\n```")
    save(article, {2: "```sh\nmix --fast # cepat\n```"})
    assert body_of(article).state == "current"
    edit(article, "--fast", "--slow")
    assert (states(article), paragraphs(article)[2].text[-9:]) == ("ccocc", "cepat\n```")


def test_a_paragraph_that_is_rewritten_or_changes_its_kind_keeps_its_translation(article):
    draft(article)
    edit(article, "Bake it hot.", "Into an oven!")
    edit(article, "## Dough", "### Dough")
    save(article, {1: "Aduk."})
    assert states(article) == "occco"
    with pytest.raises(BadTranslation, match="structure"):
        save(article, {0: "## DOUGH"})
    save(article, {0: "### DOUGH", 4: "BAKE IT HOT."})
    assert body_of(article).state == "current"


@pytest.mark.parametrize("text", ["A\n\nB", "## A", "- A", "```\nA", "<!-- A", "    A", "A\n==="])
def test_text_that_would_change_the_structure_is_refused(article, text):
    for options in ({}, {"source": ""}):
        with pytest.raises(BadTranslation, match="structure") as refusal:
            save(article, {1: "Aduk.", 3: text, 4: "Panggang."}, **options)
        assert (refusal.value.index, body_of(article).text) == (1, "")


def test_a_translation_of_another_structure_is_left_whole(article):
    key = paragraphs(article)[1].key
    update(SYSTEM, article, {"body": {"id": "Semua dalam satu."}})
    assert paragraphs(article) is None
    with pytest.raises(BadTranslation, match="whole"):
        translate(SYSTEM, article, "id", [Translation("", "body", "A", paragraph=key)])
    assert (body_of(article).text, body_of(article).state) == ("Semua dalam satu.", "current")


def test_colleagues_clash_only_over_the_same_paragraph(article):
    save(article, {1: "Aduk."}, seen=fingerprint(""))
    save(article, {3: "Diamkan."}, seen=fingerprint(""))
    with pytest.raises(Conflict) as conflict:
        save(article, {1: "Campur."}, seen=fingerprint(""))
    assert (conflict.value.clashes[0].theirs, states(article)) == ("Aduk.", "mcccm")


def test_text_for_a_source_that_has_just_changed_is_saved_as_outdated(article):
    rest, bake = paragraphs(article)[3:]
    edit(article, "a while.\n\nBake it hot.", "a long while.")
    sent = [Translation("", "body", "X", each.source, paragraph=each.key) for each in (rest, bake)]
    translate(SYSTEM, article, "id", sent[:1])
    assert (states(article), paragraphs(article)[3].former) == ("mmco", rest.source)
    with pytest.raises(Missing):
        translate(SYSTEM, article, "id", sent[1:])


def test_a_machines_marks_last_until_a_person_edits_or_accepts(article):
    save(article, {4: "Panggang."})
    draft(article, machine=True)
    publish(SYSTEM, article)
    drafted = revisions_of(article).first()
    assert (states(article), paragraphs(article)[4].text) == ("MMcMc", "Panggang.")
    save(article, {0: "## DOUGH"})
    edit(article, "MIX", "ADUK", "id")
    todo = Todo.objects.filter(item_id=article.pk, kind="article", language="id")
    assert (states(article), todo.get().machine, todo.get().outdated) == ("cccMc", 1, 0)
    translate(SYSTEM, article, "id", [Translation("", "body", body_of(article).text)])
    assert (states(article), todo.exists()) == ("ccccc", False)
    restore(SYSTEM, article, drafted.number)
    assert states(article) == "cMcMc"


def test_a_machine_replaces_a_persons_text_only_when_asked(article):
    draft(article)
    edit(article, "hot", "hotter")
    save(article, {4: "Mesin."}, machine=True)
    whole = [Translation("", name, "Mesin.", machine=True) for name in ("title", "body")]
    translate(SYSTEM, article, "id", whole)
    assert "Mesin." not in str(fresh(article).snapshot())
    save(article, {4: "Mesin."}, machine=True, replace=True)
    assert states(article) == "ccccM"


def test_a_translated_heading_answers_to_its_sources_links(client):
    source = "## Set up\n\n## Set up\n\n### Bake {#oven}"
    bodies = {"en": source, "id": "## Siapkan\n\n## Lagi\n\n### Panggang\n\n[Ke atas](#set-up)"}
    article = make_article({"en": "Bread", "id": "Roti"}, body=bodies, live=True)
    page = client.get("/id/blog/bread/").text
    names = ["text-siapkan", "set-up", "text-lagi", "set-up-1", "text-panggang", "oven"]
    places = [page.index(f' id="{name}"') for name in names]
    assert places == sorted(places)
    assert '<a href="#text-set-up">Ke atas' in page
    edit(article, "## Lagi\n\n", "", "id")
    publish(SYSTEM, article)
    assert ' id="oven"' not in client.get("/id/blog/bread/").text
