from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiResponse

from readpaths.api.pagination import PageQuery
from readpaths.api.problems import MEDIA_TYPE, ProblemSerializer


class Schema(AutoSchema):
    """Adds what a view declares in `parameters`, `problems` ({status: when}) and its paging."""

    def get_override_parameters(self) -> list[Any]:
        paging = [PageQuery] if getattr(self.view, "action", None) == "list" else []
        return [*getattr(self.view, "parameters", ()), *paging]

    def get_response_serializers(self) -> Any:
        problems = {
            (status, MEDIA_TYPE): OpenApiResponse(ProblemSerializer, when)
            for status, when in getattr(self.view, "problems", {}).items()
        }
        found = OpenApiResponse(super().get_response_serializers(), "OK")
        moved = {301: OpenApiResponse(description="The slug has changed. Follow `Location`.")}
        return {200: found, **(moved if "{slug}" in self.path else {}), **problems}
