"""Everything that the menu and the window's own keys can do. Each action is one row of `_table`."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, Protocol

from PySide6.QtCore import QLocale, QObject, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from vptracker import requests as req
from vptracker.model import Tracker
from vptracker.requests import FormName
from vptracker.rules.commands import NextActivation
from vptracker.text.translation import LANGUAGES, _, language, system_language, use_language
from vptracker.ui.input.keys import full_screen_keys, key_label
from vptracker.ui.main_view import MainView
from vptracker.ui.style.styling import apply_style_sheet
from vptracker.ui.widgets.panel import styling_around
from vptracker.views.bar import has_next_activation

Standard = QKeySequence.StandardKey
MenuRole = QAction.MenuRole

_OVER_PAGES = ("full-screen", "quit")
"""These leave a page open. The others go back to the table first."""
_KEYED_ON_PAGES = (*_OVER_PAGES, "new-match", "edit-match", "end-match", "past-matches", "reference")
"""A page hides the table, so no key may play behind it."""


class Action(NamedTuple):
    name: str
    label: str
    work: req.Request | FormName | Callable[[], object]
    keys: Sequence[str | Standard] = ()
    is_checked: bool | None = None
    """None for one that is no switch."""
    is_offered: bool = True
    role: MenuRole = MenuRole.NoRole
    """Without one, macOS would guess a role from the words."""


class ActionHost(Protocol):
    """What the actions need of the main window."""

    tracker: Tracker
    view: MainView
    can_keep_screen_on: bool

    def open_menu(self) -> None: ...
    def open_phones(self) -> None: ...
    def open_display_window(self) -> None: ...
    def show_keys(self) -> None: ...
    def close_pages(self) -> None: ...
    def toggle_full_screen(self) -> None: ...
    def isFullScreen(self) -> bool: ...
    def close(self) -> bool: ...


def _table(window: ActionHost) -> list[Action]:
    """As things stand now, in the players' language. The sheet of keys keeps this order."""
    tracker = window.tracker
    match, settings = tracker.match, tracker.settings

    def view(name: str, label: str, which: req.View, key: str) -> Action:
        is_open = which in tracker.laptop.views
        return Action(name, label, req.Show(which, not is_open), [key], is_open)

    def switch(setting: str, label: str) -> Action:
        is_on = getattr(settings, setting)
        return Action(setting.replace("_", "-"), label, req.Configure({setting: not is_on}), (), is_on)

    def choose_language(code: str) -> None:
        use_language(system_language(QLocale.system().uiLanguages()) if code == "system" else code)
        tracker.handle(req.Configure({"language": code}))

    languages = {"system": _("As the system"), **LANGUAGES}
    chosen = "system" if settings.known_language == "system" else language()  # --lang outranks it.
    themes = {"system": _("As the system"), "dark": _("Dark"), "light": _("Light")}
    stay_on = _("Keep the screen on")
    if not window.can_keep_screen_on:
        stay_on = _("Keep the screen on (this desktop won't let us)")
    full_screen = [each.toString() for each in full_screen_keys()]
    has_activations = has_next_activation(match)
    has_players = any(team.player for team in match.setup.teams)
    swap = req.OpenForm(FormName.REMATCH, rematch=req.Rematch(swapped=True))
    return [
        Action("next-activation", _("Next activation"), NextActivation(), ["N"], is_offered=has_activations),
        Action("next-turn", _("Next turn"), req.PressNextTurn(), ["T"]),
        Action("initiative", _("Initiative"), FormName.INITIATIVE, ["I"]),
        Action("undo", _("Undo"), req.Undo(), ["Ctrl+Z", Standard.Undo]),
        Action("redo", _("Redo"), req.Redo(), ["Ctrl+Shift+Z", "Ctrl+Y", Standard.Redo]),
        view("log", _("Log"), req.View.LOG, "Ctrl+L"),
        view("display", _("Display"), req.View.DISPLAY, "Ctrl+D"),
        Action("menu", _("Menu"), window.open_menu, ["F10"]),
        Action("new-match", _("New match…"), FormName.NEW_MATCH, [Standard.New]),
        Action("house-rules", _("House rules and scenarios…"), FormName.HOUSE_RULES),
        Action("edit-match", _("Names and set-up…"), FormName.EDIT_MATCH, ["F2"]),
        Action("end-match", _("End match…"), FormName.END_MATCH, ["Ctrl+E"]),
        Action("rematch", _("Rematch"), FormName.REMATCH, ["Ctrl+R"]),
        Action("change-sides", _("Rematch, swapping teams"), swap, is_offered=has_players),
        Action("past-matches", _("Past matches…"), FormName.PAST_MATCHES, ["Ctrl+P"]),
        Action("standings", _("Standings"), FormName.STANDINGS),
        Action("pause", _("Pause the clock"), req.SetPaused(not match.paused), ["Ctrl+K"], match.paused),
        Action("adjust", _("Adjust…"), FormName.ADJUST),
        Action("worths", _("Change worth…"), FormName.WORTHS, is_offered=bool(tracker.context.given_worths)),
        Action("summary", _("The match so far"), FormName.RESULT),
        Action("open", _("Open a match file…"), FormName.OPEN_FILE, [Standard.Open]),
        Action("save-copy", _("Save a copy…"), FormName.SAVE_COPY, [Standard.Save]),
        Action("phones", _("Phones…"), window.open_phones),
        switch("face_to_face", _("Face to face")),
        switch("sides_swapped", _("Swap sides")),
        Action("display-window", _("Display in a second window"), window.open_display_window),
        Action(
            "full-screen", _("Full screen"), window.toggle_full_screen, full_screen, window.isFullScreen()
        ),
        *(
            Action(f"language.{code}", label, partial(choose_language, code), (), code == chosen)
            for code, label in languages.items()
        ),
        *(
            Action(f"theme.{name}", label, req.Configure({"theme": name}), (), name == settings.theme)
            for name, label in themes.items()
        ),
        switch("animations", _("Animations")),
        switch("keep_screen_on", stay_on),
        Action("reference", _("Rules reference"), FormName.REFERENCE, ["F1"]),
        Action("keys", _("Keys"), window.show_keys, ["?"]),
        Action("about", _("About"), FormName.ABOUT, role=MenuRole.AboutRole),
        Action("quit", _("Quit"), window.close, ["Ctrl+Q", Standard.Quit], role=MenuRole.QuitRole),
    ]


class Submenu(NamedTuple):
    label: str
    items: Sequence["str | Submenu"]
    """A string names one action or several. An empty one is a separator."""


_MATCH, _ENDING = "pause adjust worths summary", "end-match rematch change-sides"
_NEW, _CLUB, _FILES = "new-match house-rules", "past-matches standings", "open save-copy"


def _main_menu() -> list[str | Submenu]:
    """It has ten rows, in the order of an evening."""
    match = Submenu(_("This match"), [_MATCH, "", _ENDING, "", _FILES])
    return [_NEW, "phones edit-match", match, _CLUB, "", *_last_menus(), "quit"]


def _menu_bar() -> list[Submenu]:
    """For macOS. The actions' roles move About and Quit to their usual menu."""
    match = Submenu(
        _("This match"), ["undo redo", "", "edit-match", _MATCH, _ENDING, "", "log display phones"]
    )
    return [Submenu(_("Files"), [_NEW, _CLUB, "", _FILES, "", "quit"]), match, *_last_menus()]


def _last_menus() -> list[Submenu]:
    screen = "face-to-face sides-swapped display-window full-screen"
    choices = Submenu(_("Language"), ["language"]), Submenu(_("Theme"), ["theme"])
    return [
        Submenu(_("Settings"), [screen, "", *choices, "animations keep-screen-on"]),
        Submenu(_("Help"), ["reference keys about"]),
    ]


class Actions(QObject):
    """A QAction for each row of the table. Each method first brings them up to date."""

    def __init__(self, parent: QWidget, window: ActionHost) -> None:
        super().__init__(parent)
        self._window = window
        self._one_of = {"language": QActionGroup(self), "theme": QActionGroup(self)}
        self._actions = {row.name: self._make(row) for row in _table(window)}

    def refresh(self) -> list[QAction]:
        """Returns them all."""
        for row in _table(self._window):
            action = self._actions[row.name]
            action.setText(row.label)
            action.setChecked(bool(row.is_checked))
            action.setVisible(row.is_offered)
        return list(self._actions.values())

    def with_key(self, key: str) -> QAction | None:
        """`key` is as `key_name` gives it."""
        pressed = QKeySequence(key)
        offered = filter(QAction.isVisible, self.refresh())
        found = next((each for each in offered if pressed in each.shortcuts()), None)
        if found and self._window.view.isHidden() and found.objectName() not in _KEYED_ON_PAGES:
            return None
        return found

    def key_sheet(self) -> dict[str, str]:
        """Each action's main key, and its label."""
        with_keys = (each for each in self.refresh() if each.shortcuts() and each.isVisible())
        return {key_label(each.shortcut()): each.text() for each in with_keys}

    def fill_menu(self, menu: QMenu) -> None:
        self.refresh()
        menu.setAccessibleIdentifier("main-menu")
        menu.setAccessibleName(_("Menu"))
        apply_style_sheet(menu, styling_around(menu))
        self._fill(menu, _main_menu())

    def fill_menu_bar(self, bar: QMenuBar) -> None:
        self.refresh()
        self._fill(bar, _menu_bar())

    def _make(self, row: Action) -> QAction:
        action = QAction(self)
        action.setObjectName(row.name)
        action.setMenuRole(row.role)
        action.setAutoRepeat(False)
        action.setCheckable(row.is_checked is not None)
        if group := self._one_of.get(row.name.partition(".")[0]):
            group.addAction(action)
        bindings = (
            [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key) for key in row.keys
        )
        action.setShortcuts(list({each.toString(): each for some in bindings for each in some}.values()))
        action.triggered.connect(lambda: self._run(row.name))
        return action

    def _run(self, name: str) -> None:
        work = next(row.work for row in _table(self._window) if row.name == name)
        if name not in _OVER_PAGES:
            self._window.close_pages()
        if callable(work):
            work()
        else:
            self._window.view.requested.emit(req.OpenForm(work) if isinstance(work, FormName) else work)

    def _fill(self, menu: QMenu | QMenuBar, items: Sequence[str | Submenu]) -> None:
        """A filled menu is only reworded: Qt hides an action from screen readers once its menu goes."""
        is_new = not menu.actions()
        submenus = list(menu.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly))
        for item in items:
            if isinstance(item, Submenu):
                submenu = menu.addMenu("") if is_new else submenus.pop(0)
                submenu.setTitle(item.label)
                self._fill(submenu, item.items)
                if is_new and isinstance(menu, QMenuBar):
                    submenu.aboutToShow.connect(self.refresh)
            elif is_new and item in self._one_of:
                menu.addActions(self._one_of[item].actions())
            elif is_new and item:
                menu.addActions([self._actions[name] for name in item.split()])
            elif is_new:
                menu.addSeparator()
