"""How a path stands, in words."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, ngettext_lazy

from readpaths.upkeep.review import Review

GONE = ngettext_lazy("%(count)s link gone", "%(count)s links gone", "count")
WITHDRAWN = ngettext_lazy("%(count)s article withdrawn", "%(count)s articles withdrawn", "count")
CHANGED = ngettext_lazy("%(count)s article changed", "%(count)s articles changed", "count")
OUTDATED = ngettext_lazy(
    "%(count)s translation outdated", "%(count)s translations outdated", "count"
)
OVERDUE = ngettext_lazy(
    "%(count)s day without a review", "%(count)s days without a review", "count"
)
# In the order of `Review.urgency`, each with the look of its badge.
REASONS = (
    (GONE, "danger"),
    (WITHDRAWN, "danger"),
    (CHANGED, "warning"),
    (OUTDATED, "warning"),
    (OVERDUE, ""),
)


class Badge(NamedTuple):
    label: str
    tone: str


class Standing(NamedTuple):
    review: Review

    @property
    def reasons(self) -> list[Badge]:
        counted = zip(REASONS, self.review.urgency, strict=True)
        badges = [Badge(words % {"count": n}, tone) for (words, tone), n in counted if n]
        if drop := self.review.drop:
            values = {"percent": drop.percent, "number": drop.after.number}
            label = _("%(percent)s%% stop after step %(number)s") % values
            badges.insert(-1 if self.review.is_overdue else len(badges), Badge(label, "warning"))
        return badges

    @property
    def summary(self) -> str:
        if not self.review.is_due:
            return _("Nothing needs a review.")
        # Not "since then": a dead link or an outdated translation can be older than the review.
        return _("Due for a review: %(reasons)s.") % {"reasons": self._listed}

    @property
    def _listed(self) -> str:
        return ", ".join(reason.label for reason in self.reasons)

    @property
    def warning(self) -> str:
        count = len(self.review.mended_links)
        message = ngettext(
            "Readers still get %(count)s dead link that is mended only in a draft. "
            "Publish that change.",
            "Readers still get %(count)s dead links that are mended only in a draft. "
            "Publish those changes.",
            count,
        )
        return message % {"count": count} if count else ""

    @property
    def caveats(self) -> list[str]:
        """What someone who has just marked the path as reviewed must not take for settled."""
        stays = _("It stays in the review queue: %(reasons)s.")
        reasons = self._listed
        return [text for text in (self.warning, reasons and stays % {"reasons": reasons}) if text]
