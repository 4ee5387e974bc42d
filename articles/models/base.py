"""What all content has in common: text in several languages, and a snapshot of itself."""

import datetime
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Self

from django.apps import apps
from django.conf import settings
from django.db import models
from django.db.models.signals import class_prepared
from django.dispatch import receiver
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _

from articles.languages import (
    Texts,
    column,
    default_language,
    pick,
    site_languages,
    stored_languages,
)
from articles.models.slug import SlugField
from articles.models.traits import declare, traits_of

# An item as JSON: its plain fields, and under "text" each translated field that has any.
# A path's also holds "stages", each of which holds "steps"; both are shaped alike, with an "id".
Snapshot = dict[str, Any]

TITLE_LENGTH = 500
PROSE_LENGTH = 20_000
SLUG_LENGTH = 200
LIST_LENGTH = 100


def title_field(label: Any, help_text: Any = "", **traits: Any) -> "models.CharField[str, str]":
    """A line of plain text in each language."""
    options = {"max_length": TITLE_LENGTH, "blank": True, "help_text": help_text}
    traits = {"translated": True, "searched": True, **traits}
    return declare(models.CharField(label, **options), **traits)


def prose_field(label: Any, help_text: Any = "", **traits: Any) -> "models.TextField[str, str]":
    """Markdown in each language."""
    options = {"max_length": PROSE_LENGTH, "blank": True, "help_text": help_text}
    traits = {"translated": True, "searched": True, "markdown": True, **traits}
    return declare(models.TextField(label, **options), **traits)


def list_field(label: Any, model: "type[Item]", help_text: Any = "", **traits: Any) -> Any:
    """Items of one kind, in order. Unlike a many-to-many field, it needs no query of its own."""
    field = models.JSONField(label, default=list, blank=True, help_text=help_text)
    return declare(field, lists=model, **traits)


def picture_field(label: Any, help_text: Any = "") -> "models.CharField[str, str]":
    """An image by its address, which tells its size, so that showing it needs no query."""
    field: models.CharField[str, str]
    field = models.CharField(label, max_length=200, blank=True, help_text=help_text)
    return declare(field, picture=True)


def target_of(field: "models.Field[Any, Any]") -> "type[Item] | None":
    """The kind of item that a field refers to, be it to one or to a list."""
    target = traits_of(field).lists or field.related_model
    return target if isinstance(target, type) and issubclass(target, Item) else None


def ids_in(value: int | list[int] | None) -> list[int]:
    """Those that a snapshot holds for such a field."""
    return value if isinstance(value, list) else [value] if value else []


def slug_field() -> SlugField:
    return SlugField(
        _("slug"),
        max_length=SLUG_LENGTH,
        unique=True,
        help_text=_("Its name in URLs, the same in every language."),
    )


class Translated(models.Model):
    """Read text with `texts()`: the bare attribute falls back silently, and queries do not."""

    # These follow from the fields that a subclass declares, in their order.
    content_fields: ClassVar[dict[str, "models.Field[Any, Any]"]]
    translated_fields: ClassVar[tuple[str, ...]]
    plain_fields: ClassVar[tuple[str, ...]]

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        # modeltranslation fills the bare column from whichever language is active.
        with translation.override(default_language()):
            super().save(*args, **kwargs)

    @classmethod
    def fields_that_are(cls, trait: str) -> list[str]:
        fields = cls.content_fields.items()
        return [name for name, field in fields if getattr(traits_of(field), trait)]

    @classmethod
    def value_in(cls, content: Snapshot, name: str) -> Any:
        """A plain field's value, or its default if the snapshot is older than the field."""
        field = cls.content_fields[name]
        return field.to_python(content[name]) if name in content else field.get_default()

    @classmethod
    def completed(cls, content: Snapshot) -> Snapshot:
        """With those defaults filled in, so that it compares with a snapshot of today."""
        whole = dict(content)
        for name in cls.plain_fields:
            if name not in whole:
                whole[name] = as_json(cls.value_in(content, name))
        return whole

    @classmethod
    def load_lists(cls, rows: Sequence[Self]) -> None:
        """Spares `listed` a query for each of `rows`."""
        for name in cls.fields_that_are("lists"):
            ids = {pk for row in rows for pk in getattr(row, name)}
            items = traits_of(cls.content_fields[name]).lists.objects.in_bulk(ids)
            for row in rows:
                vars(row)[f"_{name}_by_id"] = items

    def listed(self, name: str) -> "list[Item]":
        """The items in a list field."""
        ids, key = getattr(self, name), f"_{name}_by_id"
        if key not in vars(self) or not vars(self)[key].keys() >= set(ids):
            self.load_lists([self])
        return [vars(self)[key][pk] for pk in ids if pk in vars(self)[key]]

    def texts(self, field: str) -> Texts:
        by_language = ((code, getattr(self, column(field, code))) for code in stored_languages())
        return {code: text for code, text in by_language if text}

    def set_texts(self, text: dict[str, Texts]) -> None:
        """Makes every translated field hold just what a snapshot's "text" holds."""
        for field in self.translated_fields:
            for code in stored_languages():
                setattr(self, column(field, code), text.get(field, {}).get(code))

    def snapshot(self) -> Snapshot:
        plain = {name: as_json(self.serializable_value(name)) for name in self.plain_fields}
        text = {field: texts for field in self.translated_fields if (texts := self.texts(field))}
        return {**plain, "text": text}


@receiver(class_prepared)
def _list_content_fields(sender: type[models.Model], **_signal: Any) -> None:
    """All that can be edited is content, but for keys: a row's own, and that of its parent."""
    if issubclass(sender, Translated):
        fields = (f for f in sender._meta.local_fields if f.editable and not f.primary_key)
        sender.content_fields = {
            field.name: field
            for field in fields
            if getattr(field.remote_field, "on_delete", None) is not models.CASCADE
        }
        texts = sender.translated_fields = tuple(sender.fields_that_are("translated"))
        sender.plain_fields = tuple(name for name in sender.content_fields if name not in texts)


def as_json(value: object) -> object:
    return value.isoformat() if isinstance(value, datetime.date) else value


class Item(Translated):
    """Something that an editor opens by itself, and that has a history."""

    # The field that names the item, and so cannot be empty.
    name_field: ClassVar[str] = "title"
    reserved_slugs: ClassVar[frozenset[str]] = frozenset()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        if self.name_field not in self.translated_fields:
            return str(getattr(self, self.name_field))
        source = getattr(self, "source_language", None)
        return pick(self.texts(self.name_field), translation.get_language(), source).value

    @classmethod
    def for_lists(cls) -> models.QuerySet[Any]:
        """Without any text but the name: a body can be a megabyte in each language."""
        return cls._default_manager.defer(*set(cls.translated_fields) - {cls.name_field})

    @classmethod
    def columns_of(cls, *names: str) -> list[str]:
        """A translated field stands for its column in each of the site's languages."""
        texts = [name for name in names if name in cls.translated_fields]
        columns = [column(name, code) for name in texts for code in site_languages()]
        return [*columns, *(name for name in names if name not in texts)]

    @classmethod
    def containing(cls, text: str, *names: str) -> models.Q:
        """Matches the rows that have `text` in their name, or in one of these fields."""
        tests = ((f"{each}__icontains", text) for each in cls.columns_of(cls.name_field, *names))
        return models.Q(*tests, _connector=models.Q.OR)

    @classmethod
    def called(cls, name: str, preferred: Iterable[Self] = ()) -> Self | None:
        """The one that has this translated name, in any language and case, else this slug."""
        folded = name.casefold()
        for rows in (preferred, cls._default_manager.filter(cls.containing(name))):
            for row in rows:
                if folded in map(str.casefold, row.texts(cls.name_field).values()):
                    return row
        return cls._default_manager.filter(slug=name).first()

    @classmethod
    def kind(cls) -> str:
        return str(cls._meta.model_name)

    @property
    def is_live(self) -> bool:
        """Whether readers can see it."""
        raise NotImplementedError


class Status(models.TextChoices):
    DRAFT = "draft", _("Draft")
    LIVE = "live", _("Live")
    CHANGED = "changed", _("Live, with changes")


class Publishable(Item):
    """An item whose rows are a draft. Readers see the revision that its `live` row points at."""

    slug = slug_field()
    source_language = declare(
        models.CharField(
            _("source language"),
            max_length=15,
            help_text=_("The language it is written in. Other languages fall back to it."),
        ),
        heading="{} language",
    )
    status = models.CharField(
        _("status"), max_length=10, choices=Status, default=Status.DRAFT, editable=False
    )
    updated_at = models.DateTimeField(_("edited"), default=timezone.now, editable=False)
    first_published_at = models.DateTimeField(null=True, editable=False)
    # When a writer marked the draft as ready for review, and their name.
    # A name without a time is that of the editor who sent the draft back.
    ready_at = models.DateTimeField(null=True, editable=False, db_index=True)
    ready_by = models.CharField(max_length=320, blank=True, editable=False)
    # Who last marked it as ready, since two users may have one name. None for a mark from 0.1.0.
    ready_user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, "+", null=True, editable=False
    )

    class Meta:
        abstract = True

    @property
    def is_live(self) -> bool:
        return self.status != Status.DRAFT

    @property
    def schedules(self) -> models.QuerySet[Any]:
        rows: models.QuerySet[Any] = apps.get_model("articles.Schedule").objects.of(self)
        return rows.defer("draft")

    @property
    def was_unpublished(self) -> bool:
        return self.first_published_at is not None and not self.is_live
