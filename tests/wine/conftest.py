"""The last commit's Windows build, under Wine on a private desktop. packaging/wine.py runs these tests."""

import shutil
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.desktop import desk
from tests.shipping.scripts import load

ROOT = Path(__file__).parents[2]
setup = load("wine_setup")


class Wine:
    """Its commands start in `folder`, which holds the clone as "clone"."""

    folder = setup.HOME

    def __init__(self, desktop):
        self.desktop = desktop

    def command(self, *words):
        return setup.inside(words, {"DISPLAY": self.desktop.env["DISPLAY"], "CI": "true"})

    def run(self, *words, timeout=600):
        """What it printed. That goes to a file, since Wine's helpers may outlive it and hold a pipe open."""
        with tempfile.TemporaryFile() as output:
            # A Windows program can't be handed a Linux file that lies outside its root, so cat passes it on.
            piped = ("bash", "-c", '"$@" 2>&1 | cat; exit ${PIPESTATUS[0]}', "-", "wine", *words)
            status = subprocess.call(
                self.command(*piped), stdin=subprocess.DEVNULL, stdout=output, stderr=output, timeout=timeout
            )
            output.seek(0)
            text = output.read().decode(errors="replace").replace("\r\n", "\n")
        assert status == 0, text
        return text

    @contextmanager
    def window(self, *words):
        """Yields the X11 window of the program, which must then quit cleanly."""
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        with subprocess.Popen(self.command("wine", *words), **quiet) as process:
            try:
                window = self.find_window(" · vptracker")
                yield window
                self.desktop.xdotool("windowactivate", "--sync", window, "key", "ctrl+q")
                assert process.wait(60) == 0
            finally:
                process.kill()

    def find_window(self, title):
        def found():
            with suppress(subprocess.CalledProcessError):  # There is none yet, or one went in mid-search.
                return self.desktop.xdotool("search", "--onlyvisible", "--name", title).split()[0]
            return None

        window = desk.wait(found, 120)
        assert window, f"no window is called {title}"
        return window


@pytest.fixture(scope="package")
def wine():
    with desk.desktop("1440x900", accessible=False) as desktop:
        setup.prepare(desktop.env["DISPLAY"])
        wine = Wine(desktop)
        for old in (wine.folder / "clone", wine.folder / "scratch"):
            shutil.rmtree(old, ignore_errors=True)
        (wine.folder / "scratch").mkdir()
        subprocess.run(["git", "clone", "--quiet", ROOT, wine.folder / "clone"], check=True)
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        try:
            # Started here, Wine's helpers hold none of the tests' pipes.
            subprocess.run(
                wine.command("sh", "-c", "wineserver --persistent; wine wineboot"), check=True, **quiet
            )
            assert "vptracker" in wine.run(setup.PYTHON, "clone/packaging/start.py", "--version")
            yield wine
        finally:
            subprocess.run(wine.command("wineserver", "--kill"), check=False, **quiet)  # This prefix's only.
