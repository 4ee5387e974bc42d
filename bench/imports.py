"""Times imports through the real command, each into an empty site.

.venv/bin/python bench/imports.py [OUTLINE.md]
"""

import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

COMMAND = Path(sys.executable).with_name("readpaths")
STEPS, STEPS_PER_STAGE = 562, 32
FEW, MANY = 500, 5000
WORDS_PER_ARTICLE = 400


class Cost(NamedTuple):
    wall: float
    cpu: float


def timed(site: Path, *arguments: str | Path) -> Cost:
    environment = {**os.environ, "READPATHS_DATA_DIR": str(site), "DATABASE_URL": ""}
    wall, cpu = time.monotonic(), children_cpu()
    done = subprocess.run([COMMAND, *arguments], env=environment, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return Cost(time.monotonic() - wall, children_cpu() - cpu)


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(label: str, *arguments: str | Path) -> Cost:
    """Prints and returns what an import costs beyond starting the command."""
    with tempfile.TemporaryDirectory() as folder:
        site = Path(folder)
        # The first of these also sets the site up.
        start_up = min(timed(site, "rebuild_search") for _ in range(3))
        whole = timed(site, *arguments)
    cost = Cost(whole.wall - start_up.wall, whole.cpu - start_up.cpu)
    print(f"{label:<32}{cost.wall:6.1f} s {cost.cpu:6.1f} s of CPU", flush=True)
    return cost


def write_outline(file: Path) -> Path:
    lines = ["# A long path"]
    for number in range(STEPS):
        if number % STEPS_PER_STAGE == 0:
            lines.append(f"\n## Part {number // STEPS_PER_STAGE + 1}\n")
        lines.append(f"- [Text {number}](texts/{number}.md): Why it is here.")
    file.write_text("\n".join(lines))
    return file


def write_articles(folder: Path, count: int) -> Path:
    chance = random.Random(count)
    words = [
        "".join(chance.choices("aeioubdgklmnprst", k=chance.randint(2, 9))) for _ in range(5000)
    ]
    folder.mkdir()
    for number in range(count):
        body = " ".join(chance.choices(words, k=WORDS_PER_ARTICLE))
        link = f"[Next](text-{(number + 1) % count}.md)"
        text = f"---\ntitle: Text {number}\n---\n\n## Start\n\n{body}\n\n{link}\n"
        (folder / f"text-{number}.md").write_text(text)
    return folder


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        outline = Path(sys.argv[1]) if sys.argv[1:] else write_outline(folder / "outline.md")
        path = ("import_path", outline, "--guide", "long", "--link-base", "https://example.org/")
        measure("The outline, as a draft", *path)
        measure("The outline, published", *path, "--publish")
        few, many = (
            measure(
                f"{n} articles, as drafts", "import_articles", write_articles(folder / str(n), n)
            )
            for n in (FEW, MANY)
        )
        print(f"{MANY // FEW} times the articles cost {many.cpu / few.cpu:.1f} times the CPU.")


if __name__ == "__main__":
    main()
