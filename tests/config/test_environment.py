import stat

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import data_folder, services
from config import environment as env


@pytest.mark.parametrize(
    ("read", "value"),
    [
        (env.languages, "en,klingon"),
        (env.languages, "en,id,en"),
        (lambda name: env.languages(name, "en"), ","),
        (env.origin, "example.org"),
        (env.origin, "https://example.org/blog"),
        (env.origin, "https://example.org:99999"),
        (env.origins, "https://example.org,example.com"),
        (env.origins, "https://example.org/count.js"),
        (env.origins, "https://*.example.org"),
        (env.origins, "https://example.org; script-src *"),
        (env.origins, "'unsafe-inline'"),
        (env.origins, "https://user@example.org"),
        (env.origins, "https://."),
        (env.origins, "http://[::1]:8000"),
        (services.smtp, "user:hunter2@mail.example.org"),
        (services.smtp, "smtp://user:hunter2@mail.example.org:port"),
        (env.hosts, "http://wiki.internal/"),
        (env.hosts, "wiki.internal,10.0.0.0/8"),
        (env.hosts, "*.internal"),
        (env.secret, "hunter2"),
        (env.time_zone, "Mars/Olympus"),
        (lambda name: env.switch(name, default=True), "maybe"),
        (lambda name: env.number(name, 1), "-3"),
        (lambda name: services.database(name, None), "mysql://user:hunter2@host/name"),
        (lambda name: services.database(name, None), "postgres://user:hunter2@host:port/name"),
        (lambda name: data_folder.folder(name, ""), "/dev/null/data"),
    ],
)
def test_a_bad_value_is_refused_by_the_name_of_its_variable(monkeypatch, read, value):
    monkeypatch.setenv("SOME_VARIABLE", value)
    with pytest.raises(ImproperlyConfigured, match=r"^SOME_VARIABLE: ") as refusal:
        read("SOME_VARIABLE")
    assert "hunter2" not in str(refusal.value)


def test_an_old_sqlite_is_refused_before_it_is_used(monkeypatch, tmp_path):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    with pytest.raises(ImproperlyConfigured, match=r"needs 3\.35 or later"):
        services.database("SOME_VARIABLE", tmp_path / "file")
    monkeypatch.setenv("SOME_VARIABLE", "postgres://127.0.0.1/name")
    assert services.database("SOME_VARIABLE", tmp_path / "file")["NAME"] == "name"


def test_language_codes_are_read_as_people_write_them(monkeypatch):
    monkeypatch.setenv("SOME_VARIABLE", " EN, pt_BR  ja,")
    assert env.languages("SOME_VARIABLE") == ["en", "pt-br", "ja"]


def test_origins_are_read_as_people_write_them(monkeypatch):
    monkeypatch.setenv("SOME_VARIABLE", "https://Stats.example.org/, http://localhost:8080")
    assert env.origins("SOME_VARIABLE") == ["https://stats.example.org", "http://localhost:8080"]


def test_the_secret_is_made_once_and_only_its_owner_can_read_it(tmp_path):
    file = tmp_path / "secret"
    assert len(data_folder.stored_secret(file)) >= 50
    assert data_folder.stored_secret(file) == data_folder.stored_secret(file)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


@pytest.mark.parametrize("content", ["", "cut-sh"])
def test_a_damaged_secret_is_refused_and_kept(tmp_path, content):
    (file := tmp_path / "secret").write_text(content)
    with pytest.raises(ImproperlyConfigured, match="secret: the secret is empty or cut short"):
        data_folder.stored_secret(file)
    assert file.read_text() == content


def test_what_others_could_read_is_closed_to_them(tmp_path):
    secret, old, new = (tmp_path / name for name in ("secret", "old.sqlite3", "new.sqlite3"))
    for file in (secret, old):
        file.write_text("x" * 60)
        file.chmod(0o644)
    tmp_path.chmod(0o755)
    data_folder.folder("SOME_VARIABLE", str(tmp_path))
    data_folder.stored_secret(secret)
    for file in (old, new):
        services.database("SOME_VARIABLE", file)
    modes = [stat.S_IMODE(each.stat().st_mode) for each in (tmp_path, secret, old, new)]
    assert modes == [0o700, 0o600, 0o600, 0o600]


@pytest.mark.any_database
def test_a_bad_value_in_a_dotenv_file_stops_the_command_without_a_traceback(installation):
    (installation.folder / ".env").write_text("READPATHS_BASE_URL=ftp://example.org\n")
    done = installation.run("serve", check=False)
    assert done.returncode == 1
    assert done.stderr.startswith("READPATHS_BASE_URL: ")
    assert len(done.stderr.splitlines()) == 1
