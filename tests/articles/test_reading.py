import pytest

from articles.reading import reading_minutes


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("", 1),
        ("word " * 660, 3),
        ("- [word](https://example.org/a) | " * 220, 1),
        ("これは文です" * 300, 4),
        ("ภาษาไทย" * 250, 2),
    ],
    ids=["empty", "words", "markup", "japanese", "thai"],
)
def test_reading_time_follows_the_script(text, minutes):
    assert reading_minutes(text) == minutes
