"""Importing again, after editors and the files have both moved on."""

import io
import json
import shutil

import pytest
from django.core.management import call_command

from articles.actions.items import update
from articles.actions.publish import publish_articles, unpublish_article
from articles.actors import SYSTEM, Actor
from articles.models import Article, Status
from articles.publishing.revisions import live_content
from readpaths.actions.mending import adopt
from readpaths.actions.outline import add_step, remove_step, steps_of, update_step
from readpaths.exchange.articles import import_articles
from readpaths.exchange.options import Options
from readpaths.formats.sources import from_disk
from readpaths.models import Baseline, Path, Verdict
from tests.factories import fresh, make_article, make_member, outline
from tests.links import found
from tests.readpaths.exchange.files import bring, state
from tests.readpaths.exchange.test_hosted import take, write

pytestmark = pytest.mark.django_db

RYE = "---\ntitle: Rye\ndescription: Dark.\ncategories: [Grain]\ntags: [sour]\n---\nIt likes acid."
BLOG = {"rye.md": RYE, "oats.md": "# Oats\n\nRoll them flat.", "oats.id.md": "# Haver\n\nGiling."}
LINKS = "# Bread\n\n- [A](https://example.org/a): Why.\n- [B](https://example.org/b)\n"


@pytest.fixture
def editor():
    return Actor(make_member("Editor"))


@pytest.fixture
def blog(tmp_path):
    return write(tmp_path / "blog", BLOG)


@pytest.fixture(params=["articles", "path"])
def sync(request, blog):
    """Imports the folder with either command, after these changes to it. None deletes a file."""

    def sync(files=None, actor=SYSTEM, **options):
        for name in (name for name, text in (files or {}).items() if text is None):
            (blog / name).unlink()
        write(blog, {name: text for name, text in (files or {}).items() if text is not None})
        if request.param == "articles":
            return import_articles(actor, from_disk(blog), Options(**options))
        pages = sorted(file for file in blog.glob("*.md") if len(file.suffixes) == 1)
        steps = "".join(f"- [](./{page.name})\n" for page in pages if page.stem != "SUMMARY")
        write(blog, {"SUMMARY.md": "# Bread\n\n" + steps.replace("[]", "[Page]")})
        return take(blog, guide="baking", **options)

    sync(publish=True)
    return sync


@pytest.fixture(params=["with baselines", "from 0.1.0"])
def forget(request):
    return Baseline.objects.all().delete if request.param == "from 0.1.0" else lambda: None


def article(slug):
    return Article.objects.get(slug=slug)


def live(slug, field="body"):
    return live_content(article(slug))["text"][field]


def test_pages_bring_their_fields_and_translations_once(sync, forget):
    rye = article("rye")
    assert (str(rye.category), [*map(str, rye.listed("tags"))]) == ("Grain", ["sour"])
    assert live("oats") == {"en": "Roll them flat.", "id": "Giling."}
    forget()
    before = state()
    result = sync(publish=True, prune=True, overwrite=True)
    assert (state(), result.conflicts, result.left) == (before, [], [])


def test_each_side_keeps_what_only_it_changed_and_nothing_pending_goes_live(sync, editor, forget):
    forget()
    update(editor, article("rye"), {"body": {"en": "Half done"}})
    result = sync({"rye.md": RYE.replace("Dark.", "Darker.")}, publish=True, overwrite=True)
    rye = article("rye")
    assert (rye.texts("body")["en"], rye.texts("summary")["en"]) == ("Half done", "Darker.")
    assert (live("rye"), result.conflicts) == ({"en": "It likes acid."}, [])
    assert "unpublished changes" in str(result.warnings)


def test_a_conflict_lasts_until_the_files_are_told_to_win(sync, editor, forget):
    forget()
    update(editor, article("rye"), {"body": {"en": "Ours."}})
    for _run in range(2):
        assert sync({"rye.md": RYE.replace("acid", "salt")}).conflicts == ["rye"]
        assert article("rye").texts("body") == {"en": "Ours."}
    assert sync(overwrite=True, publish=True).conflicts == []
    assert live("rye") == {"en": "It likes salt."}


def test_a_file_that_catches_up_with_an_editor_leads_again(sync, editor):
    update(editor, article("rye"), {"body": {"en": "It likes salt."}})
    sync({"rye.md": RYE.replace("acid", "salt")}, publish=True)
    assert article("rye").status == Status.LIVE
    assert sync({"rye.md": RYE.replace("acid", "time")}).conflicts == []
    assert article("rye").texts("body") == {"en": "It likes time."}


def test_a_field_that_leaves_the_file_is_cleared_but_not_one_that_an_editor_gave(sync, editor):
    update(editor, article("rye"), {"minutes": 4, "summary": {"id": "Gelap."}})
    sync({"rye.md": "---\ntitle: Rye\n---\nIt likes acid."})
    rye = article("rye")
    assert (rye.texts("summary"), rye.category, rye.tags) == ({"id": "Gelap."}, None, [])
    assert rye.minutes == 4


def test_a_category_that_an_editor_renamed_is_still_the_files(sync, editor):
    category = update(editor, article("rye").category, {"name": {"en": "Cereal"}})
    sync()
    assert article("rye").category == category


def test_a_translators_pending_edit_holds_back_only_its_language(sync, editor):
    update(editor, article("oats"), {"body": {"id": "Setengah"}})
    sync({"oats.md": "# Oats\n\nRoll them thin."}, publish=True)
    assert live("oats") == {"en": "Roll them thin.", "id": "Giling."}


def test_the_importers_own_pending_edit_is_not_published_either(blog, editor):
    import_articles(editor, from_disk(blog), Options(publish=True))
    update(editor, article("rye"), {"minutes": 9})
    import_articles(editor, from_disk(blog), Options(publish=True))
    assert article("rye").status == Status.CHANGED


def test_what_an_editor_took_down_stays_down(sync, editor):
    unpublish_article(editor, article("rye"))
    assert "took them down" in str(sync(publish=True).warnings)
    assert not article("rye").is_live


def test_a_renamed_file_is_the_same_article_with_its_translations(sync, editor, forget):
    forget()
    rye = update(editor, article("rye"), {"body": {"id": "Suka asam."}})
    result = sync({"rye.md": None, "secale.md": RYE + " Much."}, prune=True)
    assert fresh(rye).texts("body") == {"en": "It likes acid. Much.", "id": "Suka asam."}
    assert (Article.objects.count(), result.left, fresh(rye).is_live) == (2, [], True)
    sync({"rye.md": "# Spelt\n\nAnother grain."})
    assert (Article.objects.count(), fresh(rye).texts("body")["en"]) == (3, "It likes acid. Much.")


def test_files_that_left_are_listed_pruned_and_welcomed_back(sync):
    assert sync({"rye.md": None, "oats.id.md": None}, publish=True).left == ["rye", "oats (id)"]
    assert (article("rye").is_live, "id" in live("oats")) == (True, True)
    sync(prune=True, publish=True)
    assert (article("rye").is_live, "id" in live("oats")) == (False, False)
    before = state()
    assert (sync(prune=True, publish=True).left, state()) == ([], before)
    sync(BLOG, publish=True)
    assert (article("rye").is_live, "id" in live("oats")) == (True, True)


def test_what_left_is_known_after_the_folder_moves_and_a_lone_file_prunes_nothing(blog, tmp_path):
    def run(place, **options):
        return import_articles(SYSTEM, from_disk(place), Options(**options))

    run(write(blog, {"spelt.md": "# Spelt\n\nAn old wheat."}), publish=True)
    assert run(blog / "rye.md", prune=True).left == []
    (blog / "spelt.md").unlink()
    for name in ("one", "two"):
        blog = shutil.move(blog, tmp_path / name)
        assert run(blog).left == ["spelt"]


def test_a_folder_whose_files_all_moved_is_the_same(blog):
    import_articles(SYSTEM, from_disk(blog), Options())
    for name in BLOG:
        (blog / name).unlink()
    write(blog, {f"posts/{name}": text for name, text in BLOG.items()})
    assert import_articles(SYSTEM, from_disk(blog), Options()).created == []


def test_the_command_names_conflicts(blog, editor):
    def run(*flags):
        call_command("import_articles", str(blog), "--json", *flags, stdout=(out := io.StringIO()))
        return json.loads(out.getvalue())["conflicts"]

    run()
    update(editor, article("rye"), {"title": {"en": "Ours"}})
    write(blog, {"rye.md": RYE.replace("Rye", "Theirs")})
    assert (run(), run("--overwrite", "--prune")) == (["rye"], [])


def test_a_paths_structure_takes_the_changes_of_both(editor, forget):
    path = bring(LINKS, guide="baking", publish=True).path
    forget()
    add_step(editor, path, path.stages.get().uuid, {"article": make_article("Ours")}, 0)
    remove_step(editor, path, steps_of(path).last().uuid)
    result = bring(LINKS + "- [C](https://example.org/c)", publish=True)
    assert (outline(path), result.conflicts) == ([["ours", "a", "c"]], [])
    assert (fresh(path).status, result.is_published) == (Status.CHANGED, False)
    assert len(live_content(fresh(path))["stages"][0]["steps"]) == 2


def test_a_step_that_an_editor_changed_is_not_removed_unasked(editor, forget):
    path = bring(LINKS).path
    forget()
    update_step(editor, path, steps_of(path).last().uuid, {"note": {"en": "Mine."}})
    shorter = LINKS.rsplit("- [B]")[0]
    assert (bring(shorter).conflicts, outline(path)) == (["bread"], [["a", "b"]])
    assert (bring(shorter, overwrite=True).conflicts, outline(path)) == ([], [["a"]])


def test_a_note_that_leaves_an_outline_is_cleared():
    path = bring(LINKS).path
    bring(LINKS.replace(": Why.", ""))
    assert steps_of(path).first().texts("note") == {}


@pytest.mark.parametrize("options", [{}, {"update_articles": True}, {"overwrite": True}])
def test_an_adopted_address_is_not_undone(editor, forget, options):
    bring(LINKS, guide="baking", publish=True)
    forget()
    for name in "ab":
        new = f"https://example.org/new-{name}"
        adopt(editor, found(f"https://example.org/{name}", Verdict.MOVED, moved_to=new).key, new)
    publish_articles(editor, Article.objects.all())
    before = state()
    assert (bring(LINKS, publish=True, **options).warnings, state()) == ([], before)
    assert Path.objects.count() == 1


def test_a_table_and_earlier_articles_follow_the_old_site(tmp_path, settings):
    settings.BASE_URL = "https://new.example"
    options = {"old_site": "https://old.example"}
    posts = {
        "oats": "# Oats\n\nNot [rye](https://old.example/rye/).",
        "rye": "---\ntitle: Rye\naliases: [/rye/]\n---\nDark.",
    }
    for name, text in posts.items():
        source = from_disk(write(tmp_path / name, {f"{name}.md": text}))
        warnings = import_articles(SYSTEM, source, Options(**options)).warnings
    assert "Import them again with --old-site, or change the links: “oats”" in warnings[-1]
    table = "title,url\nDark bread,https://old.example/rye/\n"
    assert outline(bring(table, title="Bread", **options).path) == [["rye"]]


@pytest.mark.parametrize("order", [1, -1])
def test_both_commands_share_a_folders_articles_but_not_another_folders(blog, tmp_path, order):
    write(blog, {"SUMMARY.md": "# Grains\n\n- [Dark rye](rye.md)\n- [Oats](oats.md)\n"})
    commands = [("import_articles", blog), ("import_path", blog, "--guide=bread")]
    for command in commands[::order] * 2:
        call_command(*command, "--publish", "--json", stdout=(out := io.StringIO()))
        assert json.loads(out.getvalue())["conflicts"] == []
    assert dict(Article.objects.values_list("slug", "status")) == {"rye": "live", "oats": "live"}
    other = write(tmp_path / "other", {"rye.md": "# Rye\n\nA whisky, aged in oak."})
    import_articles(SYSTEM, from_disk(other), Options())
    assert Article.objects.count() == 3
