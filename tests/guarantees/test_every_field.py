"""Finds every field of content, fills it, and follows it through each door.

A new field needs no change here, unless it is of a type that `sample` has no value for.
"""

import copy

import pytest
from django.apps import apps
from django.db import models, transaction
from django.urls import reverse

from articles.actions.images import add_image
from articles.actors import SYSTEM
from articles.models import Article, Item, Revision, Status, Translated
from articles.models.base import target_of
from articles.models.traits import traits_of
from articles.publishing.revisions import revisions_of
from readpaths import live
from readpaths.actions.outline import update_stage
from readpaths.actions.publish import publish_path
from readpaths.actions.restore import restore
from readpaths.exchange.article_export import article_files
from readpaths.exchange.articles import import_articles
from readpaths.exchange.export import item_document, path_document
from readpaths.exchange.options import Options
from readpaths.exchange.table_export import path_table
from readpaths.formats.sources import Source
from readpaths.history import changes
from readpaths.models import KINDS, Mention, Path, Site, Stage, Step
from readpaths.models.paths import walk
from tests.editing import admin_url, inputs, soup
from tests.factories import fresh, make_article, make_author, make_category, make_path, make_tag
from tests.pictures import upload
from tests.readpaths.api.drafts.clients import DRAFTS, TokenClient
from tests.readpaths.exchange.files import bring

pytestmark = pytest.mark.django_db

MODELS = [model for model in apps.get_models() if issubclass(model, Translated)]
WITH_HISTORY = (Path, Stage, Step, Article)
# Those whose validators take less than their type does.
PARTICULAR = {"url": "https://example.org/a", "accent": "#123456", "source_language": "en"}


def word(model, name):
    return f"{model.__name__}{name.replace('_', '')}".lower()


def sample(model, name):
    """A value other than the default, as a document has it."""
    field = model.content_fields[name]
    if name in PARTICULAR:
        value = PARTICULAR[name]
    elif traits_of(field).picture:
        value = add_image(SYSTEM, upload()).url
    elif field.choices:
        value = next(each for each, _label in field.flatchoices if each != field.get_default())
    elif isinstance(field, models.BooleanField):
        value = not field.get_default()
    elif isinstance(field, models.DateField):
        value = "2020-02-03"
    elif isinstance(field, models.IntegerField):
        value = 7
    elif traits_of(field).markdown:
        value = f"[{word(model, name)}](https://example.org/{word(model, name)})"
    else:
        assert isinstance(field, models.CharField | models.TextField), f"No sample for {field}"
        value = word(model, name)
    return {"en": value, "id": value} if name in model.translated_fields else value


def samples(model):
    """References have tests of their own, and the rows that they lead to are filled too."""
    fields = model.content_fields.items()
    own = (name for name, field in fields if not (field.is_relation or target_of(field)))
    return {name: sample(model, name) for name in own}


def make_rows():
    """One of each model, all hanging on one path."""
    author, tag = make_author(), make_tag()
    article = make_article(category=make_category(), author=author, tags=[tag])
    path = make_path(stages=[[article]], author=author)
    stage = path.stages.get()
    rows = [Site.stored(), path.guide, author, article.category, article, stage.steps.get(), stage]
    return {type(row): row for row in [*rows, tag, path]}


def api_url(rows, model):
    if model is Site:
        return f"{DRAFTS}site/"
    if model in (Stage, Step):
        return f"{api_url(rows, Path)}{model._meta.model_name}s/{rows[model].uuid}/"
    return reverse(f"api:draft-{model.kind()}-detail", args=[fresh(rows[model]).slug])


def filled_rows(user):
    rows, client = make_rows(), TokenClient(user)
    for model in rows:
        answer = client.patch(api_url(rows, model), samples(model))
        assert answer.status_code == 200, answer.json()
    return {model: fresh(row) for model, row in rows.items()}


@pytest.fixture
def rows(admin_user):
    return filled_rows(admin_user)


def holds_samples(row):
    content = Translated.snapshot(row)
    return (content | content["text"]).items() >= samples(type(row)).items()


def on_another_site(user, export):
    """It has the same images, as a path document and a table carry none."""
    add_image(SYSTEM, upload())
    with transaction.atomic():
        exported = export(filled_rows(user))
        transaction.set_rollback(True)
    return exported


def test_no_model_is_left_out():
    assert set(make_rows()) == set(MODELS) == {*KINDS.values(), Stage, Step}


def test_the_api_takes_gives_and_describes_it(rows, admin_user):
    client = TokenClient(admin_user)
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    for model, row in rows.items():
        assert holds_samples(row)
        assert client.get(api_url(rows, model)).json().items() >= samples(model).items()
        name = model.__name__
        described = next(
            filter(None, map(schemas.get, (f"Draft{name}Input", f"{name}DocumentInput"))),
            schemas.get(f"{name}Change"),
        )
        assert described["properties"].keys() >= model.content_fields.keys()


def test_an_items_form_has_it(admin_client):
    for model, row in make_rows().items():
        if not issubclass(model, Item):
            continue
        url = admin_url(Site, "changelist") if model is Site else admin_url(row)
        form, typed = inputs(admin_client.get(url)), {}
        for name, value in samples(model).items():
            by_input = value.items() if isinstance(value, dict) else [("", value)]
            typed |= {f"{name}-{code}".rstrip("-"): each for code, each in by_input}
        assert admin_client.post(url, form | typed).status_code == 302
        assert holds_samples(fresh(row))
        assert {tag["name"] for tag in soup(admin_client.get(url)).select("[name]")} >= typed.keys()


def test_the_outline_has_it(admin_client):
    rows = make_rows()
    url = reverse("admin:path_outline", args=[rows[Path].pk])
    for model in (Stage, Step):
        part, kind = rows[model], model._meta.model_name
        for name, texts in samples(model).items():
            if name == "optional":
                admin_client.post(f"{url}steps/optional/", {"steps": part.uuid, name: "true"})
                assert soup(admin_client.get(url)).select(f"#step-{part.uuid}[data-optional]")
                continue
            assert soup(admin_client.get(url)).select(f"#{kind}-{part.uuid} [data-field={name}]")
            for code, text in texts.items():
                address = f"{url}{kind}s/{part.uuid}/text/?language={code}"
                admin_client.post(address, {"field": name, "text": text})
        assert holds_samples(fresh(part))


@pytest.mark.parametrize("export", [path_document, path_table])
def test_a_path_document_and_a_table_carry_it(export, admin_user):
    imported = bring(on_another_site(admin_user, lambda rows: export(rows[Path])))
    assert imported.warnings == []
    assert [m for m in MODELS if m is not Site and not holds_samples(m.objects.get())] == []


def test_markdown_files_carry_it(admin_user):
    def export(rows):
        return dict(article_files()), item_document(rows[Article])

    files, document = on_another_site(admin_user, export)
    import_articles(SYSTEM, Source("export", None, tuple(files), files.get), Options())
    assert item_document(Article.objects.get()) == document


def test_readers_get_it_and_find_it_and_its_links_are_checked(rows):
    publish_path(SYSTEM, rows[Path])
    path = live.find_path(rows[Path].slug, "id")
    step = path.steps[0]
    for model, shown in {
        Path: path,
        Stage: path.stages[0],
        Step: step,
        Article: step.article,
    }.items():
        for name, value in samples(model).items():
            traits = traits_of(model.content_fields[name])
            text = str(value["id"] if traits.translated else value)
            # A reader gets one of these two, through `article_body` or `link`.
            if name not in ("body", "url"):
                value = getattr(shown, name)
                assert (value.url if traits.picture else str(value)) == text
            if traits.searched:
                assert live.search(word(model, name) if traits.markdown else text, "id").count()
            is_checked = Mention.objects.filter(url__endswith=word(model, name)).exists()
            assert is_checked == traits.markdown


def test_history_names_it(rows):
    for item in (rows[Path], rows[Article]):
        before = revisions_of(item).last().content
        after = item.snapshot()
        # The same stages and steps, with nothing in them.
        if stages := after.get("stages"):
            step = {"id": stages[0]["steps"][0]["id"], "article": rows[Article].pk, "text": {}}
            before["stages"] = [{"id": stages[0]["id"], "steps": [step], "text": {}}]
        told = "".join(f"{change} \n" for change in changes(item.kind(), before, after))
        for model in (Article,) if item is rows[Article] else (Path, Stage, Step):
            for name in samples(model).keys() - {"source_language"}:
                field = model.content_fields[name]
                assert f" {traits_of(field).noun or field.verbose_name} " in told


def lacking(content, model, name):
    """`content` as it was stored before the field was there."""
    content = copy.deepcopy(content)
    for part in walk(content):
        if part.model is model:
            part.node.pop(name, None)
            part.node["text"].pop(name, None)
    return content


def test_restoring_a_snapshot_that_lacks_it_gives_its_default(rows):
    for model in WITH_HISTORY:
        item = rows[Article if model is Article else Path]
        whole, first = item.snapshot(), revisions_of(item).last()
        for name in samples(model).keys() - {"slug", "source_language", "title"}:
            older = lacking(whole, model, name)
            Revision.objects.filter(pk=first.pk).update(content=older)
            restore(SYSTEM, item, first.number)
            row, field = fresh(rows[model]), model.content_fields[name]
            if name in model.translated_fields:
                assert row.texts(name) == {}
            else:
                assert getattr(row, name) == field.get_default()


def test_what_went_live_before_a_field_was_there_has_nothing_unpublished():
    path = make_path(live=True)
    older = lacking(path.snapshot(), Path, "reviewed_on")
    Revision.objects.filter(pk=path.live.revision_id).update(content=older)
    for title in ("Another", "Part 1"):
        update_stage(SYSTEM, path, path.stages.get().uuid, {"title": {"en": title}})
    assert fresh(path).status == Status.LIVE
