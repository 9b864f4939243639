"""The catalogue is parsed once, and later starts read a compiled copy. These run a copy of the package."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import vptracker
from tests.processes import cache_in, environment
from vptracker.bundled import resource

SCRIPT = """
import sys
from vptracker.text.translation import _, use_language
use_language("ru")
print(_("Union"), "parsed" if "polib" in sys.modules else "copied")
"""


@pytest.fixture
def resources(tmp_path):
    only_code = shutil.ignore_patterns("__pycache__", "ui", "resources")
    shutil.copytree(Path(vptracker.__file__).parent, tmp_path / "vptracker", ignore=only_code)
    (tmp_path / "resources").mkdir()
    shutil.copy(resource("ru.po"), tmp_path / "resources")
    return tmp_path / "resources"


def start(resources):
    command = [sys.executable, "-c", SCRIPT]
    env = environment(**cache_in(resources.parent / "cache"), PYTHONDONTWRITEBYTECODE=1)
    return subprocess.check_output(command, cwd=resources.parent, env=env, encoding="utf-8").strip()


def copies(resources):
    return [path for path in (resources.parent / "cache").rglob("*") if path.is_file()]


def test_nothing_is_written_into_the_package(resources):
    before = set(resources.parent.rglob("*"))
    start(resources)
    added = set(resources.parent.rglob("*")) - before
    assert {path.relative_to(resources.parent).parts[0] for path in added} == {"cache"}


def test_it_is_parsed_again_only_when_it_changes(resources):
    assert [start(resources), start(resources)] == ["Союз parsed", "Союз copied"]
    source = resources / "ru.po"
    source.write_bytes(source.read_bytes().replace('"Союз"'.encode(), '"Уния"'.encode()))
    assert [start(resources), start(resources)] == ["Уния parsed", "Уния copied"]
    assert [path.suffix for path in copies(resources)] == [".mo"]


@pytest.mark.parametrize("kept", [0, 10, 5000])
def test_a_copy_that_was_cut_short_is_made_again(resources, kept):
    start(resources)
    (copy,) = copies(resources)
    written = copy.stat().st_mtime_ns
    copy.write_bytes(copy.read_bytes()[:kept])
    os.utime(copy, ns=(written, written))
    assert [start(resources), start(resources)] == ["Союз parsed", "Союз copied"]


def test_where_no_copy_can_be_kept_it_is_parsed_each_time(resources):
    (resources.parent / "cache").write_text("in the way")
    assert [start(resources), start(resources)] == ["Союз parsed"] * 2
