"""Play by keys: a side, a character's number, an action. The visible focus is the only state."""

from vptracker.requests import Dismiss, PointAt
from vptracker.ui.play.character_row import CharacterRow
from vptracker.ui.play.side_panel import SidePanel
from vptracker.ui.play.targets import Target
from vptracker.ui.widgets.panel import holds_focus
from vptracker.views import keys
from vptracker.views.messages import Mood


def play_key(panels: list[SidePanel], key: str) -> None:
    """`panels` are left then right, or near then far."""
    if key in keys.SIDE_KEYS:
        panel = panels[keys.SIDE_KEYS.index(key)]
        if panel.line.message.mood is Mood.QUESTION:  # It would take the character's number for its answer.
            panel.requested.emit(Dismiss(panel.side))
        _focus_row(panel, panel.characters.rows[0])
        return
    focused = [panel for panel in panels if holds_focus(panel)]
    if key in (keys.CHANGE_KEY, keys.REMOVE_KEY):  # The focused target's preview is covering their buttons.
        for panel in focused:
            panel.requested.emit(PointAt(panel.side, None))
    for panel in focused or sorted(panels, key=lambda each: each.line.message.mood is not Mood.REFUSAL):
        if choice := _with_key(panel.line.choices, key):
            if focused or key != keys.CHANGE_KEY:  # Both sides offer Change, so it needs one to be chosen.
                choice.click()
            return
    for panel in focused:
        _play_on_side(panel, key)


def _play_on_side(panel: SidePanel, key: str) -> None:
    rows = panel.characters.rows
    if key.isdecimal() and 1 <= int(key) <= len(rows):
        _focus_row(panel, rows[int(key) - 1])
    elif key == keys.SCENARIO_KEY:
        panel.scenario.focus_first()
    elif key == keys.SCORE_KEY:
        for button in filter(_is_in_view, panel.score_corrections):
            button.setFocus()
    else:
        on_score = panel.score_corrections if any(map(holds_focus, panel.score_corrections)) else []
        in_row = [target for row in filter(holds_focus, rows) for target in row.targets]
        if target := _with_key([*in_row, *on_score, *panel.footer.targets], key):
            if target.focusPolicy():
                target.setFocus()
            target.click()
        elif _is_in_view(panel.footer.targets[-1]):
            panel.press_shortcut(key)


def _with_key(targets: list[Target], key: str) -> Target | None:
    """Keys act only on what the players can see."""
    return next((each for each in targets if each.control.key == key and _is_in_view(each)), None)


def _is_in_view(target: Target) -> bool:
    window = target.window()
    return target.isVisible() and window.childAt(target.mapTo(window, target.rect().center())) is target


def _focus_row(panel: SidePanel, row: CharacterRow) -> None:
    panel.characters.scroll_to(row)
    row.targets[0].setFocus()
