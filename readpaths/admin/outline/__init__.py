"""The screen on which a path is arranged, and the requests that its script makes."""

from django.urls import path

from readpaths.admin.outline import (
    adding,
    duplicate,
    edits,
    library,
    picker,
    replacing,
    screen,
    selection,
)

_outline = "readpaths/path/<int:path_id>/outline/"
_stage = f"{_outline}stages/<uuid:stage_id>/"
_step = f"{_outline}steps/<uuid:step_id>/"

urlpatterns = [
    path(_outline, screen.outline, name="path_outline"),
    path(f"{_outline}rows/", screen.rows, name="outline_rows"),
    path(f"{_outline}state/", screen.state, name="outline_state"),
    path(f"{_outline}undo/", edits.undo, name="outline_undo"),
    path(f"{_outline}reviewed/", edits.mark_reviewed, name="outline_reviewed"),
    path(f"{_outline}links/", adding.look_up, name="outline_links"),
    path(f"{_outline}duplicate/", duplicate.duplicate, name="path_duplicate"),
    path(f"{_outline}articles/", picker.search, name="outline_articles"),
    path(f"{_outline}library/", library.results, name="outline_library"),
    path(f"{_outline}stages/", adding.add_stage, name="outline_add_stage"),
    path(f"{_stage}text/", edits.write_stage, name="outline_write_stage"),
    path(f"{_stage}move/", edits.move_stage, name="outline_move_stage"),
    path(f"{_stage}remove/", edits.remove_stage, name="outline_remove_stage"),
    path(f"{_stage}split/", selection.split_stage, name="outline_split_stage"),
    path(f"{_stage}merge/", selection.merge_stage, name="outline_merge_stage"),
    path(f"{_outline}steps/move/", selection.move, name="outline_move_steps"),
    path(f"{_outline}steps/gather/", selection.gather, name="outline_gather_steps"),
    path(f"{_outline}steps/optional/", selection.mark_optional, name="outline_mark_optional"),
    path(f"{_outline}steps/remove/", selection.remove, name="outline_remove_steps"),
    path(f"{_outline}steps/copy/", selection.copy, name="outline_copy_steps"),
    path(f"{_outline}targets/", selection.targets, name="outline_targets"),
    path(f"{_stage}steps/", adding.add_step, name="outline_add_step"),
    path(f"{_step}text/", edits.write_step, name="outline_write_step"),
    path(f"{_step}article/", replacing.replace_article, name="outline_replace_article"),
    path(f"{_step}move/", edits.move_step, name="outline_move_step"),
    path(f"{_step}remove/", edits.remove_step, name="outline_remove_step"),
]
