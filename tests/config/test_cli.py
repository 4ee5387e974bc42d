import re
from importlib.metadata import version

import pytest
from django.core.management import get_commands

from config.cli import main


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["readpaths", *arguments])
        # Django is set up already, and doing it again would replace the tests' log handlers.
        monkeypatch.setattr("django.setup", lambda: None)
        main()
        return capsys.readouterr().out

    return run


def test_help_lists_every_command_of_ours_and_only_commands_that_exist(run):
    listed = set(re.findall(r"^  (\w+)", run("help"), re.MULTILINE))
    ours = {name for name, app in get_commands().items() if app == "readpaths"}
    assert ours <= listed <= set(get_commands())
    assert "shell" in run("help", "--commands").split()


def test_the_version_is_that_of_readpaths(run):
    assert run("--version") == f"{version('readpaths')}\n"


@pytest.mark.parametrize(
    "arguments",
    [["migrate", "articles", "zero"], ["migrate", "--fake"], ["update_translation_fields"]],
)
def test_what_would_damage_the_database_is_refused(run, arguments):
    with pytest.raises(SystemExit) as refusal:
        run(*arguments)
    assert refusal.value.code


@pytest.mark.any_database
@pytest.mark.parametrize(
    ("command", "answer"),
    [
        ("createsuperuser --noinput --username=ada --email=ada@example.org", "Superuser created"),
        ("changepassword ada", "CommandError: user 'ada' does not exist"),
        ("dumpdata auth.group", "Editor"),
    ],
)
def test_djangos_commands_work_on_a_new_data_folder(installation, command, answer):
    done = installation.run(*command.split(), check=False)
    assert answer in done.stdout + done.stderr
