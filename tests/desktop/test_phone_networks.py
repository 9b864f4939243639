import os
import subprocess
import sys

import pytest

from tests.desktop import desk


def test_real_adapters_in_a_namespace_of_their_own():
    if reason := desk.why_unavailable("chromium", "unshare", "ip"):
        pytest.skip(reason)
    if os.geteuid() != 0 and not os.environ.get("CI"):
        pytest.skip("a network namespace needs root")
    root = [] if os.geteuid() == 0 else ["sudo", "-n"]
    tests = [
        sys.executable,
        "-B",
        "-m",
        "pytest",
        "-q",
        "-p",
        "no:cacheprovider",
        "tests/desktop/own_networks.py",
    ]
    run = subprocess.run(
        [*root, "unshare", "--net", *tests], capture_output=True, text=True, timeout=300, check=False
    )
    assert "1 passed" in run.stdout, run.stdout + run.stderr
