"""The ways in which an action says no. Each door turns them into its own kind of answer."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from django.core.exceptions import PermissionDenied
from django.http import Http404

if TYPE_CHECKING:
    from articles.models import Item


class Refused(Exception):
    """Nothing was written; `str(error)` tells a person why."""


class Forbidden(Refused, PermissionDenied):
    pass


class Missing(Refused, Http404):
    pass


class Unavailable(Refused):
    """Through no fault of the request, which may succeed later."""


class Problem(NamedTuple):
    pointer: str  # A JSON pointer into the input, as in "/title/en".
    detail: str


class Invalid(Refused):
    def __init__(self, *problems: Problem) -> None:
        super().__init__(" ".join(problem.detail for problem in problems))
        self.problems = problems

    def under(self, prefix: str) -> "Invalid":
        """The same problems, for input that stood at `prefix` in a larger document."""
        return Invalid(*(Problem(prefix + pointer, detail) for pointer, detail in self.problems))


def invalid(pointer: str, detail: str) -> Invalid:
    return Invalid(Problem(pointer, detail))


class InUse(Refused):
    def __init__(self, message: str, users: Sequence["Item"]) -> None:
        super().__init__(message)
        self.users = users


class Clash(NamedTuple):
    pointer: str
    editor: str
    theirs: object
    yours: object
    # The fingerprint of theirs. Sent back as what was seen, it lets yours replace it.
    seen: str


class Conflict(Refused):
    def __init__(self, message: str, clashes: Sequence[Clash]) -> None:
        super().__init__(message)
        self.clashes = clashes
