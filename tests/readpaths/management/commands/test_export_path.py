import json

import pytest
from django.core.management import CommandError, call_command

from articles.actions.items import update
from articles.actors import SYSTEM
from tests.factories import make_path

pytestmark = pytest.mark.django_db


def test_json_gives_the_draft_and_markdown_the_live_path(tmp_path, capsys):
    update(SYSTEM, make_path({"en": "Bread", "id": "Roti"}, live=True), {"title": {"id": "Draf"}})
    call_command("export_path", "bread", "--format=json", "--output", str(tmp_path / "out"))
    assert json.loads((tmp_path / "out").read_text())["title"]["id"] == "Draf"
    call_command("export_path", "bread", "--format=md", "--language=id")
    assert capsys.readouterr().out.startswith("# Roti\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["cake", "--format=json"], "no path “cake”"),
        (["bread", "--format=md"], "not live"),
        (["bread", "--format=md", "--language=fr"], "no language “fr”"),
        (["bread", "--format=json", "--output=."], "cannot be written"),
    ],
)
def test_a_refusal_says_why(arguments, message):
    make_path()
    with pytest.raises(CommandError, match=message):
        call_command("export_path", *arguments)
