"""The arguments that several tools take, and what they name."""

from typing import Annotated, Any, Literal

from pydantic import Field

from articles.actions.items import ItemT
from articles.actors import Actor
from articles.errors import Missing, invalid
from articles.languages import default_language, require_language
from articles.models import Article, Item
from readpaths.api.drafts.base import require_item
from readpaths.models import KINDS, Path
from readpaths.search.query import MAX_LENGTH

Kind = Annotated[Literal["path", "article"], Field(description="What `slug` names.")]
Slug = Annotated[str, Field(description="The slug of its draft, as search_library gives it.")]
Query = Annotated[str, Field(max_length=MAX_LENGTH, description="Words that must all occur.")]
Language = Annotated[
    str, Field(description="A language code, such as `en`. By default, the site's first.")
]


def language_of(code: str) -> str:
    return require_language(code.lower() or default_language(), "/language")


def may_see(actor: Actor, model: type[Item] = Path) -> bool:
    """A path is shown with the titles and links of its articles."""
    return actor.may_see(model) and (model is not Path or actor.may_see(Article))


def visible_kind(actor: Actor, kind: str) -> Any:
    actor.require_view(KINDS[kind])
    if KINDS[kind] is Path:
        actor.require_view(Article)
    return KINDS[kind]


def draft_named(model: type[ItemT], slug: str, pointer: str = "/slug") -> ItemT:
    try:
        return require_item(model, slug)
    except Missing as error:
        raise invalid(
            pointer, f'{error} search_library lists them: kind="{model.kind()}".'
        ) from None
