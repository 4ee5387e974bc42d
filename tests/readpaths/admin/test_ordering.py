import pytest
from django.urls import reverse

from readpaths.models import Guide
from tests.factories import make_guide, make_path, make_user

pytestmark = pytest.mark.django_db


def slugs(rows):
    return [row.slug for row in rows.all()]


def test_a_guide_moves_after_the_one_that_is_named(admin_client):
    first, second, _third = (make_guide(title) for title in "ABC")
    admin_client.post(reverse("admin:guide_move", args=[first.pk]), {"after": second.pk})
    assert slugs(Guide.objects) == ["b", "a", "c"]


def test_a_path_moves_only_within_its_own_guide(admin_client):
    _first, second, elsewhere = make_path("A"), make_path("B"), make_guide("Other")
    wrong = reverse("admin:guide_path_move", args=[elsewhere.pk, second.pk])
    assert admin_client.post(wrong).status_code == 404
    admin_client.post(reverse("admin:guide_path_move", args=[second.guide_id, second.pk]))
    assert slugs(second.guide.paths) == ["b", "a"]


def test_a_get_or_malformed_input_moves_nothing(admin_client):
    _first, second = make_guide("A"), make_guide("B")
    address = reverse("admin:guide_move", args=[second.pk])
    assert admin_client.get(address).status_code == 405
    assert admin_client.post(address, {"after": "x"}).status_code == 400
    assert slugs(Guide.objects) == ["a", "b"]


def test_a_viewer_sees_the_order_but_cannot_change_it(client):
    path = make_path()
    client.force_login(make_user("view_guide"))
    page = client.get(reverse("admin:guide_path_order", args=[path.guide_id])).text
    assert "Bread" in page
    assert "data-drag-handle" not in page
    assert client.post(reverse("admin:guide_move", args=[path.guide_id])).status_code == 403
    move_path = reverse("admin:guide_path_move", args=[path.guide_id, path.pk])
    assert client.post(move_path).status_code == 403


@pytest.mark.parametrize("name", ["guide_order", "guide_order_rows"])
def test_staff_without_permission_see_nothing(client, name):
    client.force_login(make_user())
    assert client.get(reverse(f"admin:{name}")).status_code == 403
