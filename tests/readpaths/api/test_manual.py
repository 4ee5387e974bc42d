import json
import re

from articles.actors import SYSTEM
from readpaths import demo

ORIGIN = "http://127.0.0.1:8000"
EXAMPLE = re.compile(r"^curl '([^']+)'\n```\n[^`|]*(?:```json\n(.*?)```)?", re.M | re.S)


def shortened(actual, like):
    """`actual`, with only the keys and the leading items that `like` has."""
    if isinstance(like, dict):
        return {key: shortened(actual[key], value) for key, value in like.items()}
    if isinstance(like, list) and like and isinstance(like[0], dict):
        return [shortened(*pair) for pair in zip(actual, like, strict=False)]
    return actual


def test_the_examples_in_the_manual_give_the_answers_shown(db, client, settings):
    settings.BASE_URL = ORIGIN
    demo.fill(SYSTEM)
    manual = (settings.ROOT_DIR / "docs/api.md").read_text("utf-8")
    examples = EXAMPLE.findall(manual)
    assert len(examples) == manual.count("curl ") > 0
    for url, shown in examples:
        response, expected = client.get(url.removeprefix(ORIGIN)), json.loads(shown or "{}")
        assert response.status_code == expected.get("status", 200)
        assert shortened(response.json(), expected) == expected
