"""Every tool, and who is offered it. Each can be sent twice without doing its work twice."""

from articles.actors import Actor
from articles.models import Article
from readpaths.mcp.arguments import may_see
from readpaths.mcp.tool import Tool
from readpaths.mcp.tools import drafts, outline, published, publishing, translating
from readpaths.models import Path


def _sees_drafts(actor: Actor) -> bool:
    return may_see(actor, Article)


def _adds_paths(actor: Actor) -> bool:
    return may_see(actor) and actor.may("add", Path) and actor.may("change", Path)


def _changes_paths(actor: Actor) -> bool:
    return may_see(actor) and actor.may("change", Path)


def _changes(actor: Actor) -> bool:
    return _changes_paths(actor) or actor.may("change", Article)


def _translates(actor: Actor) -> bool:
    return _sees_drafts(actor) and bool(actor.languages(Path) or actor.languages(Article))


def _publishes(actor: Actor) -> bool:
    return _sees_drafts(actor) and (actor.may("publish", Path) or actor.may("publish", Article))


TOOLS = {
    tool.function.__name__: tool
    for tool in (
        Tool(published.search),
        Tool(published.list_paths),
        Tool(published.get_path),
        Tool(published.get_article),
        Tool(drafts.search_library, _sees_drafts),
        Tool(drafts.suggest_articles, may_see),
        Tool(drafts.get_draft, _sees_drafts),
        Tool(outline.create_path, _adds_paths, writes=True),
        Tool(outline.add_steps, _changes_paths, writes=True),
        Tool(outline.move_steps, _changes_paths, writes=True),
        Tool(outline.edit_path, _changes_paths, writes=True, replaces=True),
        Tool(translating.translate, _translates, writes=True),
        Tool(publishing.review_changes, _sees_drafts),
        Tool(publishing.preview_link, _changes, writes=True),
        Tool(publishing.publish, _publishes, writes=True, replaces=True),
    )
}
