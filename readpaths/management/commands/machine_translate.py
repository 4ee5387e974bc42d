from typing import Any

from django.core.management import CommandError, CommandParser

from articles.actors import SYSTEM
from articles.languages import language_name
from articles.models import Article, Item
from readpaths.actions.documents.identity import by_slug
from readpaths.exchange.catalogues.languages import site_language
from readpaths.exchange.catalogues.units import MODELS, all_of
from readpaths.exchange.drafting.plan import Workload, items_under, plan_drafts
from readpaths.exchange.drafting.run import Tally, require_machine, run_drafts
from readpaths.management.base import ContentCommand
from readpaths.models import Path


class Command(ContentCommand):
    help = "Has a machine draft what is missing or outdated: by default, on the whole site."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--language", required=True, help="the language to translate into")
        add("--path", metavar="SLUG", action="append", help="this path and its articles")
        add("--article", metavar="SLUG", action="append", help="this article")
        add("--replace", action="store_true", help="also outdated texts that people wrote")
        add("--dry-run", action="store_true", help="say how much would be sent, and send nothing")

    def handle(self, *args: Any, replace: bool, dry_run: bool, **options: Any) -> None:
        language = site_language(options["language"])
        items = _items(options["path"] or [], options["article"] or [])
        if not dry_run:
            require_machine()
        workload = plan_drafts(SYSTEM, items, language, replace=replace)
        self.stdout.write(_forecast(workload))
        if dry_run:
            self.stdout.write("This was a dry run: nothing was sent.")
            return
        self.stdout.flush()
        tally = Tally()
        for tally in run_drafts(SYSTEM, workload):
            self.show_progress(f"{tally.done} of {tally.total}")
        self.show_progress("")
        for place, reason in tally.reasons:
            # A title must not be able to steer the terminal.
            line = f"Left: {place}. {reason}"
            self.stdout.write("".join(char if char.isprintable() else " " for char in line))
        self.stdout.write(f"Drafted: {tally.drafted}. Left: {tally.total - tally.drafted}.")
        if tally.failure:
            raise CommandError(f"{tally.failure} What was drafted is kept: run it again to go on.")


def _items(paths: list[str], articles: list[str]) -> list[Item]:
    if not (paths or articles):
        return [item for model in MODELS for item in all_of(model)]
    items: list[Item] = []
    named: dict[type[Item], list[str]] = {Path: paths, Article: articles}
    for model, slugs in named.items():
        for slug in slugs:
            if (item := by_slug(model, slug)) is None:
                raise CommandError(f"There is no {model.kind()} “{slug}”.")
            items += items_under(item)
    return list(dict.fromkeys(items))


def _forecast(workload: Workload) -> str:
    lines = [
        f"{language_name(workload.language)}. Texts to send: {len(workload.to_send)}, "
        f"with {workload.characters} characters. Known or repeated: {workload.reused}."
    ]
    if workload.lagging:
        lines += [f"Bodies that only take their source's order and code: {len(workload.lagging)}."]
    if workload.spared:
        lines += [f"Outdated texts by people: {workload.spared}. Add --replace to draft them too."]
    return "\n".join(lines)
