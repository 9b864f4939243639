"""Builds the last commit in every form that ships, tries each, and leaves the builds in dist/.

All are made from a temporary clone, which is gone before any is tried.
"""

import argparse
import json
import os
import shutil
import stat
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path

import environment
import system_needs
from console import Stop, say, stopping_plainly
from environment import PYTHON, ROOT, executable
from standalone import FOLDER, PROGRAM

DIST = ROOT / "dist"
_PLAYED = ("the stand-alone folder", "the wheel")  # pip makes that same wheel of the other two.
_UNSET = ("PYTHONPATH", "PYTHONHOME")
_ENV = {name: value for name, value in os.environ.items() if name not in _UNSET} | environment.pinned()
_ENV["PYTHONIOENCODING"] = "utf-8"


def build(work: Path) -> dict[str, Path]:
    """Each form's name and its program."""
    clone, home = work / "clone", work / "Мои игры и программы"
    run("git", "clone", "--quiet", ROOT, clone)
    run(sys.executable, clone / "packaging" / "standalone.py")
    folder = shutil.copytree(clone / "dist" / FOLDER, home / "Счётчик очков" / FOLDER, symlinks=True)
    # After the other build, so that there is litter for the sdist to leave out.
    run(PYTHON, "-P", "-m", "build", "--quiet", "--outdir", work / "out", clone)
    (sdist,), (wheel,) = work.glob("out/*.tar.gz"), work.glob("out/*.whl")
    check_sdist(sdist, set(run("git", "ls-files", "-z", cwd=clone).split("\0")))

    programs = {"the stand-alone folder": Path(folder, PROGRAM)}
    sources = {"the wheel": wheel, "the sdist": sdist, "the git address": f"git+{clone.as_uri()}"}
    for name, source in sources.items():
        run(sys.executable, "-m", "venv", home / name)
        run(executable(home / name, "python"), "-m", "pip", "install", "--quiet", str(source))
        programs[name] = executable(home / name, "vptracker")

    shutil.copytree(work / "out", DIST, dirs_exist_ok=True)
    archive = DIST / f"{sdist.name.removesuffix('.tar.gz')}-{sys.platform}"
    shutil.make_archive(str(archive), "zip" if sys.platform == "win32" else "gztar", clone / "dist", FOLDER)
    for file in (clone / ".git" / "objects").rglob("*"):  # Windows won't delete a read-only file.
        file.chmod(stat.S_IRWXU)
    shutil.rmtree(clone)
    return programs


def check_sdist(sdist: Path, tracked: set[str]) -> None:
    with tarfile.open(sdist) as archive:
        held = {name.partition("/")[2] for name in archive.getnames()}
    if strays := held - tracked - {"PKG-INFO"}:
        raise Stop(f"the sdist holds files that are not the project's: {', '.join(sorted(strays))}")


def play_unseen(program: Path, folder: Path) -> None:
    """Open a match with no screen, and read it back with each headless command."""
    folder.mkdir()
    command = (program, "--data-dir", folder / "Мои партии")
    with subprocess.Popen(
        [*command, "--new"], cwd=folder, env=_ENV | {"QT_QPA_PLATFORM": "offscreen"}
    ) as window:
        try:
            deadline = time.monotonic() + 60
            while not any(folder.glob("*/matches/*.json")):
                if window.poll() is not None or time.monotonic() > deadline:
                    raise Stop(f"{program} did not open a match.")
                time.sleep(0.05)
            json.loads(run(*command, "show", "--json", cwd=folder))
            for form in ("csv", "html"):
                run(*command, "--lang", "ru", "export", "--format", form, "-o", f"log.{form}", cwd=folder)
            if "Рейх" not in (folder / "log.html").read_text("utf-8"):
                raise Stop(f"{program} has no Russian.")
            (folder / "rules.toml").write_text(run(*command, "--lang", "en", "rules", cwd=folder), "utf-8")
            for words in (("rules", "rules.toml"), ("rules", "command-points"), ("history", "--csv")):
                run(*command, *words, cwd=folder)
            if window.poll() is not None:
                raise Stop(f"the window of {program} did not stay open.")
        finally:
            window.kill()


def spend(program: Path) -> None:
    """Drag a token in the real window, and on a phone's page. Under CI the test may not be skipped."""
    test = ("-m", "pytest", "--quiet", "tests/desktop/test_smoke.py")
    print(run(PYTHON, *test, cwd=ROOT, env={"VPTRACKER": str(program), "CI": "true"}), flush=True)


def run(*command: str | Path, cwd: Path | None = None, env: Mapping[str, str] | None = None) -> str:
    done = subprocess.run(command, cwd=cwd, env={**_ENV, **(env or {})}, stdout=subprocess.PIPE)
    output = done.stdout.decode(errors="replace").replace("\r\n", "\n")
    if done.returncode:
        raise Stop(f"this failed: {' '.join(map(str, command))}\n{output}")
    return output


def main() -> None:
    environment.prepare(["build", "test", "browser"], system_needs.for_tests())
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as work:
        for name, program in build(Path(work)).items():
            say(f"Trying {name}.")
            play_unseen(program, Path(work, name))
            if sys.platform == "linux" and name in _PLAYED:
                spend(program)
    say(f"Every build works. They are in {DIST}")


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    with stopping_plainly():
        main()
