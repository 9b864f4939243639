"""Everything the menu and the window's own keys can do, in one table."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from vptracker.rules.commands import NextActivation, NextTurn
from vptracker.text.translation import LANGUAGES, N_, _
from vptracker.ui.theme import dress

if TYPE_CHECKING:
    from vptracker.ui.window import Window


class Action(NamedTuple):
    identifier: str
    label: str
    run: Callable[["Window"], object]
    keys: tuple[str, ...] = ()
    is_on: Callable[["Window"], bool] | None = None


class Submenu(NamedTuple):
    label: str
    actions: tuple[Action, ...]


def _switch(setting: str, label: str, *keys: str) -> Action:
    def is_on(window: "Window") -> bool:
        return bool(getattr(window.tracker.settings, setting))

    def flip(window: "Window") -> None:
        window.tracker.configure(**{setting: not is_on(window)})

    return Action(setting.replace("_", "-"), label, flip, keys, is_on)


def _one_of(setting: str, labels: dict[str, str]) -> tuple[Action, ...]:
    def option(value: str, label: str) -> Action:
        return Action(
            f"{setting}.{value}",
            label,
            lambda window: window.choose(setting, value),
            is_on=lambda window: window.chosen(setting) == value,
        )

    return tuple(option(value, label) for value, label in labels.items())


ON_THE_BAR = (
    Action("next-activation", N_("Next activation"), lambda w: w.tracker.perform(NextActivation()), ("N",)),
    Action("next-turn", N_("Next turn"), lambda w: w.tracker.perform(NextTurn()), ("T",)),
    Action("initiative", N_("Initiative"), lambda w: w.prompts.initiative(), ("I",)),
    Action("undo", N_("Undo"), lambda w: w.tracker.undo(), ("Ctrl+Z",)),
    Action("redo", N_("Redo"), lambda w: w.tracker.redo(), ("Ctrl+Shift+Z", "Ctrl+Y")),
    Action("log", N_("Log"), lambda w: w.toggle_log(), ("Ctrl+L",)),
    Action("display", N_("Display"), lambda w: w.toggle_display(), ("Ctrl+D",)),
    Action("menu", N_("Menu"), lambda w: w.open_menu(), ("F10",)),
)
MENU: tuple[tuple[Action | Submenu, ...], ...] = (
    (
        Action("new-match", N_("New match…"), lambda w: w.prompts.new_match(), ("Ctrl+N",)),
        Action("rematch", N_("Rematch"), lambda w: w.prompts.rematch()),
        Action("end-match", N_("End match…"), lambda w: w.prompts.end_match(), ("Ctrl+E",)),
        Action("adjust", N_("Adjust…"), lambda w: w.prompts.adjust()),
        Action("summary", N_("Summary"), lambda w: w.prompts.summary()),
    ),
    (
        Action("past-matches", N_("Past matches…"), lambda w: w.prompts.past_matches(), ("Ctrl+P",)),
        Action("open", N_("Open a match file…"), lambda w: w.prompts.open_file(), ("Ctrl+O",)),
        Action("save-copy", N_("Save a copy…"), lambda w: w.prompts.save_copy(), ("Ctrl+S",)),
        Action("house-rules", N_("House rules…"), lambda w: w.prompts.house_rules()),
    ),
    (
        _switch("face_to_face", N_("Face to face")),
        _switch("sides_swapped", N_("Swap sides")),
        Action("display-window", N_("Display in a second window"), lambda w: w.open_display_window()),
        Action(
            "full-screen",
            N_("Full screen"),
            lambda w: w.toggle_full_screen(),
            ("F11",),
            lambda w: w.isFullScreen(),
        ),
        Submenu(N_("Language"), _one_of("language", {"system": N_("As the system"), **LANGUAGES})),
        Submenu(
            N_("Theme"),
            _one_of("theme", {"system": N_("As the system"), "dark": N_("Dark"), "light": N_("Light")}),
        ),
        _switch("animations", N_("Animations")),
        _switch("keep_screen_on", N_("Keep the screen on")),
    ),
    (
        Action("reference", N_("Rules reference"), lambda w: w.prompts.reference(), ("F1",)),
        Action("keys", N_("Keys"), lambda w: w.prompts.key_sheet(), ("?",)),
        Action("about", N_("About"), lambda w: w.prompts.about()),
        Action("quit", N_("Quit"), lambda w: w.close(), ("Ctrl+Q",)),
    ),
)
ACTIONS = {
    action.identifier: action
    for section in (ON_THE_BAR, *MENU)
    for item in section
    for action in (item.actions if isinstance(item, Submenu) else (item,))
}
BY_KEY = {key: action for action in ACTIONS.values() for key in action.keys}


def key_label(key: str) -> str:
    """As this platform writes it: macOS has ⌘ for Ctrl."""
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)


def build_menu(window: "Window") -> QMenu:
    def add(menu: QMenu, action: Action) -> None:
        hint = f"\t{key_label(action.keys[0])}" if action.keys else ""
        item = menu.addAction(_(action.label) + hint)
        item.setObjectName(action.identifier)
        item.triggered.connect(partial(window.run, action))
        if action.is_on:
            item.setCheckable(True)
            item.setChecked(action.is_on(window))

    menu = QMenu(window)
    dress(menu)
    menu.setAccessibleIdentifier("main-menu")
    menu.setAccessibleName(_("Menu"))
    for section in MENU:
        menu.addSeparator()
        for item in section:
            if isinstance(item, Submenu):
                submenu = menu.addMenu(_(item.label))
                for action in item.actions:
                    add(submenu, action)
            else:
                add(menu, item)
    return menu
