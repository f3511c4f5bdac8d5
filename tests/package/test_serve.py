import os
import re
import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from support.installed import attempt, serving

TABLE = "floor area,price\n1,3\n2,5\n3,8\n4,9\n5,12\n"
QUIETLY = ["--no-open", "--port", "0"]


def get(address, path, **headers):
    connection = HTTPConnection(urlsplit(address).netloc)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    return response.status, response.headers, response.read().decode()


def test_serve_takes_the_next_port_and_lets_assets_be_cached(project):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with serving(project, "--no-open", "--port", str(port)) as address:
            assert urlsplit(address).hostname == "127.0.0.1"
            assert urlsplit(address).port > port
            script = re.search(r'"\.(/assets/.*?)"', get(address, "/fitscope.js")[2])[1]
            assert "immutable" in get(address, script)[1]["Cache-Control"]


def test_work_stored_at_another_port_is_one_click_away(project, tmp_path, page):
    (tmp_path / "houses.csv").write_text(TABLE)
    with serving(project, tmp_path / "houses.csv", *QUIETLY) as first:
        page.goto(first)
        expect(page.locator("main")).to_contain_text("Stored in this browser")
        expect(page.locator("main")).not_to_contain_text("also holds work")
        with serving(project, "--no-open", "--port", str(urlsplit(first).port)) as second:
            page.goto(f"{second}studio.html")
            page.get_by_role("link", name=urlsplit(first).netloc).click()
            expect(page.get_by_role("heading", name="houses.csv")).to_be_visible()


def test_serve_opens_the_studio_on_a_file_with_an_awkward_name(project, tmp_path, page):
    file = tmp_path / "50% #1 & café?.csv"
    file.write_text(TABLE)
    with socket.create_server(("127.0.0.1", 0)) as desktop:
        # A stand-in for the desktop's browser, which passes on the address that it was given.
        for name in ["xdg-open", "open"]:
            (tmp_path / name).write_text(
                f'#!/bin/bash\nprintf %s "$1" > /dev/tcp/127.0.0.1/{desktop.getsockname()[1]}'
            )
            (tmp_path / name).chmod(0o755)
        desktop.settimeout(60)
        search_path = f"{tmp_path}:{os.environ['PATH']}"
        with serving(project, file, "--port", "0", PATH=search_path) as address:
            assert desktop.accept()[0].makefile().read() == address
            page.goto(address)
            expect(page.locator("main")).to_contain_text(file.name)
            expect(page.locator("main")).to_contain_text("floor area")


def test_serve_shows_that_file_alone_and_only_to_its_own_pages(project, tmp_path):
    for name in ["houses.csv", "salaries.csv"]:
        (tmp_path / name).write_text(TABLE)
    with serving(project, tmp_path / "houses.csv", *QUIETLY) as address:
        status, headers, body = get(address, "/houses.csv")
        assert (status, body) == (200, TABLE)
        assert "Access-Control-Allow-Origin" not in headers
        assert headers["Cross-Origin-Resource-Policy"] == "same-origin"
        beside = ["/salaries.csv", "/houses.csv/../salaries.csv", f"{tmp_path}/salaries.csv"]
        for path in [*beside, "/../package.json", "/%2e%2e/package.json", "/%", "/%00"]:
            assert get(address, path)[0] == 404, path
        for host, status in [("localhost", 200), ("blog.test", 403), ("localhost.blog.test", 403)]:
            assert get(address, "/houses.csv", Host=f"{host}:{urlsplit(address).port}")[0] == status
        (tmp_path / "houses.csv").unlink()
        assert get(address, "/houses.csv")[0] == 404


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["serve", "missing.csv"], 'no file "missing.csv"'),
        (["serve", "node_modules"], "is not a file"),
        (["serve", "my", "file.csv"], "one file"),
        (["serve", "--port", "http"], '--port is "http"'),
        (["serve", "--host"], "--host"),
        (["copy"], "needs one folder"),
        (["publish"], "fitscope copy DIR"),
    ],
)
def test_a_bad_command_line_gets_a_message(project, package, arguments, message):
    finished = attempt(project, package / "bin" / "fitscope.js", *arguments)
    assert finished.returncode == 1
    assert message in finished.stderr
    assert "node:" not in finished.stderr
