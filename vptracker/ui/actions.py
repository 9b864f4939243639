"""Everything that the bar, the menu and the window's own keys can do, as one set of QActions."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QWidget

from vptracker.text.translation import LANGUAGES, N_, _
from vptracker.ui.input.key_names import full_screen_keys
from vptracker.ui.old_names import forwarder

Standard = QKeySequence.StandardKey
MenuRole = QAction.MenuRole


class Actions(QObject):
    """The window connects each one to what it does."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._labels: dict[QAction, str] = {}
        add, switch = self._add, self._add_switch

        self.next_activation = add("next-activation", N_("Next activation"), "N")
        self.next_turn = add("next-turn", N_("Next turn"), "T")
        self.initiative = add("initiative", N_("Initiative"), "I")
        self.undo = add("undo", N_("Undo"), "Ctrl+Z", Standard.Undo)
        self.redo = add("redo", N_("Redo"), "Ctrl+Shift+Z", "Ctrl+Y", Standard.Redo)
        self.log = switch("log", N_("Log"), "Ctrl+L")
        self.display = switch("display", N_("Display"), "Ctrl+D")
        self.menu = add("menu", N_("Menu"), "F10")

        self.new_match = add("new-match", N_("New match…"), Standard.New)
        self.edit_match = add("edit-match", N_("Names and set-up…"), "F2")
        self.end_match = add("end-match", N_("End match…"), "Ctrl+E")
        self.rematch = add("rematch", N_("Rematch"))
        self.change_sides = add("change-sides", N_("Rematch, changing sides"))
        self.past_matches = add("past-matches", N_("Past matches…"), "Ctrl+P")
        self.pause = switch("pause", N_("Pause the clock"), "Ctrl+K")
        self.adjust = add("adjust", N_("Adjust…"))
        self.summary = add("summary", N_("Summary"))
        self.open = add("open", N_("Open a match file…"), Standard.Open)
        self.save_copy = add("save-copy", N_("Save a copy…"), Standard.Save)
        self.house_rules = add("house-rules", N_("House rules and scenarios…"))

        self.phones = add("phones", N_("Phones…"))
        self.face_to_face = switch("face-to-face", N_("Face to face"))
        self.sides_swapped = switch("sides-swapped", N_("Swap sides"))
        self.display_window = add("display-window", N_("Display in a second window"))
        self.full_screen = switch(
            "full-screen", N_("Full screen"), *map(QKeySequence.toString, full_screen_keys())
        )
        self.animations = switch("animations", N_("Animations"))
        self.keep_screen_on = switch("keep-screen-on", N_("Keep the screen on"))
        self.languages = self._add_options("language", {"system": N_("As the system"), **LANGUAGES})
        self.themes = self._add_options(
            "theme", {"system": N_("As the system"), "dark": N_("Dark"), "light": N_("Light")}
        )

        self.reference = add("reference", N_("Rules reference"), "F1")
        self.keys = add("keys", N_("Keys"), "?")
        self.about = add("about", N_("About"), role=MenuRole.AboutRole)
        self.quit = add("quit", N_("Quit"), "Ctrl+Q", Standard.Quit, role=MenuRole.QuitRole)

        window.addActions(list(self._labels))
        self.retranslate()

    def retranslate(self) -> None:
        for action, label in self._labels.items():
            action.setText(_(label))

    def relabel(self, action: QAction, label: str) -> None:
        """`label` is not yet translated."""
        self._labels[action] = label
        action.setText(_(label))

    def with_key(self, key: str) -> QAction | None:
        """`key` is as `key_name` gives it."""
        pressed = QKeySequence(key)
        return next(
            (action for action in self._labels if action.isVisible() and pressed in action.shortcuts()), None
        )

    def key_sheet(self) -> dict[str, str]:
        """Each action's main key, and its label."""
        return {
            key_label(each.shortcut()): each.text()
            for each in self._labels
            if each.shortcuts() and each.isVisible()
        }

    def _add(self, name: str, label: str, *keys: str | Standard, role: MenuRole = MenuRole.NoRole) -> QAction:
        action = QAction(self)
        action.setObjectName(name)
        action.setMenuRole(role)  # Without one, macOS would guess a role from the words.
        action.setAutoRepeat(False)
        shortcuts: list[QKeySequence] = []
        for key in keys:
            bindings = [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
            shortcuts += [each for each in bindings if each not in shortcuts]
        action.setShortcuts(shortcuts)
        self._labels[action] = label
        return action

    def _add_switch(self, name: str, label: str, *keys: str | Standard) -> QAction:
        action = self._add(name, label, *keys)
        action.setCheckable(True)
        return action

    def _add_options(self, setting: str, labels: dict[str, str]) -> dict[str, QAction]:
        group = QActionGroup(self)
        options = {value: self._add_switch(f"{setting}.{value}", label) for value, label in labels.items()}
        for action in options.values():
            group.addAction(action)
        return options


def key_label(key: str | QKeySequence) -> str:
    """As this platform writes it: macOS has ⌘ for Ctrl."""
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)


if not TYPE_CHECKING:
    __getattr__ = forwarder(__name__)
