"""Whoever leaves loses every way in, and someone is always left to manage users."""

import sqlite3
from contextlib import closing

import pytest
from django.contrib.auth.models import Group, Permission, User
from django.test import Client
from django.urls import reverse

from articles.actors import SYSTEM, Actor
from readpaths.actions.sharing import share
from readpaths.actions.tokens import create_token, use_token
from readpaths.models import Token
from tests.editing import admin_url, client_as, client_of, messages, soup
from tests.factories import fresh, make_member, make_path, make_user
from tests.stored_sites import LANGUAGES, RELEASES

pytestmark = pytest.mark.django_db

NOBODY_LEFT = "That would leave nobody who can manage users."


def save_user(client, user, *, without=""):
    """Sends their form with everything that gives access ticked, but for one input."""
    data = {"username": user.username, "is_active": "on", "is_staff": "on"}
    data["groups"] = [group.pk for group in user.groups.all()]
    data["user_permissions"] = [permission.pk for permission in user.user_permissions.all()]
    if user.is_superuser:
        data["is_superuser"] = "on"
    data.pop(without, None)
    return client.post(admin_url(user), data, follow=True)


def ways_in(user):
    """A function that tells whether their session, their token and their share link work."""
    session, secret = client_of(user), create_token(SYSTEM, user, "read", "Deploys")
    link = reverse("site:shared", args=[share(Actor(user), make_path()).token])
    return lambda: {
        session.get("/admin/").status_code == 200,
        use_token(secret) is not None,
        Client().get(link, follow=True).status_code == 200,
    }


@pytest.mark.parametrize("box", ["is_active", "is_staff"])
def test_nothing_of_someone_who_left_works_even_when_they_are_back(box):
    administrator, leaver = client_as("Administrator"), make_member("Writer")
    theirs, a_colleagues = ways_in(leaver), ways_in(make_member("Writer"))
    save_user(administrator, leaver)
    assert theirs() == {True}
    save_user(administrator, leaver, without=box)
    assert theirs() == {False}
    assert administrator.get(reverse("admin:tokens")).text.count("Deploys") == 1
    save_user(administrator, leaver)
    assert (theirs(), a_colleagues()) == ({False}, {True})
    assert ways_in(fresh(leaver))() == {True}


def test_so_it_is_for_someone_who_was_deactivated_outside_the_admin():
    administrator, leaver = client_as("Administrator"), make_member("Writer")
    theirs = ways_in(leaver)
    User.objects.filter(pk=leaver.pk).update(is_active=False)
    assert theirs() == {False}
    assert "Deploys" not in administrator.get(reverse("admin:tokens")).text
    save_user(administrator, leaver)
    assert theirs() == {False}


def test_nothing_of_a_deleted_user_works():
    leaver = make_member("Writer")
    theirs = ways_in(leaver)
    client_as("Administrator").post(admin_url(leaver, "delete"), {"post": "yes"})
    assert theirs() == {False}


@pytest.mark.any_database
def test_an_upgrade_ends_the_share_links_of_those_who_had_left(installation):
    (data := installation.folder / "data").mkdir(exist_ok=True)
    with closing(sqlite3.connect(data / "readpaths.sqlite3")) as database:
        database.executescript((RELEASES[0] / "database.sql").read_text())
        database.executescript("""
            UPDATE auth_user SET is_active = 0 WHERE username = 'translator';
            UPDATE auth_user SET first_name = 'Re', last_name = 'Named' WHERE username = 'editor';
            UPDATE articles_revision SET actor_name = 'editor',
                user_id = (SELECT id FROM auth_user WHERE username = 'editor') WHERE number = 1;
        """)
        database.executemany(
            "INSERT INTO readpaths_sharelink (token, created_by, expires_at, path_id) "
            "SELECT :name, :name, '2999-01-01', min(id) FROM readpaths_path",
            [{"name": n} for n in ("Re Named", "editor", "translator", "deleted", "Readpaths")],
        )
        database.commit()
        installation.run("migrate", DATABASE_URL="", **LANGUAGES)
        left = database.execute(
            "SELECT token, username FROM readpaths_sharelink "
            "LEFT JOIN auth_user ON auth_user.id = maker_id WHERE token = created_by"
        )
        assert dict(left) == {"Re Named": "editor", "editor": "editor", "Readpaths": None}


def test_only_a_superuser_revokes_the_token_of_a_superuser(admin_user):
    secret = create_token(SYSTEM, admin_user, "read", "Deploys")
    url = reverse("admin:revoke_token", args=[Token.objects.get().pk])
    assert client_as("Administrator").post(url).status_code == 404
    assert use_token(secret)
    client_of(make_user(is_superuser=True)).post(url)
    assert use_token(secret) is None


@pytest.mark.parametrize(
    ("make", "box"),
    [
        (lambda: make_member("Administrator"), "is_active"),
        (lambda: make_member("Administrator"), "is_staff"),
        (lambda: make_member("Administrator"), "groups"),
        (lambda: make_user("change_user"), "user_permissions"),
        (lambda: make_user(is_superuser=True), "is_superuser"),
    ],
)
def test_the_last_manager_steps_down_only_once_there_is_another(make, box):
    manager, successor = make(), make_member("Administrator", is_active=False)
    client, secret = client_of(manager), create_token(SYSTEM, manager, "read", "Deploys")
    assert messages(save_user(client, manager, without=box))[0].startswith(NOBODY_LEFT)
    assert client.get(admin_url(manager)).status_code == 200
    assert use_token(secret)
    save_user(client, successor)
    save_user(client, manager, without=box)
    assert client.get(admin_url(manager)).status_code != 200


def test_the_role_of_the_last_manager_is_neither_emptied_nor_deleted():
    role, manager = Group.objects.create(name="Owners"), make_user()
    role.permissions.set(Permission.objects.filter(content_type__app_label="auth"))
    manager.groups.add(role)
    client = client_of(manager)
    assert NOBODY_LEFT in client.post(admin_url(role), {"name": "Owners"}).text
    assert NOBODY_LEFT in client.post(admin_url(role, "delete"), {"post": "yes"}).text
    assert fresh(manager).has_perm("auth.change_user")
    make_member("Administrator")
    client.post(admin_url(role, "delete"), {"post": "yes"})
    assert not Group.objects.filter(name="Owners").exists()


def test_the_last_manager_is_deleted_neither_alone_nor_in_bulk():
    manager, client = make_member("Administrator"), client_of(make_user("view_user", "delete_user"))
    assert NOBODY_LEFT in client.post(admin_url(manager, "delete"), {"post": "yes"}).text
    bulk = {"action": "delete_selected", "_selected_action": manager.pk, "post": "yes"}
    client.post(admin_url(User, "changelist"), bulk)
    assert fresh(manager).is_active


def test_roles_are_never_called_groups():
    client, role = client_as("Administrator"), Group.objects.create(name="Owners")
    assert soup(client.get(admin_url(Group, "changelist"))).h1.text == "Roles"
    pages = [admin_url(model, view) for model in (Group, User) for view in ("changelist", "add")]
    pages += [admin_url(role), admin_url(role, "delete"), admin_url(make_user(is_superuser=True))]
    pages += [admin_url(Group.objects.get(name="Administrator"))]
    answers = [client.get(url) for url in pages]
    answers += [client.post(admin_url(role), {"name": n}, follow=True) for n in ("Writer", "New")]
    for answer in answers:
        assert "group" not in soup(answer).text.lower(), answer.request["PATH_INFO"]


def test_a_form_that_was_left_open_does_not_let_them_back_in(admin_client):
    leaver = make_member("Writer")
    seen = soup(admin_client.get(admin_url(leaver))).select_one("[name=seen]")["value"]
    form = {"username": leaver.username, "first_name": "Lea", "is_active": "on", "is_staff": "on"}
    form["groups"] = [leaver.groups.get().pk]
    save_user(admin_client, leaver, without="is_active")

    refused = admin_client.post(admin_url(leaver), form | {"seen": seen})
    assert list(refused.context["adminform"].form.errors) == ["is_active"]
    assert not fresh(leaver).is_active
    seen = soup(refused).select_one("[name=seen]")["value"]
    admin_client.post(admin_url(leaver), form | {"seen": seen})
    assert fresh(leaver).is_active


def test_a_share_link_shows_only_what_its_maker_may_still_see(client):
    maker = make_member("Writer")
    link = reverse("site:shared", args=[share(Actor(maker), make_path()).token])
    maker.groups.clear()
    assert client.get(link).status_code == 404


def test_a_reload_shows_someone_who_left_nothing(admin_client):
    leaver = make_member("Editor")
    theirs, url = client_of(leaver), reverse("admin:tokens")
    form = {"name": "CI", "scope": "read", "days": 30, "csrfmiddlewaretoken": "the page's own"}
    assert theirs.post(url, form).status_code == 200
    save_user(admin_client, leaver, without="is_active")
    assert theirs.post(url, form)["Location"].startswith("/admin/login/")
