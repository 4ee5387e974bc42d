"""What an import of Markdown files could not keep, by file and line."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from readpaths.formats.files import some

UNCONVERTED = "Could not be converted, apart from any words that they carry"
NOT_INCLUDED = "Not included, as they are missing, lie outside the import or include themselves"
NO_IMAGE = "Images, videos and PDFs that are missing keep their addresses"
NO_PAGE = "Links to what is not in the import keep their addresses"
NO_DATE = "Dates that could not be read"
ONE_ONLY = "An article has one author and one category, so these were left out"
HIDDEN = "Kept as drafts"
_FILES_NAMED = 1000
_NAMED_IN_A_FILE = 20

# The lines of a file on which each thing stands.
_Lines = dict[str, list[int]]


@dataclass
class Problems:
    # By kind, and then by file.
    found: dict[str, dict[str, _Lines]] = field(default_factory=lambda: defaultdict(dict))

    def add(self, problem: str, file: str, what: str, lines: Sequence[int] = ()) -> None:
        self.found[problem].setdefault(file, {})[" ".join(what.split())[:100]] = list(lines)

    def warnings(self) -> Iterator[str]:
        """One for each kind, with a line for each file."""
        for problem, files in self.found.items():
            named = (f"{file} ({_listed(found)})" for file, found in files.items())
            yield f"{problem}:\n" + some(named, _FILES_NAMED, "\n")


def _listed(found: _Lines) -> str:
    in_order = sorted(found, key=found.__getitem__)
    named = (f"line {some(found[what], 10)}: {what}" if found[what] else what for what in in_order)
    return some(named, _NAMED_IN_A_FILE, "; ")
