from readpaths.live.navigation import GUIDES_IN_HEADER
from readpaths.web.pages import Address, frame
from readpaths.web.rendering import Environment
from tests.factories import make_guide, make_path


def publish_guide(number):
    guide = make_guide(f"Guide {number}", summary={"en": f"About {number}"})
    make_path(f"Path {number}", [[f"Article {number}"]], guide=guide, live=True)


def test_one_guide_is_a_link_and_more_fold_into_a_list_that_leads_to_the_rest(read):
    make_guide("Unused")
    publish_guide(0)
    assert [a.text for a in read("/en/").select(".menu > a")] == ["Guide 0", "Articles", "About"]

    for number in range(1, GUIDES_IN_HEADER + 1):
        publish_guide(number)
    folded = read("/en/guide-1/").select_one(".menu details")
    listed = [f"/en/guide-{number}/" for number in range(GUIDES_IN_HEADER)]
    assert [link["href"] for link in folded.select("a")] == [*listed, "/en/"]
    assert folded.select_one("[aria-current]").text == "Guide 1"


def test_an_operators_own_header_gets_the_first_four_guides_whole():
    for number in range(5):
        publish_guide(number)
    own = "{{ menu|length }}{% for guide in menu %}, {{ guide.summary }}{% endfor %}"
    header = Environment("en").from_string(own).render(frame(Address("en")))
    assert header == "4, About 0, About 1, About 2, About 3"
