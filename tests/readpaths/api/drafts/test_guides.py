import pytest

from tests.factories import make_guide, make_path, make_user
from tests.readpaths.api.drafts.clients import DRAFTS, TokenClient, pointers

pytestmark = pytest.mark.django_db

GUIDES = f"{DRAFTS}guides/"


def test_a_guide_moves_to_a_position_that_exists():
    api, move = TokenClient(), f"{GUIDES}brewing/move/"
    make_guide()
    make_guide("Brewing")
    for position in (-1, 2, True, "0", 0.5, None):
        assert pointers(api.post(move, {"position": position})) == ["/position"]
    assert pointers(api.post(move, {"position": 0, "a/b": 1})) == ["/a~1b"]
    assert api.post(move, {"position": 0}).json()["slug"] == "brewing"
    assert [each["slug"] for each in api.get(GUIDES).json()["results"]] == ["brewing", "baking"]


def test_a_path_moves_within_its_own_guide_for_those_who_may_see_paths():
    api, guide, paths = TokenClient(), make_guide(), f"{GUIDES}baking/paths/"
    make_path("Bread", (), guide=guide)
    make_path("Pastry", (), guide=guide)
    make_path("Beer", (), guide=make_guide("Brewing"))
    assert api.get(paths).json() == {"paths": ["bread", "pastry"]}
    assert api.post(f"{paths}pastry/move/", {"position": 0}).json()["paths"] == ["pastry", "bread"]
    assert pointers(api.post(f"{paths}pastry/move/", {"position": 2})) == ["/position"]
    assert api.post(f"{paths}beer/move/", {"position": 0}).status_code == 404
    narrow = TokenClient(make_user("view_guide", "change_guide"))
    assert narrow.get(paths).status_code == 403
    assert narrow.post(f"{paths}bread/move/", {"position": 0}).status_code == 403
    assert narrow.get(f"{GUIDES}baking/").status_code == 200
