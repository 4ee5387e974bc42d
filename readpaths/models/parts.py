"""Finds a part of a path's draft by an id that came from outside."""

from uuid import UUID

from django.utils.translation import gettext as _

from articles.errors import Missing
from readpaths.models.paths import Path, Stage


def find_stage(path: Path, stage_id: UUID | str) -> Stage:
    if stage := path.stages.filter(uuid=as_uuid(stage_id)).first():
        return stage
    raise Missing(_("This path has no such stage. Someone may have just removed it."))


def as_uuid(value: UUID | str) -> UUID:
    try:
        return UUID(str(value))
    except ValueError:
        return UUID(int=0)
