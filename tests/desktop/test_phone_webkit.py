"""A smoke test in WebKit, the engine of every iPhone's browser."""

import json
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection

import pytest

from tests.desktop import desk
from tests.game import Game


@contextmanager
def webkit(desktop, home):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def ask(path, method="POST", **body):
        connection = HTTPConnection("127.0.0.1", port, timeout=60)
        connection.request(method, path, json.dumps(body) if method == "POST" else None)
        with connection.getresponse() as response:
            answer = json.load(response)["value"]
        assert response.status == 200, answer
        return answer

    def is_up():
        with suppress(OSError):
            return ask("/status", "GET")

    env = desktop.env | {"HOME": str(home), "NO_AT_BRIDGE": "1", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    command = ["WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
    with subprocess.Popen(command, env=env, stderr=subprocess.DEVNULL) as driver:
        try:
            assert desk.wait(is_up)
            wanted = {"timeouts": {"implicit": 20_000}, "proxy": {"proxyType": "direct"}}
            session = "/session/" + ask("/session", capabilities={"alwaysMatch": wanted})["sessionId"]
            try:
                yield lambda path, method="POST", **body: ask(f"{session}/{path}", method, **body)
            finally:
                ask(session, "DELETE")
        finally:
            driver.terminate()


def test_a_tap_and_a_drag(table, desktop, tmp_path_factory):
    if reason := desk.why_unavailable("WebKitWebDriver"):
        pytest.skip(reason)
    table.begin(Game(11))
    with webkit(desktop, tmp_path_factory.mktemp("home")) as ask:

        def over(identifier):
            found = ask("element", using="css selector", value=f'[data-id="{identifier}"]')
            return {"type": "pointerMove", "origin": found, "x": 0, "y": 0}

        ask("url", url=table.links["a"])
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))

        def act(*steps):
            ask("actions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

        # On a busy machine the driver may miss its target. The cap would refuse a second skill.
        for _attempt in range(4):
            with suppress(AssertionError):
                act(over("a.2.name"), down, up)
                time.sleep(1)
                act(over("a.token.1"), down, over("a.message"), over("a.2.skill-primary"), up)
            ask("actions", "DELETE")
            time.sleep(1)
            if table.laptop.totals() == [9, 11]:
                break
        table.laptop.expect(9, 11)
        act(over("a.plus"), down, up)
        table.laptop.expect(10, 11)
        shown = "return document.querySelector('[data-id=\"a.total\"]').getAttribute('aria-label')"
        assert desk.wait(lambda: ask("execute/sync", script=shown, args=[]) == "Union: 10 points")
