"""Machine drafts that someone has asked for. A duty of its own, as a run may take hours."""

import threading
from dataclasses import asdict
from typing import cast

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from articles.actors import Actor
from articles.errors import Missing, Refused
from articles.models import Item
from articles.publishing.version import lock_site
from readpaths.exchange.drafting.plan import Workload, items_under, plan_drafts
from readpaths.exchange.drafting.run import Tally, require_machine, run_drafts
from readpaths.jobs.heartbeat import SILENCE
from readpaths.models import KINDS, DraftingRun, Heartbeat, Path, Site


def workload_of(
    actor: Actor, item: Item, language: str, *, replace: bool = False, titles_only: bool = False
) -> Workload:
    titles_only = titles_only and isinstance(item, Path)
    return plan_drafts(actor, items_under(item), language, replace=replace, titles_only=titles_only)


def latest_run(item: Item, language: str) -> DraftingRun | None:
    return _runs(item, language).first()


@transaction.atomic
def draft_soon(
    actor: Actor, item: Item, language: str, *, replace: bool = False, titles_only: bool = False
) -> None:
    """Unless such a run waits or is under way. `actor` must be a user."""
    require_machine()
    lock_site()
    runs = _runs(item, language)
    if not runs.filter(finished_at=None).exists():
        # A new row, so that a worker which has yet to see that it was stopped cannot write to it.
        runs.delete()
        runs.create(
            kind=item.kind(),
            item_id=item.pk,
            language=language,
            user_id=cast(int, actor.user_id),
            user_language=translation.get_language(),
            replace=replace,
            titles_only=titles_only,
        )


def stop_drafting(item: Item, language: str) -> None:
    """Its worker sees that at its next save."""
    _runs(item, language).filter(finished_at=None).update(finished_at=timezone.now())


def draft_next(worker: str, stopping: threading.Event) -> bool:
    """Returns whether there was a run to carry out. It takes over that of a worker that died."""
    others = Heartbeat.objects.filter(at__gt=timezone.now() - SILENCE).exclude(worker=worker)
    waiting = DraftingRun.objects.filter(~Q(worker__in=others.values("worker")), finished_at=None)
    if (run := waiting.order_by("pk").first()) is None:
        return False
    if waiting.filter(pk=run.pk, worker=run.worker).update(worker=worker):
        with translation.override(run.user_language):
            _carry_out(run, DraftingRun.objects.filter(pk=run.pk, worker=worker), stopping)
    return True


def _carry_out(run: DraftingRun, row: QuerySet[DraftingRun], stopping: threading.Event) -> None:
    actor, tally = Actor(run.user), Tally()
    try:
        require_machine()
        choices = {"replace": run.replace, "titles_only": run.titles_only}
        for tally in run_drafts(actor, workload_of(actor, _item_of(run), run.language, **choices)):
            row.update(tally=asdict(tally))
            if stopping.is_set():
                row.update(worker="")
            if not row.filter(finished_at=None).exists():
                return
    except Refused as refusal:
        tally.failure = str(refusal)
    except Exception:
        # Not tried again by itself, since each try may be paid for.
        tally.failure = _("Something went wrong. The server’s log has the details.")
        row.update(tally=asdict(tally), finished_at=timezone.now())
        raise
    row.update(tally=asdict(tally), finished_at=timezone.now())


def _item_of(run: DraftingRun) -> Item:
    model = KINDS[run.kind]
    rows = model._default_manager.filter(pk=run.item_id)
    if item := Site.load() if model is Site else rows.first():
        return item
    raise Missing(_("That %(thing)s has been deleted.") % {"thing": model._meta.verbose_name})


def _runs(item: Item, language: str) -> QuerySet[DraftingRun]:
    return DraftingRun.objects.filter(kind=item.kind(), item_id=item.pk, language=language)
