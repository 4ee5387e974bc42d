"""What the dialog says beside each language."""

from typing import Any

from articles.languages import language_name, site_languages
from articles.models import Publishable
from articles.publishing.pointer import withdrawn_languages
from articles.publishing.revisions import live_content
from articles.publishing.snapshots import languages_of, merge
from readpaths.models import Path
from readpaths.upkeep.todo import left_in, titles_left


def language_choices(item: Publishable) -> list[dict[str, Any]]:
    draft, live = item.snapshot(), live_content(item)
    showing = languages_of(live) if live else set()
    sources = {item.source_language, (live or draft)["source_language"]}
    withdrawn, left = withdrawn_languages(item), left_in(type(item), [item.pk])[item.pk]
    titles = titles_left([item] if isinstance(item, Path) else [])
    return [
        {
            "code": code,
            "name": language_name(code),
            "left": left.get(code),
            "titles": titles[item.pk, code],
            "is_live": code in showing,
            "has_news": merge(live, draft, [code]) != live,
            "is_withdrawn": code in withdrawn,
            "can_withdraw": code in showing - sources,
        }
        for code in site_languages()
    ]
