"""Describes, in OpenAPI, the requests that webhooks get."""

from readpaths.api.schema import Node
from readpaths.models.webhooks import Event

_HEADERS = {
    "webhook-id": "The same in every attempt, so ignore one that you have seen.",
    "webhook-timestamp": "When this attempt was made, in Unix seconds.",
    "webhook-signature": "One or two signatures, as Standard Webhooks defines them.",
}
_WHEN = {
    "published": "Something new has gone live.",
    "unpublished": "It was unpublished, or a language was withdrawn. `live_languages` says which.",
}
_ANSWERS = {
    "2XX": "Delivered.",
    "410": "The webhook is disabled until an administrator enables it.",
    "default": "It is tried again later.",
}


def _object(**properties: Node) -> Node:
    return {"type": "object", "required": list(properties), "properties": properties}


def _text(description: str, **more: str) -> Node:
    return {"type": "string", "description": description, **more}


def _codes(description: str) -> Node:
    return {"type": "array", "items": {"type": "string"}, "description": description}


def _ref(name: str) -> Node:
    return {"$ref": f"#/components/schemas/{name}"}


def _operation(event: str) -> Node:
    kind, verb = event.split(".")
    return {
        "operationId": f"webhook_{kind}_{verb}",
        "description": _WHEN[verb],
        "parameters": [
            {"name": name, "in": "header", "required": True, "schema": _text(description)}
            for name, description in _HEADERS.items()
        ],
        "requestBody": {
            "required": True,
            "content": {"application/json": {"schema": _ref("WebhookEvent")}},
        },
        "responses": {status: {"description": result} for status, result in _ANSWERS.items()},
    }


SCHEMAS = {
    "WebhookEvent": _object(
        type={"type": "string", "enum": Event.values},
        timestamp=_text("When it happened.", format="date-time"),
        data=_ref("WebhookItem"),
    ),
    "WebhookItem": _object(
        slug=_text("The live slug."),
        revision={"type": "integer", "description": "Of two events, the later has the higher."},
        languages=_codes("Those that were published, unpublished or withdrawn."),
        live_languages=_codes("Those that it exists in afterwards."),
        url=_text("Its page, in its source language.", format="uri"),
        api_url=_text("Its document in this API.", format="uri"),
    ),
}
OPERATIONS = {event: {"post": _operation(event)} for event in Event.values}
