import datetime

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone

from readpaths.actions.tokens import use_token
from readpaths.models import Token
from tests.editing import client_as, client_of, soup
from tests.factories import make_member

pytestmark = pytest.mark.django_db


def make_token(client):
    made = client.post(reverse("admin:tokens"), {"name": "Deploys", "scope": "write", "days": 30})
    return soup(made).select_one("#secret")["value"]


def test_a_token_is_shown_once_stored_hashed_and_notes_its_use():
    client = client_as("Writer")
    secret = make_token(client)
    assert secret not in client.get(reverse("admin:tokens")).text
    assert secret not in str(Token.objects.values().get())
    assert (use_token(secret).scope, use_token(secret[:-1])) == ("write", None)
    assert "Last used" in client.get(reverse("admin:tokens")).text


def test_only_its_owner_or_an_administrator_sees_and_revokes_a_token():
    owner, other = client_as("Writer"), client_as("Editor")
    for revoker in (owner, client_as("Administrator")):
        secret = make_token(owner)
        url = reverse("admin:revoke_token", args=[Token.objects.get().pk])
        assert "Deploys" not in other.get(reverse("admin:tokens")).text
        assert other.post(url).status_code == 404
        assert use_token(secret)
        revoker.post(url)
        assert use_token(secret) is None


def test_a_token_dies_when_it_expires_or_its_user_is_deactivated():
    user = make_member("Editor")
    expiring, orphaned = make_token(client_as("Editor")), make_token(client_of(user))
    Token.objects.exclude(user=user).update(expires_at=timezone.now() - datetime.timedelta(1))
    assert (use_token(expiring), use_token(orphaned).user) == (None, user)
    user.is_active = False
    user.save()
    assert use_token(orphaned) is None


def test_the_command_prints_the_token_alone(capsys):
    make_member("Editor", username="deploys")
    call_command("create_token", "deploys", "--scope", "read")
    assert use_token(capsys.readouterr().out.removesuffix("\n")).scope == "read"
    with pytest.raises(CommandError, match="no user “nobody”"):
        call_command("create_token", "nobody")
