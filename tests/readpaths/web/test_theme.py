import re

import pytest

from articles.actors import SYSTEM
from readpaths.actions.site import update_site
from readpaths.web.theme import contrast


def test_contrast_is_wcags():
    assert contrast("000000", "ffffff") == pytest.approx(21)
    assert contrast("767676", "ffffff") == pytest.approx(4.54, abs=0.01)


@pytest.mark.parametrize("accent", ["#FFFF00", "#ffffff", "#000000", "#0000ff", "#0f6b5c"])
def test_any_accent_is_served_in_shades_that_can_be_read(client, read, accent):
    update_site(SYSTEM, {"accent": accent})
    url = read("/en/").select_one("[href^='/theme/']")["href"]
    on_light, on_dark = re.findall(r"#(\w{6})", client.get(url).text)
    assert url == f"/theme/{accent[1:].lower()}.css"
    assert contrast(on_light, "fbfaf7") > 4.5 < contrast(on_dark, "1b2027")
