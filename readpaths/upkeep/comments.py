"""Threads of comments, each with where it stands in today's draft."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from django.utils.translation import gettext as _

from articles.actors import Actor
from articles.models import Article, Publishable
from readpaths.library.passages import Span, locate
from readpaths.models import Comment, Path, Stage, Step, Thread
from readpaths.models.comments import ThreadQuerySet, no_such_comment
from readpaths.models.paths import Located, part_label, walk


@dataclass(frozen=True)
class PlacedThread:
    thread: Thread
    item: Path | Article
    # Oldest first. There is at least one.
    comments: list[Comment]
    # Of its stage, step or item: today's, or the one that it had if it has gone.
    title: str
    # Its stage, step or passage is no longer in the draft.
    is_gone: bool = False
    # Of its stage or step, from 1. Step numbers run through the whole path.
    number: int | None = None
    # Where its passage is in the article's body, in the thread's language.
    span: Span | None = None

    @property
    def kind(self) -> Literal["path", "stage", "step", "article", "passage"]:
        if self.thread.part:
            return "step" if self.thread.part_kind == "step" else "stage"
        if isinstance(self.item, Path):
            return "path"
        return "passage" if self.thread.quote else "article"

    @property
    def label(self) -> str:
        """Such as "Step 3". Empty for a whole item, and for a passage that is still there."""
        if self.is_gone:
            gone = {"stage": _("Removed stage"), "step": _("Removed step")}
            return gone.get(self.kind, _("Removed passage"))
        if not self.number:
            return ""
        return part_label(Step if self.kind == "step" else Stage, self.number)


def visible_threads(actor: Actor) -> ThreadQuerySet:
    """Whoever may see a draft may see its comments."""
    kinds: list[type[Publishable]] = [Path, Article]
    return Thread.objects.of_existing(*filter(actor.may_see, kinds))


def find_thread(actor: Actor, thread_id: int) -> Thread:
    if thread := visible_threads(actor).filter(pk=thread_id).first():
        return thread
    raise no_such_comment()


def recent_open_threads(actor: Actor, limit: int = 10) -> list[PlacedThread]:
    """The one with the latest comment first."""
    threads = visible_threads(actor).open().order_by("-updated_at", "-pk")
    return placed(threads.prefetch_related("comments")[:limit])


def passage_in(text: str, thread: Thread) -> Span | None:
    """`text` may be Markdown or plain, saved or not."""
    return locate(text, thread.quote, thread.before, thread.after)


def placed(threads: Iterable[Thread]) -> list[PlacedThread]:
    """In the same order, without those whose item is deleted. Prefetch their comments."""
    threads = list(threads)
    paths = Path.objects.in_bulk({thread.path_id for thread in threads} - {None})
    with_parts = {thread.path_id for thread in threads if thread.part}
    parts = {
        (pk, part.id): part for pk in with_parts & {*paths} for part in walk(paths[pk].snapshot())
    }
    homes = [parts.get((thread.path_id, thread.part)) for thread in threads]
    articles = Article.objects.in_bulk({thread.article_id for thread in threads} - {None})
    of_steps = Article.for_lists().in_bulk({h.node["article"] for h in homes if h and _is_step(h)})
    found = []
    for thread, home in zip(threads, homes, strict=True):
        # Its last comment may have been deleted since the thread was read.
        if not (comments := list(thread.comments.all())):
            continue
        if article := articles.get(thread.article_id):
            found.append(_on_article(thread, article, comments))
        elif path := paths.get(thread.path_id):
            found.append(_on_path(thread, path, comments, home, of_steps))
    return found


def _is_step(part: Located) -> bool:
    return part.model is Step


def _on_article(thread: Thread, article: Article, comments: list[Comment]) -> PlacedThread:
    if not thread.quote:
        return PlacedThread(thread, article, comments, str(article))
    span = passage_in(article.texts("body").get(thread.language, ""), thread)
    return PlacedThread(thread, article, comments, str(article), is_gone=not span, span=span)


def _on_path(
    thread: Thread,
    path: Path,
    comments: list[Comment],
    part: Located | None,
    articles: dict[int, Article],
) -> PlacedThread:
    if not thread.part:
        return PlacedThread(thread, path, comments, str(path))
    if not part:
        return PlacedThread(thread, path, comments, thread.title, is_gone=True)
    if _is_step(part):
        title = str(articles.get(part.node["article"], thread.title))
    else:
        titles = part.node["text"].get("title", {})
        title = titles.get(thread.language) or titles.get(path.source_language, "")
    return PlacedThread(thread, path, comments, title, number=part.number)
