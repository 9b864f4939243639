"""Keeps every module path and name that a released `vptracker.ui` had importable.

Each leads to what does its job now. A widget's arguments may have changed.
"""

import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

_PACKAGE = "vptracker.ui"

# Under each old module: a present module, then its names. "Old=New" marks one that was renamed.
MOVED: dict[str, dict[str, str]] = {
    "actions": {
        "ui.actions": "Action=QAction ACTIONS=Actions BY_KEY=Actions MENU=Actions ON_THE_BAR=Actions "
        "key_label",
        "ui.menus": "Submenu build_menu",
    },
    "announcer": {"ui.desktop.announcer": "Announcer"},
    "awake": {"ui.desktop.screen_keeper": "ScreenKeeper"},
    "banner": {"ui.widgets.banner": "Banner"},
    "buttons": {"ui.widgets.button": "Button=PaintedButton", "ui.play.targets": "Target"},
    "character_row": {
        "ui.play.character_row": "NamePlate CharacterRow",
        "views.characters": "Condition=PlateView spend_face=characters_view",
    },
    "diagnosis": {"ui.desktop.diagnosis": "missing_library why_no_window give_up"},
    "dialogs.base": {
        "ui.dialogs.fields": "T W named literal plain_label name_field number_field push_button Picker",
        "text.names": "short",
        "ui.style.styling": "TOUCH_HEIGHT=FINGER",
    },
    "dialogs.files": {"ui.dialogs.leaving": "agree_to_leave_unsaved"},
    "dialogs.result": {"ui.old_names": "Begin"},
    "dialogs.rows": {"ui.dialogs.fields": "scrolling", "ui.dialogs.rows": "Row=FormRow"},
    "display": {
        "ui.display.display_view": "Board Display=DisplayView",
        "ui.display.display_window": "DisplayWindow",
    },
    "drag": {"ui.play.drag": "Chip Drag"},
    "faces": {
        "views.controls": "Tone Face=Appearance",
        "ui.style.button_art": "Colours colours natural_width draw_face=draw_button",
    },
    "faults": {"ui.desktop.faults": "log_fault report_faults"},
    "footer": {"ui.play.footer": "Footer ScenarioButtons"},
    "icons": {"text.icons": "Icon", "ui.style.icons": "draw_icon"},
    "keyboard": {"ui.play.keyboard": "play_key"},
    "keys": {
        "views.keys": "SEAT_KEYS=SIDE_KEYS SPEND_KEYS WOUND_KEY ELIMINATE_KEY REROLL_KEY OBJECTIVE_KEY "
        "CRATE_KEY ADJUST_KEY SCENARIO_KEY WAY_KEYS",
        "ui.input.key_names": "key_name",
    },
    "last_change": {"views.last_change": "LastChange"},
    "lights": {"ui.play.lights": "Lights"},
    "loading": {"ui.desktop.diagnosis": "X11_PLUGIN qt_folder", "ui.old_names": "load_qt settle"},
    "log_drawer": {"ui.log.drawer": "LogDrawer"},
    "log_model": {"ui.log.model": "Index LogModel"},
    "look": {"ui.style.styling": "DESIGN_SIZE Look=Styling"},
    "message_line": {
        "views.messages": "Mood Message",
        "views.controls": "Choice=Control",
        "ui.widgets.labels": "Setting=Paragraph Words=FittedText",
        "ui.play.message_line": "MessageLine",
    },
    "messages": {
        "views.messages": "how_to_spend refusal preview change undone reason_to_end",
        "views.controls": "two_lines small_face=choice",
    },
    "messenger": {"views.message_state": "Messenger=MessageState"},
    "motion": {"ui.widgets.transition": "LONGEST_MS Motion=Transition"},
    "painting": {
        "ui.style.painting": "LEFT RIGHT CENTRE WRAPPED draw_box fill_all draw_text numeral draw_numeral"
    },
    "panel": {
        "ui.widgets.panel": "upright_painter as_tip set_tip holds_focus Panel PaintedPanel",
        "ui.widgets.labels": "PaintedLabel Label=LineLabel",
    },
    "pictures": {"ui.style.pictures": "Pictures=PictureCache"},
    "placement": {"ui.desktop.placement": "Place=GeometryKeeper beside=fill_other_screen"},
    "prompts": {"ui.dialogs.opener": "Prompts=DialogOpener"},
    "questions": {"views.message_state": "Questions=MessageState"},
    "repeats": {"ui.input.repeats": "DoubleClick HeldKey double_click=repeat_guard held_key=repeat_guard"},
    "roster": {"ui.play.character_list": "ALWAYS_FIT Roster=CharacterList"},
    "score": {"ui.score.tokens": "Total Floater=FloatingChange", "ui.score.score_area": "Score=ScoreArea"},
    "seat": {"ui.score.card": "Card", "ui.play.side_panel": "Seat=SidePanel"},
    "stage": {"ui.main_view": "Stage=MainView"},
    "stock_text": {"ui.style.stock_text": "StockText"},
    "table": {"views.side": "seating=side_order", "ui.play.play_view": "halves Table=PlayView"},
    "theme": {
        "ui.style.theme": "Theme DARK LIGHT theme_named palette",
        "ui.style.style_sheet": "dress=apply_style_sheet",
    },
    "token_art": {
        "ui.score.token_art": "ENAMEL IVORY token_picture=draw_cached_token draw_token draw_socket"
    },
    "tokens": {
        "views.score": "MOST_ON_SHOW Stack",
        "ui.score.tokens": "Token",
        "ui.score.score_area": "Tray=ScoreArea",
    },
}

Begin = Callable[..., bool]


def load_qt() -> None:
    """Raises ImportError if a system library is missing."""
    import_module("PySide6.QtCore")


def settle() -> None:
    """It undid what `load_qt` did to the garbage collector, which is now left alone."""


def forwarder(module: str) -> Callable[[str], object]:
    """A `__getattr__` that finds that module's old names."""

    def find(name: str) -> object:
        for home, names in MOVED[module.removeprefix(f"{_PACKAGE}.")].items():
            for old, _equals, new in (each.partition("=") for each in names.split()):
                if old == name:
                    return getattr(import_module(f"vptracker.{home}"), new or old)
        raise AttributeError(f"module {module!r} has no attribute {name!r}")

    return find


class _OldModules:
    """An importer that Python asks last, so it sees only the paths that no longer have a file."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        is_ours = name.startswith(f"{_PACKAGE}.") and name.removeprefix(f"{_PACKAGE}.") in MOVED
        return ModuleSpec(name, self) if is_ours else None  # type: ignore[arg-type]  # It is its own loader.

    def create_module(self, spec: ModuleSpec) -> None:
        """Python makes the usual empty module."""

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = forwarder(module.__name__)


def forward_old_modules() -> None:
    sys.meta_path.append(_OldModules())
