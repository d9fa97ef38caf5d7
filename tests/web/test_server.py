import http.client
import json
import socket

import pytest

from tests.support.web import call_text, serving
from xlfuncs.web.server import Server

CALL = call_text("fill", "values", {"a.csv": "Player,Chips\nA,6\nB,4\n"}, {"payouts": "70/20"})
JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def server():
    with serving(Server(0)) as running:
        yield running


def send(server, method, path, body=None, **headers):
    connection = http.client.HTTPConnection(*server.server_address)
    connection.request(method, path, body, headers)
    with connection.getresponse() as response:
        return response.status, response.read()


def test_it_listens_on_the_loopback_address_alone(server):
    assert server.socket.getsockname()[0] == "127.0.0.1"


@pytest.mark.parametrize("name", ["127.0.0.1", "localhost"])
def test_its_own_page_is_answered_with_progress_and_then_a_reply(server, name):
    host = f"{name}:{server.server_port}"
    status, body = send(server, "POST", "/call", CALL, Host=host, Origin=f"http://{host}", **JSON)
    *progress, last = map(json.loads, body.splitlines())
    assert status == 200 and progress and "50.00" in last["reply"]["html"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "poker.example"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://poker.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"},
    ],
    ids=str,
)
def test_other_names_and_other_origins_are_refused(server, headers):
    assert send(server, "GET", "/", **headers)[0] == 403
    assert send(server, "POST", "/call", **JSON, **headers)[0] == 403


def test_a_link_from_another_site_opens_the_page(server):
    headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert send(server, "GET", "/", **headers)[0] == 200


@pytest.mark.parametrize("path", ["/server.py", "/../pyproject.toml", "/static/app.js", "/call"])
def test_only_the_page_s_own_files_are_served(server, path):
    assert send(server, "GET", path)[0] == 404


@pytest.mark.parametrize(
    ("body", "headers", "status"),
    [
        (None, {"Content-Type": "text/plain"}, 415),
        (None, JSON | {"Content-Length": "999999999"}, 413),
        (None, JSON | {"Content-Length": "-1"}, 413),
        ("not JSON", JSON, 400),
        ("[]", JSON, 400),
        (CALL.replace('"values"', '"other"'), JSON, 400),
    ],
)
def test_what_the_page_would_not_send_is_refused(server, body, headers, status):
    assert send(server, "POST", "/call", body, **headers)[0] == status


def test_the_command_prints_its_address_and_opens_no_browser_if_told(run, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr(Server, "serve_forever", lambda _self: None)
    result = run("web", "--port", "0", "--no-browser")
    assert (result.code, opened) == (0, []) and "http://127.0.0.1:" in result.out


def test_a_port_that_is_in_use_gets_one_line(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("web", "--port", taken.getsockname()[1], "--no-browser")
    assert result.code == 2 and "it is in use; give another" in result.err
