from datetime import date

import pytest
from django.utils import formats, translation

from readpaths.exchange.wording import read_date, read_guide_title


@pytest.mark.parametrize(
    "language", ["en", "id", "de", "es", "fr", "pt-br", "ja", "zh-hans", "ar", "ru"]
)
def test_a_date_is_read_back_in_any_language(language):
    for day in (date(2026, month, 3) for month in range(1, 13)):
        with translation.override(language):
            text = formats.date_format(day)
        assert read_date(text, language) == day


@pytest.mark.parametrize("text", ["01/02/2026", "31 February 2026", "soon", ""])
def test_an_unclear_date_is_not_guessed(text):
    assert read_date(text, "en") is None


def test_a_guide_title_is_found_in_unknown_wording_by_its_slug():
    assert read_guide_title("Mehr aus Tea & Cake lesen", "tea-cake", "en") == "Tea & Cake"
