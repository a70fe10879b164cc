import http.client
import re
import shutil
import socket
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

from brawlboard.server.scheduler import Lane
from tests.brawlboard.installations import (
    Installation,
    free_port,
    is_listening,
    new_visitor,
    wait_until,
)
from tests.sweeps import slow

ACCOUNT = {"username": "ada", "password1": "a long tavern song", "password2": "a long tavern song"}
NGINX_SITE = Path(__file__).resolve().parents[2] / "deploy" / "nginx.conf"


def submit(visitor, url, fields, **options):
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)', visitor.get(url, **options).text)[1]
    fields = fields | {"csrfmiddlewaretoken": token}
    return visitor.post(url, fields, headers={"Referer": url}, allow_redirects=False, **options)


def test_a_server_is_set_up_through_its_link_and_comes_back_after_a_kill(installation):
    visitor = new_visitor()
    with installation.serving("--workers", 2) as server:
        link = server.setup_path
        assert submit(visitor, server.url + link, ACCOUNT).status_code == 302
        assert visitor.get(server.url + link).status_code == 404
        assert not any(cookie.secure for cookie in visitor.cookies)
        assert visitor.get(f"{server.url}/static/css/base.css").status_code == 200
        assert (
            server.log.read_text("utf-8").count(link) == 1
        )  # Printed, but not logged with the 404.

        server.process.kill()
        wait_until(lambda: not is_listening(server.port))

    with installation.serving(port=server.port) as server:
        assert visitor.get(f"{server.url}/server/", allow_redirects=False).status_code == 200
        assert "/setup/" not in server.log.read_text("utf-8")


@slow
def test_a_sender_hears_why_a_large_body_was_refused(installation):
    with installation.serving() as server:
        for body in [b"x" * 15_000_000] * 10 + [None]:  # Most send it all first, and one none.
            sender = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
            sender.request("POST", "/accounts/login/", body, {"Content-Length": "15000000"})
            answer = sender.getresponse()
            assert answer.status == 413
            assert b"limit of 1 MB" in answer.read()
            sender.close()


@slow
def test_phones_that_stall_in_mid_request_hold_nobody_up(installation):
    half = b"POST /accounts/login/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 10\r\n"
    half += b"Cookie: csrftoken=" + b"a" * 32 + b"\r\n"
    half += b"Content-Type: application/x-www-form-urlencoded\r\n\r\nuser"
    with installation.serving() as server, ExitStack() as phones:
        new_visitor().get(f"{server.url}/healthz")  # The port opens before the worker has started.
        for _ in range(4 * Lane.WRITES.threads):
            phones.enter_context(socket.create_connection(("127.0.0.1", server.port))).sendall(half)

        assert new_visitor().get(f"{server.url}/healthz", timeout=20).status_code == 200


def test_a_port_in_use_is_refused(blank):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"Port {port} is in use" in blank.refusal("serve", "--port", port)


def test_servers_on_one_postgresql_share_sign_ins_with_no_files(on_postgresql, tmp_path):
    other = Installation(tmp_path / "other", on_postgresql.variables)
    visitor = new_visitor()
    with other.serving() as first, on_postgresql.serving() as second:
        assert submit(visitor, first.url + second.setup_path, ACCOUNT).status_code == 302
        assert visitor.get(f"{second.url}/server/", allow_redirects=False).status_code == 200
    assert {file.name for file in on_postgresql.folder.glob("*")} <= {"backups"}


def test_the_deployment_checks_pass_behind_https(blank):
    blank.variables["BRAWLBOARD_URL"] = "https://brawl.example.org"

    assert "no issues" in blank.run("check", "--deploy", "--fail-level", "WARNING")


@pytest.fixture
def nginx(tmp_path, unavailable):
    """Starts nginx with the site file that we ship, moved to loopback and a scratch folder."""
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not program or not shutil.which("openssl"):
        unavailable("The proxy test needs nginx and openssl.")
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    request += " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    subprocess.run(["openssl", *request.split()], cwd=tmp_path, check=True, capture_output=True)

    https, upstream, site = free_port(), free_port(), NGINX_SITE.read_text("utf-8")
    for shipped, here in {
        "127.0.0.1:8000": f"127.0.0.1:{upstream}",
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{https}",
        "/etc/letsencrypt/live/brawl.example.org": str(tmp_path),
        "/var/log/nginx": str(tmp_path),
    }.items():
        site = site.replace(shipped, here)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ {scratch}\n{site} }}"
    )
    with subprocess.Popen([program, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as process:
        wait_until(lambda: is_listening(https) or process.poll() is not None)
        yield f"https://127.0.0.1:{https}", upstream
        process.terminate()


def test_the_shipped_nginx_site_serves_https_and_logs_no_links(installation, nginx, tmp_path):
    url, upstream = nginx
    installation.variables["BRAWLBOARD_URL"] = url
    visitor = new_visitor()
    visitor.verify = str(tmp_path / "fullchain.pem")

    with installation.serving(port=upstream) as server:
        assert submit(visitor, url + server.setup_path, ACCOUNT).status_code == 302
        page = visitor.get(f"{url}/server/", allow_redirects=False)

    assert page.status_code == 200
    assert "Strict-Transport-Security" in page.headers
    assert {c.name for c in visitor.cookies if c.secure} >= {"sessionid", "csrftoken"}
    logged = (tmp_path / "brawlboard.log").read_text("utf-8")
    assert "POST /setup/[hidden] 302" in logged
    assert server.setup_path not in logged


@slow
def test_the_shipped_nginx_site_passes_on_a_large_event_or_series(nginx, tmp_path):
    url, _upstream = nginx
    visitor = new_visitor()
    visitor.verify = str(tmp_path / "fullchain.pem")

    for path in ("/desk/restore/", "/desk/restore-series/"):
        # No server stands behind it, so what nginx lets through is a bad gateway.
        assert visitor.post(url + path, data=bytes(50_000_000)).status_code == 502
