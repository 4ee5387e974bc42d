"""Carries out an editor's import: a small one at once, a big one as a job."""

import logging
import uuid
from dataclasses import asdict

from django.db import DatabaseError, transaction
from django.utils import translation
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from articles.actors import Actor
from articles.errors import Refused, invalid
from readpaths.exchange import progress, waiting
from readpaths.exchange.options import Options
from readpaths.exchange.overwrites import EditedSincePreview
from readpaths.exchange.preview import preview
from readpaths.exchange.reports import Report, report_articles, report_path
from readpaths.faults.outages import outage_of
from readpaths.formats.files import Unreadable
from readpaths.models import Import

logger = logging.getLogger(__name__)

PROGRESS_EVERY = 10


@transaction.atomic
def settle(upload: Import, *, begin: bool) -> None:
    """Saves the editor's choices. Of two clicks, the second waits here and finds nothing to do."""
    stored = Import.objects.select_for_update().get(pk=upload.pk)
    if stored.is_done or is_running(stored):
        return
    upload.job_id = None
    if not begin:
        upload.save()
    elif upload.report["is_big"]:
        upload.job_id = uuid.UUID(run_import.enqueue(str(upload.pk), translation.get_language()).id)
        upload.save()
    else:
        _carry_out(upload)


def start_unattended(upload: Import) -> None:
    """For an import that nobody previews. Its preview only tells whether it needs a job."""
    upload.is_unattended = True
    upload.report = asdict(preview(Actor(upload.user), upload))
    if not upload.report["refusal"]:
        settle(upload, begin=True)
    if refusal := upload.report["refusal"]:
        waiting.discard_file(upload)
        upload.delete()
        raise invalid("/file", refusal)


def is_running(upload: Import) -> bool:
    """Also while its job waits for a worker."""
    unfinished = DBTaskResult.objects.filter(finished_at=None)
    return upload.job_id is not None and unfinished.filter(pk=upload.job_id).exists()


@task
def run_import(import_id: str, language: str) -> None:
    """If its worker dies it is run again, and importing twice makes no duplicates."""
    if upload := Import.objects.filter(pk=import_id, is_done=False).first():
        try:
            progress.note(upload, 0, 0)
            with translation.override(language):
                _carry_out_or_explain(upload)
        finally:
            progress.forget()


def _carry_out_or_explain(upload: Import) -> None:
    """A job has no error page, so its editor reads of a full disk or a busy site in the report."""
    try:
        _carry_out(upload)
    except (DatabaseError, OSError) as error:
        if not (outage := outage_of(error)):
            raise
        logger.exception("Import %s was cut short.", upload.pk)
        upload.refresh_from_db()
        upload.report["refusal"], upload.job_id = outage.message, None
        upload.save()


def _carry_out(upload: Import) -> None:
    try:
        upload.report, upload.is_done = asdict(_run(upload)), True
    except EditedSincePreview as refusal:
        upload.report = asdict(preview(Actor(upload.user), upload)) | {"notice": str(refusal)}
    except (Refused, Unreadable) as refusal:
        upload.report["refusal"] = str(refusal)
    upload.job_id = None
    upload.save()
    if upload.is_done:
        transaction.on_commit(lambda: waiting.discard_file(upload))


def _run(upload: Import) -> Report:
    def note(done: int, total: int) -> None:
        if upload.job_id and done % PROGRESS_EVERY == 0:
            progress.note(upload, done, total)

    actor, source = Actor(upload.user), waiting.source_of(upload)
    previewed_at = "" if upload.is_unattended else upload.previewed_at
    options = Options(**upload.options, previewed_at=previewed_at)
    if upload.is_articles:
        return report_articles(actor, source, options, note)
    return report_path(actor, source, options)
