"""What is still unchecked or undone in one wording of a translation."""

from dataclasses import dataclass, field
from typing import Any, Self

from articles.languages.blocks import split


@dataclass(frozen=True)
class Marks:
    """By the place of a block in the translation. A text that is not a body is its block 0."""

    machine: frozenset[int] = frozenset()
    # These hold the source's own words, for want of a translation.
    missing: frozenset[int] = frozenset()
    # The earlier source that each of these was right for.
    formers: dict[int, str] = field(default_factory=dict)
    # Whether any of the text is a person's, or was accepted by one.
    by_person: bool = True
    # The place of each block's source, if the source's were moved and these did not follow.
    order: tuple[int, ...] = ()

    @classmethod
    def of_machine(cls, text: str, is_body: bool) -> Self:
        places = _worded(text) if is_body else ()
        return cls(machine=frozenset(places or [0]), by_person=False)

    @classmethod
    def from_columns(cls, marks: dict[str, Any], by_person: bool) -> Self:
        machine, missing = (frozenset(marks.get(name, ())) for name in ("machine", "missing"))
        formers, order = dict(marks.get("formers", ())), tuple(marks.get("order", ()))
        return cls(machine, missing, formers, by_person, order)

    def as_columns(self) -> dict[str, Any]:
        """Those of a `Basis`."""
        marks: dict[str, list[Any]] = {
            "machine": sorted(self.machine),
            "missing": sorted(self.missing),
            "formers": sorted(self.formers.items()),
            "order": list(self.order),
        }
        return {
            "machine": bool(self.machine),
            "is_partial": bool(self.missing or self.formers),
            "by_person": self.by_person,
            "marks": {name: each for name, each in marks.items() if each},
        }

    def after_edit(self, old: str, new: str) -> "Marks":
        """A person has edited the body as a whole. What they left alone is as unchecked as ever."""
        if not (self.machine or self.missing):
            return Marks()
        before, after = split(old), split(new)

        def kept(places: frozenset[int]) -> frozenset[int]:
            texts = {block.text for n, block in enumerate(before) if n in places}
            return frozenset(n for n, block in enumerate(after) if block.text in texts)

        return Marks(kept(self.machine), kept(self.missing))


def _worded(body: str) -> list[int]:
    return [n for n, block in enumerate(split(body)) if not block.is_carried]
