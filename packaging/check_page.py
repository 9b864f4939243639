"""Checks the phones' page with its type checker and linter. Only this needs Node.js."""

import argparse
import shutil

import system_needs
import system_packages
from console import Stop, stopping_plainly, succeeds
from environment import ROOT


def main() -> None:
    if missing := system_needs.programs({"npm": "npm"}):
        system_packages.provide(missing)
    if not (npm := shutil.which("npm")):
        raise Stop("this needs Node.js, with npm.")
    tools = ROOT / "packaging" / "page"
    if not (succeeds(npm, "install", "--silent", cwd=tools) and succeeds(npm, "run", "check", cwd=tools)):
        raise Stop("the page did not pass; the reason is above.")


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    with stopping_plainly():
        main()
