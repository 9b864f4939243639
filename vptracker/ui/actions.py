"""Everything that the menu and the window's own keys can do. Each action is one row of `_table`."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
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


class Group(Enum):
    """Actions that stand together in a menu."""

    BAR = auto()
    """Only the top bar has these."""
    UNDO = auto()
    VIEWS = auto()
    NEW = auto()
    CURRENT = auto()
    ENDING = auto()
    CLUB = auto()
    MATCH = auto()
    FILES = auto()
    PHONES = auto()
    SCREEN = auto()
    LANGUAGE = auto()
    THEME = auto()
    SETTINGS = auto()
    HELP = auto()
    QUIT = auto()


class Action(NamedTuple):
    group: Group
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
    """As things stand now, in the players' language. Menus and the sheet of keys keep this order."""
    tracker = window.tracker
    match, settings = tracker.match, tracker.settings

    def view(name: str, label: str, which: req.View, key: str) -> Action:
        is_open = which in tracker.laptop.views
        return Action(Group.VIEWS, name, label, req.Show(which, not is_open), [key], is_open)

    def switch(group: Group, setting: str, label: str) -> Action:
        is_on = getattr(settings, setting)
        return Action(group, setting.replace("_", "-"), label, req.Configure({setting: not is_on}), (), is_on)

    def choose_language(code: str) -> None:
        use_language(system_language(QLocale.system().uiLanguages()) if code == "system" else code)
        tracker.handle(req.Configure({"language": code}))

    languages = {"system": _("As the system"), **LANGUAGES}
    chosen = "system" if settings.known_language == "system" else language()  # --lang outranks it.
    themes = {"system": _("As the system"), "dark": _("Dark"), "light": _("Light")}
    stay_on = (
        _("Keep the screen on")
        if window.can_keep_screen_on
        else _("Keep the screen on (this desktop won't let us)")
    )
    full_screen = [each.toString() for each in full_screen_keys()]
    return [
        Action(
            Group.BAR,
            "next-activation",
            _("Next activation"),
            NextActivation(),
            ["N"],
            is_offered=has_next_activation(match),
        ),
        Action(Group.BAR, "next-turn", _("Next turn"), req.PressNextTurn(), ["T"]),
        Action(Group.BAR, "initiative", _("Initiative"), FormName.INITIATIVE, ["I"]),
        Action(Group.UNDO, "undo", _("Undo"), req.Undo(), ["Ctrl+Z", Standard.Undo]),
        Action(Group.UNDO, "redo", _("Redo"), req.Redo(), ["Ctrl+Shift+Z", "Ctrl+Y", Standard.Redo]),
        view("log", _("Log"), req.View.LOG, "Ctrl+L"),
        view("display", _("Display"), req.View.DISPLAY, "Ctrl+D"),
        Action(Group.BAR, "menu", _("Menu"), window.open_menu, ["F10"]),
        Action(Group.NEW, "new-match", _("New match…"), FormName.NEW_MATCH, [Standard.New]),
        Action(Group.NEW, "house-rules", _("House rules and scenarios…"), FormName.HOUSE_RULES),
        Action(Group.CURRENT, "edit-match", _("Names and set-up…"), FormName.EDIT_MATCH, ["F2"]),
        Action(Group.ENDING, "end-match", _("End match…"), FormName.END_MATCH, ["Ctrl+E"]),
        Action(Group.ENDING, "rematch", _("Rematch"), FormName.REMATCH, ["Ctrl+R"]),
        Action(
            Group.ENDING,
            "change-sides",
            _("Rematch, swapping teams"),
            req.OpenForm(FormName.REMATCH, rematch=req.Rematch(swapped=True)),
            is_offered=match.setup.has_players,
        ),
        Action(Group.CLUB, "past-matches", _("Past matches…"), FormName.PAST_MATCHES, ["Ctrl+P"]),
        Action(Group.CLUB, "standings", _("Standings"), FormName.STANDINGS),
        Action(
            Group.MATCH,
            "pause",
            _("Pause the clock"),
            req.SetPaused(not match.paused),
            ["Ctrl+K"],
            match.paused,
        ),
        Action(Group.MATCH, "adjust", _("Adjust…"), FormName.ADJUST),
        Action(
            Group.MATCH,
            "worths",
            _("Change worth…"),
            FormName.WORTHS,
            is_offered=bool(tracker.context.given_worths),
        ),
        Action(Group.MATCH, "summary", _("The match so far"), FormName.RESULT),
        Action(Group.FILES, "open", _("Open a match file…"), FormName.OPEN_FILE, [Standard.Open]),
        Action(Group.FILES, "save-copy", _("Save a copy…"), FormName.SAVE_COPY, [Standard.Save]),
        Action(Group.PHONES, "phones", _("Phones…"), window.open_phones),
        switch(Group.SCREEN, "face_to_face", _("Face to face")),
        switch(Group.SCREEN, "sides_swapped", _("Swap sides")),
        Action(Group.SCREEN, "display-window", _("Display in a second window"), window.open_display_window),
        Action(
            Group.SCREEN,
            "full-screen",
            _("Full screen"),
            window.toggle_full_screen,
            full_screen,
            window.isFullScreen(),
        ),
        *(
            Action(
                Group.LANGUAGE, f"language.{code}", label, partial(choose_language, code), (), code == chosen
            )
            for code, label in languages.items()
        ),
        *(
            Action(
                Group.THEME,
                f"theme.{name}",
                label,
                req.Configure({"theme": name}),
                (),
                name == settings.theme,
            )
            for name, label in themes.items()
        ),
        switch(Group.SETTINGS, "animations", _("Animations")),
        switch(Group.SETTINGS, "keep_screen_on", stay_on),
        Action(Group.HELP, "reference", _("Rules reference"), FormName.REFERENCE, ["F1"]),
        Action(Group.HELP, "keys", _("Keys"), window.show_keys, ["?"]),
        Action(Group.HELP, "about", _("About"), FormName.ABOUT, role=MenuRole.AboutRole),
        Action(
            Group.QUIT, "quit", _("Quit"), window.close, ["Ctrl+Q", Standard.Quit], role=MenuRole.QuitRole
        ),
    ]


class Submenu(NamedTuple):
    label: str
    items: Sequence["Group | Submenu | None"]
    """None is a separator."""


def _main_menu() -> list[Group | Submenu | None]:
    """It has ten rows, in the order of an evening."""
    match = Submenu(_("This match"), [Group.MATCH, None, Group.ENDING, None, Group.FILES])
    return [Group.NEW, Group.PHONES, Group.CURRENT, match, Group.CLUB, None, *_last_menus(), Group.QUIT]


def _menu_bar() -> list[Submenu]:
    """For macOS. The actions' roles move About and Quit to their usual menu."""
    return [
        Submenu(_("Files"), [Group.NEW, Group.CLUB, None, Group.FILES, None, Group.QUIT]),
        Submenu(
            _("This match"),
            [Group.UNDO, None, Group.CURRENT, Group.MATCH, Group.ENDING, None, Group.VIEWS, Group.PHONES],
        ),
        *_last_menus(),
    ]


def _last_menus() -> list[Submenu]:
    choices = Submenu(_("Language"), [Group.LANGUAGE]), Submenu(_("Theme"), [Group.THEME])
    return [
        Submenu(_("Settings"), [Group.SCREEN, None, *choices, Group.SETTINGS]),
        Submenu(_("Help"), [Group.HELP]),
    ]


class Actions(QObject):
    """A QAction for each row of the table. Each method first brings them up to date."""

    def __init__(self, parent: QWidget, window: ActionHost) -> None:
        super().__init__(parent)
        self._window = window
        self._one_of = {group: QActionGroup(self) for group in (Group.LANGUAGE, Group.THEME)}
        self._groups = {group: list[QAction]() for group in Group}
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
        if row.group in self._one_of:
            self._one_of[row.group].addAction(action)
        bindings = (
            [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key) for key in row.keys
        )
        action.setShortcuts(list({each.toString(): each for some in bindings for each in some}.values()))
        action.triggered.connect(lambda: self._run(row.name))
        self._groups[row.group].append(action)
        return action

    def _run(self, name: str) -> None:
        work = next(row.work for row in _table(self._window) if row.name == name)
        if name not in _OVER_PAGES:
            self._window.close_pages()
        if callable(work):
            work()
        else:
            self._window.view.requested.emit(req.OpenForm(work) if isinstance(work, FormName) else work)

    def _fill(self, menu: QMenu | QMenuBar, items: Sequence[Group | Submenu | None]) -> None:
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
            elif is_new and item:
                menu.addActions(self._groups[item])
            elif is_new:
                menu.addSeparator()
