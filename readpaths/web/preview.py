"""Shows a draft or a revision in the readers' templates. Callers decide who may see it."""

from dataclasses import dataclass, replace
from typing import Any

from django.http import Http404, HttpResponse
from django.utils import translation

from articles.languages import language_tag, site_languages
from articles.markdown import with_plain_ids
from articles.models import Article, Snapshot
from readpaths import drafts, live
from readpaths.models import Path
from readpaths.web.pages import Address, frame
from readpaths.web.path_links import PathLinks
from readpaths.web.places import place_in
from readpaths.web.rendering import render
from readpaths.web.views import article_context

Context = dict[str, Any]


@dataclass(frozen=True)
class Preview:
    item: Path | Article
    content: Snapshot
    # Its pages are at `root`, then a language, then perhaps the id of one of a path's articles.
    root: str
    query: str = ""

    def url(self, language: str, article_id: int | None = None) -> str:
        step = f"{article_id}/" if article_id else ""
        return f"{self.root}{language}/{step}{self.query}"

    def page(self, language: str, article_id: int | None = None, **extra: object) -> HttpResponse:
        with translation.override(language):
            template, context = self._find(language, article_id)
            switcher = [(code, self.url(code, article_id)) for code in site_languages()]
            own = {"is_preview": True, "switcher": switcher, "path_url": self.url(language)}
            html = with_plain_ids(
                render(template, frame(context["address"]) | context | own | extra)
            )
        return HttpResponse(html, headers={"Content-Language": language_tag(language)})

    def _find(self, language: str, article_id: int | None) -> tuple[str, Context]:
        if isinstance(self.item, Article):
            if article_id is not None:
                raise Http404
            return "site/article.html", _article(self.item, self.content, language)
        path = self._with_own_steps(drafts.path(self.item, self.content, language))
        if article_id is not None:
            links = PathLinks(path, lambda code, to: self.url(code, to.id))
            return "site/article.html", _step(path, article_id) | {"links": links}
        address = Address.of(path)
        context = {"path": path, "guide": path.guide, "address": address, "original": address}
        return "site/path.html", context

    def _with_own_steps(self, path: live.Path) -> live.Path:
        def own(step: live.Step) -> live.Step:
            page_url = self.url(path.language, step.article.id) + step.fragment
            return replace(step, page_url=page_url)

        stages = (replace(stage, steps=tuple(map(own, stage.steps))) for stage in path.stages)
        return replace(path, stages=tuple(stages))


def _article(item: Article, content: Snapshot, language: str) -> Context:
    article, body = drafts.article(item, content, language)
    address = Address.of(article)
    context = article_context(article, body, live.source_of(body, content))
    return context | {"address": address, "original": address}


def _step(path: live.Path, article_id: int) -> Context:
    place = place_in(path, article_id)
    item = Article.objects.get(pk=article_id)
    address = Address(path.language, (*path.segments, item.slug))
    return _article(item, item.snapshot(), path.language) | place | {"address": address}
