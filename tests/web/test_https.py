"""Paatra behind a real nginx, which is configured as the manual says."""

import re
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager
from http.client import HTTPSConnection
from http.cookies import SimpleCookie
from pathlib import Path

from tests.calling import Caller, eventually
from tests.serving import free_port
from tests.support import lacking

MANUAL = Path(__file__).parents[2] / "docs/deployment.md"
NAME = "paatra.example.org"
CERTIFY = (
    "openssl req -x509 -noenc -newkey rsa:2048 -keyout privkey.pem -out fullchain.pem "
    "-subj /CN=test -addext subjectAltName=IP:127.0.0.1"
)


class SecureCaller(Caller):
    def __init__(self, port, certificate):
        super().__init__(f"https://127.0.0.1:{port}", Host=NAME)
        self.port, self.trust = port, ssl.create_default_context(cafile=certificate)

    def connect(self):
        # From an address of its own, to tell the visitor from the proxy.
        return HTTPSConnection(
            "127.0.0.1", self.port, context=self.trust, source_address=("127.0.0.7", 0)
        )


@contextmanager
def nginx_before(url, folder):
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx") or lacking("no nginx")
    subprocess.run(CERTIFY.split(), cwd=folder, check=True, capture_output=True)
    port = free_port()
    servers = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
    for written, here in {
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl/paatra": str(folder),
        "http://127.0.0.1:8000": url,
    }.items():
        assert written in servers
        servers = servers.replace(written, here)
    spools = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    own = "".join(f"{name}_temp_path {folder / name};" for name in spools)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder / 'pid'}; events {{}} "
        f"http {{ access_log off; {own} {servers} }}"
    )

    def listening():
        assert process.poll() is None, "nginx refused its configuration"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([program, "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            eventually(listening)
            yield SecureCaller(port, folder / "fullchain.pem")
        finally:
            process.kill()


def test_behind_nginx_the_checks_are_clean_and_people_can_work(site, tmp_path):
    site.variables["PAATRA_URL"] = f"https://{NAME}"
    checked = site.paatra("check", "--deploy", "--fail-level=WARNING")
    assert checked.returncode == 0, checked.stderr

    server, api = site.serve("--no-workers")
    plain = Caller(server.url, Host=NAME)
    assert plain.get("/login/").headers["Location"] == f"https://{NAME}/login/"
    assert plain.get("/healthz").status == 200

    with nginx_before(server.url, tmp_path) as visitor:
        page = visitor.get("/login/")
        assert "Secure" in page.headers["Set-Cookie"]
        assert "max-age" in page.headers["Strict-Transport-Security"]
        secret = SimpleCookie(page.headers["Set-Cookie"])["csrftoken"].value
        headers = {
            "Origin": f"https://{NAME}",
            "Cookie": f"csrftoken={secret}",
            "X-CSRFToken": secret,
            "X-Forwarded-For": "192.0.2.7",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        assert visitor.send("POST", "/login/", "username=a&password=b", **headers).status == 200
        assert site.sql("SELECT ip_address FROM axes_accessattempt") == [("127.0.0.7",)]

        visitor.headers |= api.headers
        invitation = visitor.post("projects/1/invitations/", role="annotator")
        assert f'"https://{NAME}/join/' in invitation.text
        beyond_nginxs_default = "कहानी" + " " * 2**21
        assert visitor.add_text(1, beyond_nginxs_default).status == 201
