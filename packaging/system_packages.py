"""Installs missing system packages on Debian, Ubuntu and their kin; elsewhere, says what is missing.

Run by itself, it installs all that the tests and the builds need.
"""

import os
import platform
import shutil
import sys
from collections.abc import Sequence

import system_needs
from console import Stop, say, stopping_plainly, succeeds
from system_needs import Need


def provide(needs: Sequence[Need]) -> None:
    if sys.platform == "linux" and _is_debian():
        install(needs, as_root=os.geteuid() == 0)
    else:
        raise Stop(
            f"this system lacks {', '.join(need.what for need in needs)}. "
            "Install what provides them with its package manager, then run this command again."
        )


def install(needs: Sequence[Need], as_root: bool) -> None:
    packages = list(dict.fromkeys(need.debian_package for need in needs))
    update = ["apt-get", "update"]
    fetch = ["apt-get", "install", "--yes", "--no-install-recommends", *packages]
    say(f"These system packages are missing: {' '.join(packages)}")

    sudo = ["sudo"] if not as_root and shutil.which("sudo") else []
    by_hand = " && ".join(" ".join([*sudo, *command]) for command in (update, fetch))
    advice = f"install them{'' if sudo else ' as root'}, then run this command again:\n    {by_hand}"
    if not as_root and not (sudo and _consents()):
        raise Stop(advice)
    # One dead source fails the update, while the packages may well come from another.
    succeeds(*sudo, *update, "-qq")
    if not succeeds(*sudo, "env", "DEBIAN_FRONTEND=noninteractive", *fetch, "-qq"):
        raise Stop(f"apt-get failed. Mend what it reports above and {advice}")


def _consents() -> bool:
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    print("Install them now with sudo? [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes", "д", "да")


def _is_debian() -> bool:
    try:
        release = platform.freedesktop_os_release()
    except OSError:
        return False
    family = f"{release['ID']} {release.get('ID_LIKE', '')}".split()
    return bool({"debian", "ubuntu"}.intersection(family) and shutil.which("apt-get"))


if __name__ == "__main__":
    with stopping_plainly():
        if missing := system_needs.for_venv() + system_needs.for_tests() + system_needs.for_freezing():
            provide(missing)
