"""Adds to each route's description what the routes share: errors, ETags and paging."""

from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter

from readpaths.api.pagination import PageQuery
from readpaths.api.problems import MEDIA_TYPE, ProblemSerializer

Node = dict[str, Any]

PROBLEMS = {
    400: "The input is invalid, and nothing was changed. `errors` points at each fault.",
    401: "The token is missing, unknown, expired or revoked.",
    403: "The token's scope, or its user's permissions, do not allow this.",
    404: "There is no such item or page.",
    409: "The present state of the content does not allow this. `detail` says why.",
    412: "It has changed since the ETag in `If-Match` was read.",
    413: "The body is too large.",
    415: "The body's `Content-Type` is not one that this route takes.",
    428: "`If-Match` is needed.",
    429: "Too many requests. Wait for `Retry-After`.",
}
SUCCESSES = {"200": "OK", "201": "Created", "202": "Accepted", "204": "Done"}
HEADERS = {
    "ETag": "This version, for `If-Match` and `If-None-Match`.",
    "Location": "Its address.",
    "Retry-After": "How many seconds to wait.",
    "WWW-Authenticate": "`Bearer`",
}
HEADER_OF = {"201": "Location", "301": "Location", "401": "WWW-Authenticate", "429": "Retry-After"}

IF_MATCH = "The item's `ETag` as you last saw it, or `*` for any version."
IF_NONE_MATCH = OpenApiParameter(
    "If-None-Match", location="header", description="The `ETag` of the answer that you hold."
)
_PREFER = OpenApiParameter(
    "Prefer",
    location="header",
    description="With `return=minimal` a success has no body, and a 200 becomes a 204.",
)
_MINIMAL = "Done, and the body is left out, as `Prefer` asked."


class Schema(AutoSchema):
    """For any route. A view may declare `parameters`, and `problems` as {status: when}."""

    def get_operation(self, *args: Any, **kwargs: Any) -> Node | None:
        # Not in get_response_serializers(), which `extend_schema(responses=…)` replaces.
        if operation := super().get_operation(*args, **kwargs):
            responses = self.shared_responses(operation) | operation["responses"]
            operation["responses"] = {
                status: self.completed(status, responses[status]) for status in sorted(responses)
            }
        return operation

    def get_override_parameters(self) -> list[Any]:
        paging = [PageQuery] if getattr(self.view, "action", None) == "list" else []
        cached = [IF_NONE_MATCH] if self.method == "GET" else []
        return [*getattr(self.view, "parameters", ()), *paging, *cached]

    def shared_responses(self, operation: Node) -> Node:
        usual = {status: PROBLEMS[status] for status in self.problem_statuses(operation)}
        problems = usual | getattr(self.view, "problems", {})
        responses = {str(status): self.problem(when) for status, when in problems.items()}
        return responses | {status: {"description": why} for status, why in self.detours().items()}

    def problem_statuses(self, operation: Node) -> set[int]:
        return {429}

    def detours(self) -> dict[str, str]:
        moved = {"301": "The slug has changed. Follow `Location`."} if "{slug}" in self.path else {}
        return moved | {"304": "It is still as `If-None-Match` has it."}

    def problem(self, when: str) -> Node:
        schema = self.resolve_serializer(ProblemSerializer(), "response").ref
        return {"description": when, "content": {MEDIA_TYPE: {"schema": schema}}}

    def completed(self, status: str, response: Node) -> Node:
        names = ["ETag"] if status in ("200", "201") else []
        names += [HEADER_OF[status]] if status in HEADER_OF else []
        headers = {
            name: {"description": HEADERS[name], "schema": {"type": "string"}} for name in names
        }
        description = response["description"] or SUCCESSES[status]
        return response | {"description": description} | ({"headers": headers} if headers else {})


class EditingSchema(Schema):
    view: Any

    def get_tags(self) -> list[str]:
        return [f"draft {self._tokenize_path()[1].removeprefix('deleted-')}"]

    def get_operation_id(self) -> str:
        """`drafts_paths_publish`, where the usual would be `drafts_paths_publish_create`."""
        if self.view.action in (*self.method_mapping.values(), "list"):
            return super().get_operation_id()
        return "_".join([*self._tokenize_path()[:-1], self.view.action]).replace("-", "_")

    def get_override_parameters(self) -> list[Any]:
        needed = self.method == "PUT"
        if_match = OpenApiParameter("If-Match", str, "header", needed, IF_MATCH)
        own = [if_match] if self.changes_an_item else []
        return [
            *super().get_override_parameters(),
            *own,
            *([_PREFER] if self.method != "GET" else []),
        ]

    def shared_responses(self, operation: Node) -> Node:
        responses = super().shared_responses(operation)
        if self.method != "GET" and "200" in operation["responses"]:
            responses["204"] = self.completed("200", {"description": _MINIMAL})
        return responses

    def map_parsers(self) -> list[Any]:
        media_types = super().map_parsers()
        return media_types if self.method == "PATCH" else media_types[:1]

    def problem_statuses(self, operation: Node) -> set[int]:
        applies = {
            404: "{" in self.path or self.view.action == "list",
            409: self.method != "GET",
            412: self.changes_an_item,
            413: self.method != "GET",
            415: self.method != "GET",
            428: self.method == "PUT" or operation["operationId"] == "drafts_paths_partial_update",
        }
        return {400, 401, 403, 429, *(status for status in applies if applies[status])}

    def detours(self) -> dict[str, str]:
        return {"304": super().detours()["304"]} if self.method == "GET" else {}

    @property
    def changes_an_item(self) -> bool:
        return self.method != "GET" and "{slug}" in self.path
