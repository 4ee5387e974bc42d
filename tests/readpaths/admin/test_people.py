import re

import pytest
from django.contrib.auth.models import Group, User
from django.urls import reverse

from readpaths.roles import ROLES
from tests.editing import admin_url, log_in
from tests.factories import fresh, make_member

pytestmark = pytest.mark.django_db

PASSWORD = "a long walk to the bakery"


@pytest.mark.parametrize("name", ROLES)
def test_a_ready_made_group_has_every_permission_that_its_role_names(name):
    stored = Group.objects.get(name=name).permissions.values_list("codename", flat=True)
    assert set(stored) == ROLES[name].permissions


def test_a_ready_made_group_cannot_be_changed_or_deleted(admin_client):
    group = Group.objects.get(name="Writer")
    for view in ("change", "delete"):
        assert admin_client.post(admin_url(group, view), {"post": "yes"}).status_code == 403


def test_an_administrator_adds_a_writer_who_can_log_in(client):
    client.force_login(make_member("Administrator"))
    data = {"username": "new", "password1": PASSWORD, "password2": PASSWORD}
    client.post(admin_url(User, "add"), data | {"groups": Group.objects.get(name="Writer").pk})
    assert log_in(client, "new", PASSWORD).status_code == 302
    assert client.get(reverse("admin:readpaths_path_add")).status_code == 200


def test_an_administrator_can_neither_become_nor_unseat_a_superuser(client, admin_user):
    administrator = make_member("Administrator")
    client.force_login(administrator)
    password = reverse("admin:auth_user_password_change", args=[admin_user.pk])
    for url in (admin_url(admin_user), admin_url(admin_user, "delete"), password):
        assert client.post(url, {"post": "yes"}).status_code == 403
    data = {"username": "risen", "is_active": "on", "is_staff": "on", "is_superuser": "on"}
    client.post(admin_url(administrator), data)
    assert (fresh(administrator).username, fresh(administrator).is_superuser) == ("risen", False)


def test_a_password_is_reset_once_by_a_link_to_the_base_url(client, settings, mailoutbox):
    settings.EMAIL_HOST, settings.BASE_URL = "localhost", "https://read.example.org"
    make_member("Writer", username="writer", email="writer@example.org", password="forgotten")
    assert "Forgot your password?" in client.get(reverse("admin:login")).text
    client.post(reverse("admin:password_reset"), {"email": "writer@example.org"})
    link = re.search(r"https://read\.example\.org(/\S+)", mailoutbox[0].body)[1]
    form_url = client.get(link).url
    done = client.post(
        form_url, {"new_password1": PASSWORD, "new_password2": PASSWORD}, follow=True
    )
    assert "Your new password is set." in done.text
    assert log_in(client, "writer", PASSWORD).status_code == 302
    assert "expired or has been used" in client.get(link, follow=True).text


def test_without_a_mail_server_no_reset_is_offered(client):
    assert "Forgot your password?" not in client.get(reverse("admin:login")).text
    assert client.get(reverse("admin:password_reset")).status_code == 404
