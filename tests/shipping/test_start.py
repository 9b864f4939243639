"""start.py in a toy checkout, with a real environment and the real pip."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.shipping import toy_backend
from tests.shipping.scripts import PACKAGING, load

launcher = load("launcher")

ECHO = """import json, os, sys
print(json.dumps({{"is": "{name}", "in": os.getcwd(), "given": sys.argv[1:]}}))
sys.exit(7 if "fail" in sys.argv else 0)
"""
PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "toy_backend"\nbackend-path = ["."]\n'
# What this machine has installed is not at issue here, and must not be changed.
NO_NEEDS = "def for_window(): return []\nfor_tests = for_venv = for_window\nNeed = object\n"


class Checkout:
    def __init__(self, folder):
        self.root, self.wheels = folder / "Мои игры", folder / "wheels"
        shutil.copytree(PACKAGING, self.root / "packaging", ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(toy_backend.__file__, self.root)
        self.write("packaging/system_needs.py", NO_NEEDS)
        self.write("packaging/constraints.txt", "pytest==1\n")
        self.write("pyproject.toml", PYPROJECT)
        self.write("vptracker/__init__.py", "")
        self.write("vptracker/__main__.py", ECHO.format(name="vptracker"))
        self.wheels.mkdir()
        for version in (1, 2, 3):
            toy_backend.wheel(
                self.wheels, "pytest", version, {"pytest.py": ECHO.format(name=f"pytest {version}")}
            )

    def write(self, name, text):
        (self.root / name).parent.mkdir(exist_ok=True)
        (self.root / name).write_text(text, "utf-8")

    def launch(self, *arguments, cwd=None, **env):
        offline = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": self.wheels.as_uri(), "PIP_CONFIG_FILE": os.devnull}
        return subprocess.Popen(
            [sys.executable, self.root / "packaging" / "start.py", *arguments],
            cwd=cwd or self.wheels,
            env=os.environ | offline | env,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            errors="replace",
        )

    def start(self, *arguments, **options):
        return self.finish(self.launch(*arguments, **options))

    def finish(self, process):
        """What the program echoed, which must be all of stdout."""
        output, self.said = process.communicate()
        self.status = process.returncode
        return json.loads(output) if output else None


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """Shared, since an environment takes seconds to make. Each test leaves it able to start."""
    checkout = Checkout(tmp_path_factory.mktemp("start"))
    assert checkout.start("show"), checkout.said
    return checkout


def test_a_later_start_is_silent_and_passes_everything_on(checkout, tmp_path):
    arguments = ["show", "--json", "Моя партия.json", "", 'a "b" $c', "fail"]
    echoed = checkout.start(*arguments, cwd=tmp_path)
    assert echoed == {"is": "vptracker", "in": str(tmp_path), "given": arguments}
    assert (checkout.status, checkout.said) == (7, "")


def test_a_namesake_in_the_working_folder_is_not_started(checkout, tmp_path):
    (tmp_path / "vptracker.py").write_text("print('{}')")
    assert checkout.start(cwd=tmp_path)["is"] == "vptracker"


def test_a_cyrillic_checkout_starts_where_the_locale_has_no_cyrillic(checkout):
    assert checkout.start(LC_ALL="C"), checkout.said
    assert checkout.said == ""


def test_test_tools_come_only_when_asked_for_and_follow_the_pins(checkout):
    assert not list(checkout.root.glob("*venv/**/site-packages/pytest.py"))
    echoed = checkout.start("test", "-k", "fail")
    assert echoed == {"is": "pytest 1", "in": str(checkout.root), "given": ["-k", "fail"]}
    assert checkout.status == 7
    for arguments in (["test"], []):
        assert checkout.start(*arguments)
        assert checkout.said == ""

    checkout.write("packaging/constraints.txt", "pytest==2\n")
    assert checkout.start("test")["is"] == "pytest 2"
    assert "Making" not in checkout.said


def test_a_failed_install_is_reported_and_then_repaired(checkout):
    checkout.start("test")
    checkout.write("pyproject.toml", PYPROJECT + "# changed\n")
    checkout.write("fail", "")
    assert checkout.start() is None
    assert checkout.status == 1
    assert checkout.said.splitlines()[-1].startswith("vptracker: pip could not install")

    (checkout.root / "fail").unlink()
    next(checkout.root.glob("*venv/**/site-packages/pytest.py")).unlink()  # As if pip had been cut short.
    assert checkout.start("test"), checkout.said


def test_an_environment_that_cannot_import_the_program_is_repaired(checkout):
    (link,) = checkout.root.glob("*venv/[Ll]ib/**/site-packages/*vptracker.pth")
    link.unlink()
    assert checkout.start()["is"] == "vptracker"
    assert "Installing" in checkout.said


@pytest.mark.skipif(sys.platform == "win32", reason="its environments have no links")
def test_an_environment_whose_links_were_flattened_is_made_anew(checkout):
    (python,) = checkout.root.glob("*venv/bin/python")
    python.unlink()
    python.write_text(sys.executable)
    assert checkout.start()["is"] == "vptracker"
    assert "Making" in checkout.said


def test_where_installing_does_not_help_it_says_what_to_do(checkout):
    (link,) = checkout.root.glob("*venv/[Ll]ib/**/site-packages/*vptracker.pth")
    spoiler = link.with_name("zz.pth")
    spoiler.write_text("import sys; sys.modules['vptracker'] = None\n")
    assert checkout.start() is None
    assert checkout.status == 1
    assert "Delete that folder" in checkout.said.splitlines()[-1]
    spoiler.unlink()
    assert checkout.start()["is"] == "vptracker"


def test_a_moved_checkout_gets_a_new_environment(checkout):
    checkout.root = checkout.root.rename(checkout.root.with_name("Другие игры"))
    assert checkout.start()["is"] == "vptracker"
    assert "Making" in checkout.said


def test_a_half_made_environment_is_made_anew_and_only_once(tmp_path):
    checkout = Checkout(tmp_path)
    subprocess.run(
        [sys.executable, "-m", "venv", "--without-pip", checkout.root / load("environment").VENV.name],
        check=True,
    )
    at_once = [checkout.launch() for _ in range(1 if sys.platform == "win32" else 2)]
    said = ""
    for process in at_once:
        assert checkout.finish(process), checkout.said
        said += checkout.said
    assert (said.count("Making"), said.count("Installing")) == (1, 1)


def test_an_old_python_is_told_so():
    pretend = (
        "import runpy, sys; sys.version_info = (3, 10, 9); runpy.run_path(sys.argv[1], None, '__main__')"
    )
    done = subprocess.run([sys.executable, "-c", pretend, PACKAGING / "start.py"], capture_output=True)
    assert done.returncode == 1
    assert done.stderr.startswith(b"vptracker needs Python 3.11 or later")


@pytest.mark.parametrize(
    "line", ["", "--new --mode story", "open show", "--data-dir show", "--new --rules rules", "--lang=ru"]
)
def test_these_need_the_window_libraries(line):
    assert launcher.opens_window(line.split())


@pytest.mark.parametrize(
    "line", ["show --json", "--data-dir open export", "--lang=ru rules", "--version", "-h", "open --help"]
)
def test_these_do_not(line):
    assert not launcher.opens_window(line.split())
