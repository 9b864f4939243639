"""How the actions are grouped into menus."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from vptracker.text.translation import _
from vptracker.ui.actions import Actions
from vptracker.ui.style.style_sheet import apply_style_sheet
from vptracker.ui.widgets.panel import styling_around


class Submenu(NamedTuple):
    label: str
    items: Sequence["QAction | Submenu | None"]
    """None is a separator."""


def build_menu(window: QWidget, actions: Actions) -> QMenu:
    """The menu under the bar's button. What players need most is at its top level."""
    menu = QMenu(window)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.setAccessibleIdentifier("main-menu")
    menu.setAccessibleName(actions.menu.text())
    apply_style_sheet(menu, styling_around(window))
    starting = [
        actions.new_match,
        actions.house_rules,
        actions.edit_match,
        actions.end_match,
        actions.rematch,
        actions.change_sides,
        actions.past_matches,
    ]
    match = Submenu(
        _("Match"), [actions.pause, actions.adjust, actions.summary, None, actions.open, actions.save_copy]
    )
    _fill(menu, [*starting, None, actions.phones, match, *_shared_menus(actions), None, actions.quit])
    return menu


def fill_menu_bar(bar: QMenuBar, actions: Actions) -> None:
    """For macOS, where every program has one. The actions' roles move About and Quit to their usual menu."""
    starting = [
        actions.new_match,
        actions.house_rules,
        actions.rematch,
        actions.change_sides,
        actions.past_matches,
    ]
    files = [*starting, None, actions.open, actions.save_copy, None, actions.quit]
    playing = [actions.undo, actions.redo, None, actions.edit_match, actions.pause, actions.adjust]
    this_match = [
        *playing,
        None,
        actions.log,
        actions.display,
        actions.phones,
        actions.summary,
        actions.end_match,
    ]
    bar.clear()
    for old in bar.findChildren(QMenu):
        old.deleteLater()
    _fill(bar, [Submenu(_("Files"), files), Submenu(_("This match"), this_match), *_shared_menus(actions)])


def _shared_menus(actions: Actions) -> list[Submenu]:
    screen = [actions.face_to_face, actions.sides_swapped, actions.display_window, actions.full_screen]
    languages = Submenu(_("Language"), list(actions.languages.values()))
    themes = Submenu(_("Theme"), list(actions.themes.values()))
    return [
        Submenu(_("Screen"), screen),
        Submenu(_("Settings"), [languages, themes, actions.animations, actions.keep_screen_on]),
        Submenu(_("Help"), [actions.reference, actions.keys, actions.about]),
    ]


def _fill(menu: QMenu | QMenuBar, items: Sequence[QAction | Submenu | None]) -> None:
    for item in items:
        if item is None:
            menu.addSeparator()
        elif isinstance(item, Submenu):
            _fill(menu.addMenu(item.label), item.items)
        else:
            menu.addAction(item)
