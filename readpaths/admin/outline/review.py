"""What needs a review in a path, as marks on the outline's rows and as a card beside it."""

from collections import defaultdict

from django.db.models import Q
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from articles.actors import Actor
from readpaths.actions.outline import steps_of
from readpaths.admin.outline.marks import Mark, Marks
from readpaths.admin.review.dead import dropped_from
from readpaths.admin.review.wording import Standing
from readpaths.models import Mention, Path, Verdict
from readpaths.upkeep.review import Review, review_of


def review_state(actor: Actor, path: Path) -> tuple[Marks, str]:
    review = review_of(path)
    if review is None:
        return _marks(path, None), ""
    may_mark = actor.may("publish", Path) and actor.may("change", Path)
    context = {"path": path, "standing": Standing(review), "may_mark": may_mark}
    context["dead_articles"] = dropped_from(actor, path)
    return _marks(path, review), render_to_string("admin/outline/review.html", context)


def _marks(path: Path, review: Review | None) -> Marks:
    tab = reverse("admin:path_review", args=[path.pk])
    concerned = Q(path=path) | Q(article__in=steps_of(path).values("article"))
    drafted = Mention.objects.found(Verdict.GONE, Verdict.MOVED).filter(concerned, is_live=False)
    links = list(drafted.values_list("link__status", "part", "article"))
    marked = {pk for _status, _part, pk in links if pk}
    if review:
        marked |= review.withdrawn | review.republished
    rows = steps_of(path).filter(article__in=marked).values_list("uuid", "article")
    steps = {str(key): pk for key, pk in rows}
    marks: Marks = defaultdict(list)
    for status, label, tone in (
        (Verdict.GONE, _("Link gone"), "danger"),
        (Verdict.MOVED, _("Link moved"), "warning"),
    ):
        for row in _rows_with_links(links, steps, status):
            marks[row].append(Mark(label=label, tone=tone, url=f"{tab}#links"))
    for row, pk in steps.items():
        url = f"{tab}#article-{pk}"
        if review and pk in review.withdrawn:
            marks[row].append(Mark(label=_("Withdrawn"), tone="danger withdrawn", url=url))
        if review and pk in review.republished:
            marks[row].append(Mark(label=_("Changed"), tone="warning", url=url))
    return marks


def _rows_with_links(
    links: list[tuple[str, str, int]], steps: dict[str, int], status: Verdict
) -> set[str]:
    """Those whose own text or whose article has such a link in its draft."""
    found = [(part, pk) for verdict, part, pk in links if verdict == status]
    articles = {pk for _part, pk in found}
    own = {part for part, _pk in found if part}
    return own | {row for row, pk in steps.items() if pk in articles}
