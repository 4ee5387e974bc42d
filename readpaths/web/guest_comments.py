"""What the holder of a share link sees of comments, and sends: only that link's threads."""

from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, JsonResponse, QueryDict
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from articles.errors import Invalid, Refused
from articles.languages import Text
from articles.markdown import plain_text
from articles.models import Article
from readpaths import drafts
from readpaths.actions.comments import Guest, TooManyComments, reply, start_thread
from readpaths.models import Path, ShareLink, Thread
from readpaths.models.comments import no_such_comment
from readpaths.upkeep.comments import passage_in
from readpaths.web.preview import Preview
from readpaths.web.rendering import render
from readpaths.web.sharing import PRIVATE, working_link


class _Heading(NamedTuple):
    """Of a thread, in the preview's own numbers, which leave out the steps that it cannot show."""

    words: str
    url: str = ""
    is_here: bool = False


# The token in the address is all that authorises a request, so no other site can forge one.
@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def threads(
    request: HttpRequest, token: str, language: str, article_id: int | None = None
) -> JsonResponse:
    """For the page at this address without "comments/". A POST adds a comment first."""
    with translation.override(language):
        try:
            answer, status = _answer(request, working_link(token), language, article_id), 200
        except TooManyComments:
            answer, status = {"error": _("That is a lot at once. Try again in a minute.")}, 429
        except Refused as refusal:
            answer, status = {"error": str(refusal)}, 400 if isinstance(refusal, Invalid) else 409
        except Http404:
            answer, status = {"error": _("This preview link does not work")}, 404
    return JsonResponse(answer, status=status, headers=PRIVATE)


def _answer(
    request: HttpRequest, link: ShareLink, language: str, article_id: int | None
) -> dict[str, Any]:
    if not link.allows_comments:
        raise Http404
    item = link.item
    article = item if isinstance(item, Article) else _article_in(item, article_id)
    body = drafts.article(article, article.snapshot(), language)[1] if article else Text("", "")
    sent = None
    if request.method == "POST":
        sent = _send(request.POST, link, article, body, language).pk
    headings = _headings(Preview(item, item.snapshot(), link.address), language, article)
    words = plain_text(body.value)
    rows: list[dict[str, Any]] = []
    for thread in Thread.objects.filter(link_token=link.token).prefetch_related("comments__user"):
        heading = headings.get(thread.part or thread.article_id or "")
        is_in_body = article and (thread.article_id, thread.language) == (article.pk, body.language)
        passage = _passage(thread, words) if is_in_body and thread.quote else {}
        is_gone = not heading or passage is None
        heading = heading or _Heading(thread.title, is_here=not article)
        rows.append({"thread": thread, "heading": heading, "passage": passage, "is_gone": is_gone})
    rows.sort(key=lambda row: (bool(row["thread"].resolved_at), -row["thread"].pk))
    return {"html": render("site/parts/guest_threads.html", {"rows": rows}), "thread": sent}


def _article_in(path: Path, article_id: int | None) -> Article | None:
    if article_id is None:
        return None
    article = Article.objects.filter(steps__stage__path=path, pk=article_id).first()
    if not article or article.is_placeholder:
        raise Refused(_("This article is no longer in the path."))
    return article


def _send(
    posted: QueryDict, link: ShareLink, article: Article | None, body: Text, language: str
) -> Thread:
    guest, text = Guest(link, posted.get("name", "")), posted.get("text", "")
    if asked := posted.get("thread"):
        own = Thread.objects.filter(link_token=link.token)
        if not (thread := next((each for each in own if str(each.pk) == asked), None)):
            raise no_such_comment()
        return reply(guest, thread, text).thread
    place = {name: posted.get(name, "") for name in ("part", "quote", "before", "after")}
    if article and not place["part"]:
        # An untranslated article is shown, and so commented on, in its source language.
        return start_thread(guest, article, text, language=body.language, **place)
    return start_thread(guest, link.item, text, language=language, **place)


def _headings(preview: Preview, language: str, page: Article | None) -> dict[object, _Heading]:
    """By the id of a stage, a step or an article, and under "" for the path."""
    item, home = preview.item, preview.url(language)
    if isinstance(item, Article):
        return {item.pk: _Heading(str(item), home, is_here=True)}
    path = drafts.path(item, preview.content, language)
    headings: dict[object, _Heading] = {"": _Heading(path.title.value, home, not page)}
    for stage in path.stages:
        words = _titled(_("Stage %(number)s") % {"number": stage.number}, stage.title)
        headings[stage.id] = _Heading(words, f"{home}#stage-{stage.number}", not page)
        for step in stage.steps:
            article, is_here = step.article, bool(page and page.pk == step.article.id)
            words = _titled(_("Step %(number)s") % {"number": step.number}, article.title)
            headings[step.id] = _Heading(words, f"{home}#step-{step.number}", is_here or not page)
            url = preview.url(language, article.id)
            headings[article.id] = _Heading(article.title.value, url, is_here)
    return headings


def _titled(label: str, title: Text) -> str:
    return f"{label} · {title.value}" if title else label


def _passage(thread: Thread, words: str) -> dict[str, object] | None:
    """What it says now, and how often that is said earlier. Without spaces, as pages add some."""
    if not (span := passage_in(words, thread)):
        return None
    earlier, own = ("".join(each.split()) for each in (words[: span.start], words[slice(*span)]))
    return {"words": own, "earlier": earlier.count(own)}
