"""`readpaths serve` from an empty folder. CI runs these against the built wheel too."""

import json
import re
import socket

import pytest

from tests.installation import wait_until


def test_serve_takes_an_empty_folder_to_a_styled_site_and_does_so_only_once(installation):
    with installation.serve("--demo") as server:
        paths = json.loads(server.get("/api/v1/paths/?lang=id"))["results"]
        page = server.get(paths[0]["url"].removeprefix(server.url))
        assert "Mengapa langkah ini" in page
        for html in (page, server.get("/admin/login/")):
            hashed = re.findall(r'href="(/static/[^"]+\.[0-9a-f]{12}\.css)"', html)
            assert "--accent" in "".join(server.get(stylesheet) for stylesheet in hashed)
        for asset in re.findall(r'"(/static/[^"]+)"', server.get("/api/docs/")):
            assert server.get(asset)
        password = re.search(r"Password: (\S+)", server.log.read_text())[1]
    assert server.process.returncode == 0
    assert not server.answers()
    admin = "User.objects.get(username='admin', is_superuser=True)"
    assert installation.python(f"print({admin}.check_password('{password}'))") == "True"

    manifest = installation.folder / "data/collected/staticfiles.json"
    collected_at = manifest.stat().st_mtime_ns
    with installation.serve("--demo") as server:
        assert manifest.stat().st_mtime_ns == collected_at
        assert json.loads(server.get("/api/v1/paths/"))["count"] == len(paths)
        assert "Password" not in server.log.read_text()
        assert "the demo was not added" in server.log.read_text()
        server.process.kill()
        wait_until(lambda: not server.answers())


@pytest.mark.any_database
def test_a_port_that_is_taken_is_refused_with_the_remedy(installation):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        bind = f"127.0.0.1:{taken.getsockname()[1]}"
        done = installation.run("serve", "--bind", bind, check=False)
    assert done.returncode == 1
    assert done.stderr.splitlines() == [
        f"CommandError: Cannot listen on {bind}: Address already in use. Try another --bind."
    ]
