"""deploy/nginx.conf as it is, but for its addresses and certificate."""

import contextlib
import io
import re
import socket
import ssl
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.installation import free_port, wait_until
from tests.needs import program
from tests.pictures import MP4
from tests.visitor import Visitor

SITE = Path(__file__).parents[2] / "deploy/nginx.conf"
MB = 1024 * 1024
# Not the address that nginx itself comes from. Only Linux has more than one on loopback.
CLIENT = "127.0.0.2" if sys.platform == "linux" else "127.0.0.1"
CERTIFICATE = (
    "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    " -keyout privkey.pem -out fullchain.pem"
)


def configuration(folder, port, server):
    site = re.sub(r"listen \[::\].*", "", SITE.read_text())
    site = re.sub(
        r"listen (\d+)",
        lambda m: f"listen 127.0.0.1:{port if m[1] == '443' else free_port()}",
        site,
    )
    site = site.replace("server 127.0.0.1:8000", f"server 127.0.0.1:{server.port}")
    site = site.replace("/etc/ssl/readpaths", str(folder))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    own = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    # One process, which stays the user that may enter `folder`.
    main = "daemon off; master_process off; pid nginx.pid; events {}"
    return f"{main} http {{ access_log off; {own} {site} }}"


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextlib.contextmanager
def proxy(nginx, folder, port, server):
    subprocess.run(
        [program("openssl"), *CERTIFICATE.split()], cwd=folder, capture_output=True, check=True
    )
    (folder / "nginx.conf").write_text(configuration(folder, port, server))
    with subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            wait_until(lambda: process.poll() is not None or is_listening(port))
            assert process.poll() is None
            trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
            yield httpx.HTTPTransport(verify=trust, local_address=CLIENT)
        finally:
            process.terminate()


@pytest.mark.any_database
@pytest.mark.prepared
def test_the_site_works_through_nginx(installation, tmp_path):
    nginx, port = program("nginx", "/usr/sbin/nginx"), free_port()
    site = f"https://127.0.0.1:{port}"
    variables = {"READPATHS_PROXIES": "1", "READPATHS_PUBLIC_RATE_LIMIT": "100"}
    with (
        installation.serve(READPATHS_BASE_URL=site, **variables) as server,
        proxy(nginx, tmp_path, port, server) as transport,
        Visitor(transport=transport) as editor,
    ):
        page = editor.get(f"{site}/en/")
        assert page.headers["Content-Encoding"] == "gzip"
        # Sent only on a request that is known to have been https.
        assert "Strict-Transport-Security" in page.headers
        again = editor.get(f"{site}/en/", headers={"If-None-Match": page.headers["ETag"]})
        assert again.status_code == 304

        editor.get(f"{site}/api/v1/paths/", headers={"X-Forwarded-For": "127.0.0.9"})
        clients = "from readpaths.models import Usage; print(*Usage.objects.values_list('pk'))"
        assert CLIENT in installation.python(clients)

        editor.sign_in(site, server)
        largest = io.BytesIO(MP4.ljust(100 * MB))
        image = editor.submit(f"{site}/admin/images/upload/", files={"file": largest})
        assert editor.get(site + image.json()["url"]).content == largest.getvalue()
        assert editor.start_import(site, "big.zip", bytes(30 * MB)) != "/admin/import/"
