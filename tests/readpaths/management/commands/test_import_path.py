import json

import pytest
from django.core.management import CommandError, call_command

from tests.readpaths.exchange.files import ENGLISH

pytestmark = pytest.mark.django_db


def test_it_prints_the_result_as_json(tmp_path, capsys):
    (file := tmp_path / "bread.md").write_text(ENGLISH)
    call_command("import_path", str(file), "--json", "--skip-stage", "Dough: the basics")
    expected = {
        "slug": "bread",
        "title": "Bread, in order",
        "stages": 1,
        "steps": 1,
        "conflicts": [],
        "warnings": [],
    }
    assert json.loads(capsys.readouterr().out) == expected


def test_warnings_go_to_standard_error(tmp_path, capsys):
    (file := tmp_path / "list.md").write_text("# List\n\n- [A](a.md)")
    call_command("import_path", str(file))
    printed = capsys.readouterr()
    assert printed.out == "“List” (list): 1 stage, 1 step, 1 new article. Saved as a draft.\n"
    assert "--link-base" in printed.err


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"gone\.md was not imported\. No such file"):
        call_command("import_path", str(tmp_path / "gone.md"))
