"""What docs/api.md promises to scripts."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import Signal

import vptracker
from tests.processes import environment
from vptracker.model import Tracker
from vptracker.scorekeeper import requests

PAGE = (Path(__file__).parents[1] / "docs" / "api.md").read_text(encoding="utf-8")


def python(script, folder):
    command = [sys.executable, "-c", script]
    return subprocess.check_output(command, cwd=folder, env=environment(), encoding="utf-8")


@pytest.mark.parametrize(("example", "loads_qt"), [(0, False), (1, False), (2, True)])
def test_the_manuals_examples_print_what_they_say(tmp_path, example, loads_qt):
    script, printed = re.findall(r"```\w+\n(.*?)```", PAGE, re.DOTALL)[2 * example :][:2]
    script += "import sys\nfrom vptracker import *\nprint('PySide6' in sys.modules)"
    assert python(script, tmp_path) == printed + f"{loads_qt}\n"


def test_importing_the_package_imports_none_of_its_modules(tmp_path):
    script = "import sys, vptracker\nprint(*[name for name in sys.modules if 'vptracker.' in name])"
    assert python(script, tmp_path).strip() == ""


def test_a_type_checker_sees_the_names_that_a_script_gets():
    tree = ast.parse(Path(vptracker.__file__).read_bytes())
    (checked,) = (node.body for node in tree.body if isinstance(node, ast.If))
    seen = {}
    exec(compile(ast.Module(checked, []), "the imports under TYPE_CHECKING", "exec"), {}, seen)
    assert seen == {name: getattr(vptracker, name) for name in vptracker.__all__}
    assert set(seen) <= set(dir(vptracker))
    assert not hasattr(vptracker, "Mach")


def first_cells(heading):
    rows = PAGE.split(f"\n| {heading} |")[1].split("\n\n")[0].splitlines()[2:]
    return [each for row in rows for each in re.findall(r"`(.+?)`", row.split("|")[1])]


def test_the_promised_requests_take_the_arguments_shown():
    shown = dict(re.fullmatch(r"(\w+)\((.*)\)", each).groups() for each in first_cells("Request"))
    assert len(shown) > 20
    for name, arguments in shown.items():
        assert ", ".join(getattr(requests, name).__struct_fields__).startswith(arguments), name


def test_the_promised_signals_are_all_that_a_tracker_has():
    signals = {name for name, value in vars(Tracker).items() if isinstance(value, Signal)}
    assert {each.partition("(")[0] for each in first_cells("Signal")} == signals


def test_the_names_in_the_prose(tmp_path):
    rules = vptracker.house_rules.command_points()
    (tmp_path / "ours.toml").write_text("starting_points = 5")
    assert vptracker.house_rules.load(tmp_path / "ours.toml").starting_points == 5
    match = vptracker.Match.begin(vptracker.ready_setup(rules), rules).perform(
        vptracker.commands.NextTurn(), seconds=5
    )
    assert (match.state.tally(vptracker.Side.A), match.go_to(0).state.turn.number, match.identity) == (
        0,
        1,
        "",
    )
    assert vptracker.mending.remove(match, 0, let_stand=True).state.turn.number == 1
    assert vptracker.mending.insert(match, 0, vptracker.commands.NextTurn()).state.turn.number == 3
    assert vptracker.mending.catch_up_turn(match).code is vptracker.Code.NOT_APPLICABLE
    with pytest.raises(vptracker.FileProblem):
        vptracker.match_file.load(tmp_path / "gone.json")
