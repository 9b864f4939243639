"""What holds for the window's code as a whole."""

import json
from importlib import import_module
from pathlib import Path

import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QMenuBar

from vptracker.ui.menus import build_menu, fill_menu_bar

RELEASED = [
    pytest.param(module, names, id=f"{path.stem}-{module}")
    for path in sorted(Path(__file__).parents[1].glob("saves/*.ui-names.json"))
    for module, names in json.loads(path.read_bytes()).items()
]


@pytest.mark.parametrize(("module", "names"), RELEASED)
def test_every_released_module_and_name_still_imports(module, names):
    found = import_module(module)
    assert [name for name in names if not hasattr(found, name)] == []
    assert not hasattr(found, "never_existed")


def test_a_module_that_never_existed_does_not_import():
    with pytest.raises(ModuleNotFoundError):
        import_module("vptracker.ui.never_existed")


def actions_in(menu):
    return {
        action
        for each in (menu, *menu.findChildren(QMenu))
        for action in each.actions()
        if action.objectName()
    }


def test_every_action_is_in_the_bar_or_in_both_kinds_of_menu(sit_down):
    players = sit_down()
    window, bar = players.window, QMenuBar()
    on_the_bar = {action for action in window.actions() if players.find(action.objectName())}
    menu = build_menu(window, window.action_set)
    fill_menu_bar(bar, window.action_set)
    assert actions_in(menu) | on_the_bar == actions_in(bar) | on_the_bar == set(window.actions())
    assert sum(action.isVisible() and not action.isSeparator() for action in menu.actions()) <= 12
    roles = {action.objectName(): action.menuRole() for action in actions_in(bar)}
    assert (roles["quit"], roles["about"]) == (QAction.MenuRole.QuitRole, QAction.MenuRole.AboutRole)


def test_no_two_actions_share_a_key(sit_down):
    keys = [key.toString() for action in sit_down().window.actions() for key in action.shortcuts()]
    assert len(keys) == len(set(keys)) > 20
