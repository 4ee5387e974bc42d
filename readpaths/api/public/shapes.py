"""What each route returns. The same classes write the JSON and describe it in OpenAPI."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils import translation
from drf_spectacular.utils import extend_schema_field
from rest_framework.serializers import (
    BooleanField,
    CharField,
    DateField,
    DateTimeField,
    IntegerField,
    ListField,
    SerializerMethodField,
    UUIDField,
)

from articles import languages
from articles.languages import Text
from articles.markdown import render
from readpaths import live
from readpaths.api.public.fields import Address, Resource, Shape, Translated

MARKDOWN = "In Markdown."


def _reading_url(article: live.Article, page: str) -> Text:
    """A page here is in the reader's language even if its body is not; a link may not be."""
    if article.link:
        return Text(article.link, article.reading_language)
    return Text(live.absolute(page), article.language)


@dataclass(frozen=True, kw_only=True)
class _WithBody(live.Article):
    body: Text
    html: Text


def with_bodies(articles: Sequence[live.Article]) -> list[live.Article]:
    return [
        _WithBody(**vars(article), body=body, html=_html(article, body, source))
        for article, (body, source) in zip(articles, live.bodies_and_sources(articles), strict=True)
    ]


def _html(article: live.Article, body: Text, source: str) -> Text:
    with translation.override(article.language):
        html = render(body.value, base_url=live.absolute(article.url), source=source)
    return Text(html, body.language)


class Page(Resource):
    slug = CharField()
    url = Address(help_text="Its page on the site.")
    language = CharField(help_text="The language that was asked for.")
    languages = ListField(child=CharField(), help_text="The languages that it exists in.")


class GuideRef(Shape):
    slug = CharField()
    title = Translated()
    url = Address()


class AuthorRef(Shape):
    slug = CharField()
    name = CharField()
    url = Address()


class CategoryRef(Shape):
    slug = CharField()
    name = Translated()


class Category(CategoryRef, Resource):
    pass


class TagRef(Shape):
    slug = CharField()
    name = Translated()
    url = Address(help_text="The list of its articles on the site.")


class Tag(TagRef, Resource):
    pass


def _cover() -> Address:
    return Address(source="cover.url", allow_null=True, help_text="The address of an image.")


class Author(Page):
    name = CharField()
    website = CharField(help_text="The author's own site, or empty.")
    bio = Translated(help_text=MARKDOWN)


class PathLink(Shape):
    slug = CharField()
    title = Translated()
    url = Address()


class Article(Page):
    id = IntegerField(help_text="It stays the same when the slug changes.")
    url = Translated(
        lambda article: _reading_url(article, article.url),
        source="*",
        help_text="Where it is read: its page on the site if it is hosted, else its link.",
    )  # type: ignore[assignment]
    title = Translated()
    summary = Translated(help_text=MARKDOWN)
    hosted = BooleanField(source="is_hosted", help_text="Whether this reader gets a body.")
    category = CategoryRef(allow_null=True)
    author = AuthorRef(allow_null=True)
    minutes = IntegerField(allow_null=True)
    date = DateField(allow_null=True)
    published_at = DateTimeField()
    updated_at = DateTimeField()
    updated_on = DateField(allow_null=True, help_text="The date that readers are shown.")
    tags = TagRef(many=True)
    cover = _cover()
    body = Translated(required=False, help_text="With `expand=body`.")
    html = Translated(required=False, help_text="With `expand=body`.")


class ArticleDetail(Article):
    body = Translated(help_text="In Markdown; empty if linked.")
    html = Translated(help_text="The body as sanitised HTML.")
    paths = SerializerMethodField(help_text="The live paths that use it, by slug.")

    @extend_schema_field(PathLink(many=True))
    def get_paths(self, article: live.Article) -> object:
        # Not in the editors' order, or moving a path would change every article in it.
        paths = sorted(live.paths_with(article), key=lambda path: path.slug)
        return PathLink(many=True).to_representation(paths)


class StepArticle(Shape):
    slug = CharField(source="article.slug")
    title = Translated(source="article.title")
    url = Translated(
        lambda step: _reading_url(step.article, step.url),
        source="*",
        help_text="Where it is read: its page within the path if it is hosted, else its link.",
    )
    category = CategoryRef(source="article.category", allow_null=True)
    minutes = IntegerField(source="article.minutes", allow_null=True)


class Step(Shape):
    id = UUIDField()
    number = IntegerField(help_text="From 1, running through the whole path.")
    note = Translated(help_text="Why this step, in Markdown.")
    optional = BooleanField(help_text="A reader can finish the path without it.")
    article = StepArticle(source="*")


class Stage(Shape):
    id = UUIDField()
    number = IntegerField()
    title = Translated()
    summary = Translated(help_text=MARKDOWN)
    steps = Step(many=True)


class Totals(Shape):
    article_count = IntegerField(help_text="One for each step.")
    minutes = IntegerField(source="duration.minutes", help_text="The known reading times, summed.")
    minutes_at_least = BooleanField(
        source="duration.at_least", help_text="Some times are unknown, so the total is longer."
    )
    optional_count = IntegerField(help_text="How many of the steps are optional.")
    required_minutes = IntegerField(
        source="required_duration.minutes", help_text="As `minutes`, without the optional steps."
    )
    required_minutes_at_least = BooleanField(
        source="required_duration.at_least", help_text="Some of those times are unknown."
    )


class PathRef(Totals):
    slug = CharField()
    url = Address()
    title = Translated()
    short_title = Translated()
    teaser = Translated(help_text=MARKDOWN)


class Path(Page, Totals):
    title = Translated()
    short_title = Translated(help_text="For cards; the title if there is none.")
    topic = Translated()
    summary = Translated(help_text=MARKDOWN)
    teaser = Translated(help_text="For cards; the summary if there is none.")
    guide = GuideRef()
    author = AuthorRef(allow_null=True)
    reviewed_on = DateField(allow_null=True)
    updated_at = DateTimeField()
    cover = _cover()


class PathDetail(Path):
    intro = Translated(help_text=MARKDOWN)
    takeaway = Translated(help_text=MARKDOWN)
    stages = Stage(many=True)
    related = PathRef(many=True, help_text="The guide's other live paths, in order.")


class Guide(Page):
    title = Translated()
    summary = Translated(help_text=MARKDOWN)


class GuideDetail(Guide):
    paths = SerializerMethodField(help_text="Its live paths, in order.")

    @extend_schema_field(PathRef(many=True))
    def get_paths(self, guide: live.Guide) -> object:
        return PathRef(many=True).to_representation(list(live.paths_in(guide)))


class Site(Resource):
    name = Translated(source="site.name")
    tagline = Translated(source="site.tagline")
    about = Translated(source="site.about", help_text=MARKDOWN)
    accent = CharField(source="site.accent", help_text="A colour, as in `#0f6b5c`.")
    logo = Address(source="site.logo.url", allow_null=True, help_text="The address of an image.")
    url = Address(help_text="Its home page.")
    language = CharField(help_text="The language that was asked for.")
    languages = ListField(child=CharField(), help_text="All of the site's, the default first.")
    guides = GuideRef(many=True, help_text="Those that have a live path, in order.")


class Language(Shape):
    code = CharField(source="*")
    name = SerializerMethodField(help_text="Its name for itself.")
    direction = SerializerMethodField(help_text="`ltr` or `rtl`.")
    default = SerializerMethodField("is_default")

    def get_name(self, code: str) -> str:
        return languages.language_name(code)

    def get_direction(self, code: str) -> str:
        return languages.direction(code)

    def is_default(self, code: str) -> bool:
        return code == languages.default_language()
