"""Lays an outline in another language over a path's structure, which it never changes."""

import re
from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from articles.languages import stored_languages
from articles.link_keys import normalise_url
from articles.models import Article
from readpaths.actions.documents import identity
from readpaths.actions.documents.matching import pair_stages, pair_steps
from readpaths.actions.documents.shape import Document, located_steps, with_text
from readpaths.exchange.options import Plan
from readpaths.models import Path
from readpaths.models.paths import every_step


def as_translation(plan: Plan, path: Path, language: str) -> Plan:
    """`plan` restated with the path's own stages and steps, holding the text that pairs up."""
    old = path.snapshot()["stages"]
    steps, stages = dict(located_steps(plan.document)), plan.document["stages"]
    articles = list(_articles(plan, path))
    wanted = [{"article": article and article.pk} for article in articles]
    former = identity.former_links(filter(None, articles))
    found: dict[str, tuple[str, Document]] = {}
    for (pointer, step), article, partner in zip(
        steps.items(), articles, pair_steps(every_step(old), wanted), strict=True
    ):
        step["id"] = partner and partner["id"]
        # It belongs to the structure.
        step.pop("optional", None)
        if partner and article:
            entry = identity.without_known_links(
                article, identity.relinked(step["article"], former)
            )
            found[step["id"]] = pointer, {**step, "article": {**entry, "slug": article.slug}}
    for row, (stage, partner) in enumerate(zip(stages, pair_stages(old, stages), strict=True)):
        if partner:
            found[partner["id"]] = f"/stages/{row}", stage
    result = replace(plan, document=_text_only(plan.document, path, language), files={}, lines={})
    result.warnings += _unpaired(plan, {pointer for pointer, _node in found.values()})

    def restated(node: Document, pointer: str) -> Document:
        origin, text = found.get(node["id"], ("", {}))
        if origin:
            result.lines[pointer] = plan.lines[origin]
        if origin in plan.files:
            result.files[pointer] = plan.files[origin]
        return {**text, "id": node["id"]}

    result.document["stages"] = [
        restated(stage, f"/stages/{row}")
        | {"steps": [restated(s, f"/stages/{row}/steps/{n}") for n, s in enumerate(stage["steps"])]}
        for row, stage in enumerate(old)
    ]
    return result


def mask_language(file: str) -> str:
    """The same for en/intro.md and id/intro.md, and for intro.en.md and intro.id.md."""
    return re.sub(rf"(?<![^/]){_codes()}(?=/)|(?<=\.){_codes()}(?=\.\w+$)", "_", file)


def _without_language(url: str) -> str:
    places = rf"^{_codes()}\.(?=[^/]+\.)|/{_codes()}(?=[/?#]|$)|\.{_codes()}(?=\.\w+$)"
    return re.sub(places, "", normalise_url(url), count=1, flags=re.IGNORECASE)


def _codes() -> str:
    return rf"(?:{'|'.join(stored_languages())})(?:[-_][a-zA-Z]{{2}})?"


def _articles(plan: Plan, path: Path) -> Iterator[Article | None]:
    """The path's article that each step means: by its target, else by that without a language."""
    own = dict.fromkeys(identity.articles_of(path))
    former = identity.former_links(own)
    loosely = {
        _without_language(url): article
        for article in reversed(own)
        for url in article.texts("url").values()
    }
    for pointer, step in located_steps(plan.document):
        urls, file = with_text(step["article"], "url").values(), plan.files.get(pointer)
        candidates = (
            identity.find_article(identity.relinked(step["article"], former), own),
            identity.by_file(path, file) if file else None,
            *(loosely.get(_without_language(url)) for url in urls),
        )
        yield next((article for article in candidates if article in own), None)


def _text_only(document: Document, path: Path, language: str) -> Document:
    kept = {
        name: document[name] for name in (*Path.translated_fields, "guide") if document.get(name)
    }
    # Naming the language, even with no new text in it, is what has --publish publish just that.
    return {"slug": path.slug, "title": {language: path.texts("title").get(language)}, **kept}


def _unpaired(plan: Plan, paired: set[str]) -> Iterator[str]:
    step_message = _("Line %(line)s: This step matches none of the path's, and was left out.")
    stage_message = _("Line %(line)s: This stage matches none of the path's, and was left out.")
    for pointer, line in plan.lines.items():
        if pointer not in paired:
            yield (step_message if "/steps/" in pointer else stage_message) % {"line": line}
