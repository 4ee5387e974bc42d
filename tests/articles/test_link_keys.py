import pytest

from articles.link_keys import link_key

PAGE = "https://example.org/café?a=1&b=2"


@pytest.mark.parametrize(
    "url",
    [
        "http://WWW.Example.org:80/caf%C3%A9/?b=2&a=1",
        "https://example.org/café?utm_source=feed&a=1&fbclid=x&b=2",
    ],
)
def test_spelling_and_tracking_make_no_new_link(url):
    assert link_key(url) == link_key(PAGE)


@pytest.mark.parametrize("url", [f"{PAGE}#part", f"{PAGE}&c=", PAGE.replace("caf", "Caf"), "//["])
def test_another_page_or_part_is_another_link(url):
    assert link_key(url) != link_key(PAGE)
