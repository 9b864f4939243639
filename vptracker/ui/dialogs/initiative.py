"""The initiative roll, with the program's dice or real ones."""

import random
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from vptracker.model import Refused, Tracker
from vptracker.rules.commands import Reroll, RollInitiative
from vptracker.rules.events import InitiativeRolled
from vptracker.rules.initiative import sides_to_roll
from vptracker.rules.limits import DIE_FACES, MAX_FIGURE
from vptracker.rules.refusals import Way
from vptracker.rules.words import Both, Side
from vptracker.text import names, narration, refusals
from vptracker.text.translation import _
from vptracker.ui.dialogs.base import (
    TOUCH_HEIGHT,
    Dialog,
    literal,
    named,
    number_field,
    plain_label,
    push_button,
    short,
)


class InitiativeDialog(Dialog):
    def __init__(self, parent: QWidget, tracker: Tracker) -> None:
        super().__init__(parent, "initiative-roll", _("Initiative"))
        self._tracker = tracker
        self._verdict = named(plain_label(scale=1.35), "initiative-roll.verdict")
        self._verdict.setMinimumHeight(TOUCH_HEIGHT + 16)
        self._next = plain_label()
        self._reroll = push_button("initiative-roll.reroll", "", self._pay_for_reroll)
        self._reroll.setMinimumHeight(TOUCH_HEIGHT)
        policy = self._reroll.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # So that no button moves under the pointer between rolls.
        self._reroll.setSizePolicy(policy)
        self.body.addWidget(self._verdict)
        self.body.addWidget(self._reroll)
        self.body.addSpacing(8)
        self.body.addWidget(self._next)
        self.body.addLayout(self._build_fields())
        self.body.addStretch()
        for field, following in pairwise([*self._dice.values(), *self._bonuses.values()]):
            self.setTabOrder(field, following)
        self.add_close()
        self._enter = self.add_button("enter", _("Use these dice"), self._use_entered)
        self._roll = self.add_button("roll", _("Roll for us"), self._roll_dice, default=True)
        self.fit_to_width(540)
        tracker.changed.connect(self._refresh)
        tracker.refused.connect(self._explain)
        self._refresh()

    def _build_fields(self) -> QGridLayout:
        grid, setup = QGridLayout(), self._tracker.match.setup
        entries = reversed(self._tracker.match.entries[: self._tracker.match.cursor])
        last = next((rolled for entry in entries if (rolled := entry.find(InitiativeRolled))), None)
        self._dice, self._bonuses = {}, {}
        for column, title in enumerate((_("Real die"), _("Bonus")), 1):
            grid.addWidget(plain_label(title, wrap=False), 0, column, Qt.AlignmentFlag.AlignLeft)
        for row, side in enumerate(Side, 1):
            name, prefix = names.side_name(setup, side), f"initiative-roll.{side}"
            die = self._dice[side] = number_field(
                f"{prefix}.die", _("Die of {side}").format(side=name), 0, DIE_FACES
            )
            die.setSpecialValueText("–")
            die.valueChanged.connect(self._choose_default)
            bonus = last.bonuses[side] if last else 0
            label = _("Bonus of {side}").format(side=name)
            self._bonuses[side] = number_field(f"{prefix}.bonus", label, -MAX_FIGURE, MAX_FIGURE, bonus)
            grid.addWidget(plain_label(short(name), wrap=False), row, 0)
            grid.addWidget(die, row, 1)
            grid.addWidget(self._bonuses[side], row, 2)
        return grid

    def _rolling(self) -> tuple[Side, ...]:
        """Once this turn's initiative is settled, the fields are for the next turn's."""
        return sides_to_roll(self._tracker.state.turn) or tuple(Side)

    def _refresh(self) -> None:
        state, rolling = self._tracker.state, self._rolling()
        self.complain("")
        self._verdict.setText(narration.initiative(state))
        if sides_to_roll(state.turn):
            self._next.setText(_("Roll for turn {number}:").format(number=state.turn.number))
        else:
            self._next.setText(_("Another roll begins turn {number}:").format(number=state.turn.number + 1))
        for side in Side:
            self._dice[side].setValue(0)
            self._dice[side].setEnabled(side in rolling)
            self._bonuses[side].setEnabled(len(rolling) > 1)
        loser = self._loser_who_may_reroll()
        self._reroll.setVisible(loser is not None)
        if loser:
            price = names.points(self._tracker.match.ruleset.costs.reroll)
            offer = _("{side}: reroll for {points}").format(
                side=short(names.side_name(state.setup, loser)), points=price
            )
            self._reroll.setText(literal(offer))
        self._choose_default()
        self._dice[rolling[0]].setFocus()
        self._dice[rolling[0]].selectAll()

    def _choose_default(self) -> None:
        """Enter takes typed dice, or else rolls; but a second Enter must not roll into the next turn."""
        typed = any(field.value() for field in self._dice.values())
        turn = self._tracker.state.turn
        just_settled = not sides_to_roll(turn) and not turn.under_way
        self._enter.setDefault(typed)
        self._roll.setDefault(not typed and not just_settled)

    def _loser_who_may_reroll(self) -> Side | None:
        turn = self._tracker.state.turn
        if turn.under_way or not (turn.initiative and turn.initiative.winner):
            return None
        loser = turn.initiative.winner.enemy
        return loser if self._tracker.offers[Reroll(loser)].refusal is None else None

    def _pay_for_reroll(self) -> None:
        if loser := self._loser_who_may_reroll():
            self._tracker.perform(Reroll(loser))

    def _roll_dice(self) -> None:
        self._record(Both(random.randint(1, DIE_FACES), random.randint(1, DIE_FACES)))

    def _use_entered(self) -> None:
        if all(self._dice[side].value() for side in self._rolling()):
            self._record(Both(*(self._dice[side].value() or 1 for side in Side)))
        else:
            self.complain(_("Enter what each die shows, from 1 to 10."))

    def _record(self, dice: Both[int]) -> None:
        bonuses = Both(*(self._bonuses[side].value() for side in Side))
        self._tracker.perform(RollInitiative(dice, bonuses), Way.PROCEED)

    def _explain(self, refused: Refused) -> None:
        self.complain(". ".join(refusals.explain(refused.refusal, refused.command, self._tracker.state)))
