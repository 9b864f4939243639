"""Reaches the scripts in packaging/, which is no package."""

import importlib
import sys
from pathlib import Path

import pytest

PACKAGING = Path(__file__).parents[2] / "packaging"

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has this to set up")


def load(name):
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(PACKAGING)
        return importlib.import_module(name)


def shell_script(file, body):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f"#!/bin/sh\n{body}\n", "utf-8")
    file.chmod(0o755)
    return file
