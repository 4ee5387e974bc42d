"""One small path, as the OpenAPI document shows it."""

from readpaths.actions.documents.shape import FORMAT, Document

STAGE_ID = "6f1c0a52-8d3e-4b7a-9c41-2e5d7a90b3f8"
STEP_ID = "b2d94e17-05c6-4f38-a1be-73c8f0d2649a"

NOTE = {"en": "Protein decides the crumb."}
FLOUR = {"title": {"en": "Flour"}, "url": {"en": "https://example.org/flour/"}}
NAMES = {"slug": "bread", "title": {"en": "Bread, in order"}}
STATE = {"status": "draft", "source_language": "en"}
GUIDE = {"slug": "baking", "title": {"en": "Baking"}}

STEP: Document = {"id": STEP_ID, "optional": False, "note": NOTE, "article": {"slug": "flour"}}
STAGE: Document = {"id": STAGE_ID, "title": {"en": "Dough"}, "steps": [STEP]}
PATH: Document = {"format": FORMAT, **NAMES, **STATE, "guide": GUIDE, "stages": [STAGE]}
ENTRY: Document = {
    **NAMES,
    **STATE,
    "guide": "baking",
    "step_count": 1,
    "updated_at": "2026-03-31T09:00:00Z",
}
PLACED_STAGE: Document = {**STAGE, "position": 0}
PLACED_STEP: Document = {**STEP, "stage": STAGE_ID, "position": 0}

NEW_PATH: Document = {
    **NAMES,
    "guide": GUIDE,
    "stages": [{"title": {"en": "Dough"}, "steps": [{"note": NOTE, "article": FLOUR}]}],
}
NEW_STAGE: Document = {"title": {"en": "Dough"}, "position": 0}
NEW_STEP: Document = {"stage": STAGE_ID, "note": NOTE, "article": FLOUR}
PATH_PATCH: Document = {"title": {"id": "Roti, berurutan"}, "teaser": None}
STAGE_PATCH: Document = {"title": {"id": "Adonan"}}
STEP_PATCH: Document = {"note": {"id": "Protein menentukan tekstur roti."}}
STEP_MOVE: Document = {"stage": STAGE_ID, "position": 0}
STEP_IDS: Document = {"steps": [STEP_ID]}
ARTICLES_AT: Document = {"articles": ["flour"], **STEP_MOVE}
