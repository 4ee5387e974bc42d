"""Times the rendering of a body that is nothing but one construct, at 100 KB and at 1 MB.

.venv/bin/python -m bench.rendering
"""

import os
import sys
import tempfile
import time

import django

from bench.report import HEAD, Row

UNITS = {
    "Callouts": "> [!NOTE] Title\n> Some words.\n\n",
    "Tabs": ":::: tabs\n::: tab One\nSome words.\n:::\n::::\n\n",
    "Unclosed tabs": "::: tab One\n",
    "Titled code": '```python title="a.py" {1}\nx = 1\n```\n\n',
    "Formulas": "So $a^2 + b_i$ holds. ",
    "Unclosed formulas": "$$ a\n# Heading $b\n",
    "Diagrams": "```mermaid\ngraph LR\n  A --> B\n```\n\n",
    "Tasks": "- [x] Some words\n",
    "Definitions": "Term\n: Some words.\n\n",
    "Bare links": "See https://example.org/a or a@example.org. ",
    "Embeds": "https://youtu.be/abcdefghijk\n\n",
    "Headings of one name": "## Some words {#own}\n",
    "Bold in Chinese": "这是**「酵母」**的\n作用",
    "Unclosed `<div>`": "<div>",
    "Misnested HTML": "<div><dd><li><span><div></span></div>",
}
SMALL, LARGE, LIMIT = 100_000, 1_000_000, 20


def main() -> int:
    from articles.markdown import render

    def seconds(unit: str, size: int) -> float:
        text, start = unit * (size // len(unit.encode())), time.process_time()
        render(text)
        return time.process_time() - start

    print(HEAD)
    holds = True
    for name, unit in UNITS.items():
        _warm_up, small, large = (seconds(unit, size) for size in (3000, SMALL, LARGE))
        ratio = large / small
        holds &= ratio < LIMIT
        figures = f"{small:.2f} s, {large:.1f} s"
        print(Row(name, figures, f"{ratio:.0f}×", f"under {LIMIT}×", ratio < LIMIT), flush=True)
    return 0 if holds else 1


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(READPATHS_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="config.settings")
        django.setup()
        sys.exit(main())
