"""Play by keys: a seat, a character's number, an action. The visible focus is the only state."""

from vptracker.ui import keys
from vptracker.ui.buttons import Button
from vptracker.ui.character_row import CharacterRow
from vptracker.ui.message_line import Mood
from vptracker.ui.panel import holds_focus
from vptracker.ui.seat import Seat


def play_key(seats: list[Seat], key: str) -> None:
    """`seats` are left then right, or near then far."""
    if key in keys.SEAT_KEYS:
        seat = seats[keys.SEAT_KEYS.index(key)]
        if seat.line.message.mood is Mood.QUESTION:  # It would take the character's number for its answer.
            seat.dismiss()
        _focus_row(seat, seat.roster.rows[0])
        return
    focused = [seat for seat in seats if holds_focus(seat)]
    for seat in focused or sorted(seats, key=lambda each: each.line.message.mood is not Mood.REFUSAL):
        for choice in seat.line.message.choices:
            if choice.key == key:
                seat.choose(choice)
                return
    for seat in focused:
        _play_in_seat(seat, key)


def _play_in_seat(seat: Seat, key: str) -> None:
    rows, footer = seat.roster.rows, seat.footer
    if key.isdecimal() and 1 <= int(key) <= len(rows):
        _focus_row(seat, rows[int(key) - 1])
        return
    if key == keys.SCENARIO_KEY and seat.scenario:
        seat.scenario.on_show[0].setFocus()
        return
    buttons: dict[str, Button | None] = {
        keys.REROLL_KEY: footer.reroll,
        keys.OBJECTIVE_KEY: footer.objective,
        keys.CRATE_KEY: footer.crate,
        keys.ADJUST_KEY: footer.adjust,
        "+": footer.plus,
        "=": footer.plus,
        "-": footer.minus,
    }
    for row in filter(holds_focus, rows):
        buttons |= {keys.SPEND_KEYS[spend]: target for spend, target in row.spends.items()}
        buttons[keys.WOUND_KEY] = row.wound
        buttons[keys.ELIMINATE_KEY] = row.eliminate if row.eliminate.isVisible() else row.reinforce
    button = buttons.get(key)
    if button and button.isVisible():
        button.setFocus()
        button.click()


def _focus_row(seat: Seat, row: CharacterRow) -> None:
    seat.roster.reveal_row(row)
    row.first_target.setFocus()
