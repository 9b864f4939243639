"""The initiative roll, with the program's dice or real ones."""

import random
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QSpinBox, QVBoxLayout, QWidget

from vptracker.model import Refused, Tracker
from vptracker.rules.commands import Command, Reroll, RollInitiative
from vptracker.rules.limits import DIE_FACES, MAX_FIGURE
from vptracker.rules.refusals import Way
from vptracker.rules.words import Both, Side
from vptracker.text import names
from vptracker.text.translation import _
from vptracker.ui.dialogs.base import ButtonRole, Dialog
from vptracker.ui.dialogs.dice import Die, FacePad
from vptracker.ui.dialogs.fields import card, literal, named, number_field, plain_label, push_button, short
from vptracker.views.initiative import initiative_view
from vptracker.views.messages import refusal_sentence


class InitiativeDialog(Dialog):
    def __init__(self, parent: QWidget, tracker: Tracker) -> None:
        super().__init__(parent, "initiative-roll", _("Initiative"))
        self._tracker = tracker
        self._view = initiative_view(tracker.situation)
        self._we_rolled = False
        self._verdict = named(plain_label(kind="title"), "initiative-roll.verdict")
        self._note = named(plain_label(kind="caption"), "initiative-roll.note")
        for label in (self._verdict, self._note):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
            self.body.addWidget(label)
        self._dice = {side: Die(side, self.styling) for side in Side}
        self._pads: dict[Side, FacePad] = {}
        self._bonuses = {side: self._bonus_field(side) for side in Side}
        cards = QHBoxLayout()
        for side in Side:
            cards.addWidget(self._card(side), 1)
        self.body.addLayout(cards, 1)
        self._reroll = push_button("initiative-roll.reroll", "", self._pay_for_reroll)
        self.body.addWidget(self._reroll)
        self._undo = self.add_button("undo", _("Undo"), self._take_back, ButtonRole.ResetRole)
        self._enter = self.add_button("enter", _("Use these dice"), self._use_entered)
        self._roll = self.add_button("roll", _("Roll for us"), self._roll_dice)
        self.add_close()
        policy = self._reroll.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # So that no button moves under the pointer between rolls.
        self._reroll.setSizePolicy(policy)
        self._refresh()
        tracker.refused.connect(self._explain)
        self.prefer_size(700, 600)

    def tab_stops(self) -> list[QWidget]:
        """The dice come first, so that one is typed straight after the other."""
        return list(dict.fromkeys([*self._dice.values(), *super().tab_stops()]))

    def _side_name(self, side: Side) -> str:
        return names.side_name(self._tracker.match.setup, side)

    def _bonus_field(self, side: Side) -> QSpinBox:
        name = _("Bonus of {side}").format(side=self._side_name(side))
        return number_field(
            f"initiative-roll.{side}.bonus", name, -MAX_FIGURE, MAX_FIGURE, self._view.bonuses[side]
        )

    def _card(self, side: Side) -> QWidget:
        prefix, die_name = f"initiative-roll.{side}", _("Die of {side}").format(side=self._side_name(side))
        die = named(self._dice[side], f"{prefix}.die", die_name)
        die.valueChanged.connect(self._choose_default)
        pad = self._pads[side] = FacePad(prefix, die_name, self.styling.px(4))
        pad.tapped.connect(partial(self._enter_face, side))
        name = plain_label(short(self._side_name(side), 10), "title", wrap=False)
        name.setStyleSheet(f"color: {self.styling.theme.sides[side]}")
        heading = QHBoxLayout()
        heading.addWidget(name, 1)
        heading.addWidget(plain_label(_("Bonus"), "caption", wrap=False))
        heading.addWidget(self._bonuses[side])
        frame = card()
        column = QVBoxLayout(frame)
        column.setContentsMargins(*[self.styling.px(10)] * 4)
        column.addLayout(heading)
        column.addWidget(die, 1)
        column.addWidget(pad)
        return frame

    def _refresh(self) -> None:
        view = self._view = initiative_view(self._tracker.situation)
        self.show_error("")
        self._verdict.setText(short(view.verdict, 70))
        self._note.setText(view.note)
        for side in Side:
            self._dice[side].set_face(view.faces[side], view.winner is side)
            for field in (self._dice[side], self._pads[side]):
                field.setEnabled(side in view.rolling)
            self._bonuses[side].setEnabled(len(view.rolling) > 1)
        self._reroll.setText(literal(short(view.reroll_label, 70)))
        self._reroll.setVisible(view.may_reroll is not None)
        self._undo.setEnabled(view.can_undo)
        self._choose_default()
        self._dice[view.rolling[0]].setFocus()
        self._dice[view.rolling[0]].selectAll()

    def _choose_default(self) -> None:
        """Enter takes typed dice, or else rolls. A second Enter must not roll into the next turn."""
        is_typed = any(die.value() for die in self._dice.values())
        self._enter.setEnabled(is_typed)
        self._enter.setDefault(is_typed)
        self._roll.setDefault(not (is_typed or self._view.is_settled))

    def _enter_face(self, side: Side, face: int) -> None:
        self._dice[side].setValue(face)
        if all(self._dice[each].value() for each in self._view.rolling):
            self._use_entered()

    def _use_entered(self) -> None:
        if all(self._dice[side].value() for side in self._view.rolling):
            self._we_rolled = False
            self._record(Both(*(self._dice[side].value() or 1 for side in Side)))
        else:
            self.show_error(_("Enter what each die shows, from 1 to 10."))

    def _roll_dice(self) -> None:
        self._we_rolled = True
        self._record(Both(random.randint(1, DIE_FACES), random.randint(1, DIE_FACES)))

    def _pay_for_reroll(self) -> None:
        """Players who rolled here get the new die at once. Those with real dice roll their own."""
        if (loser := self._view.may_reroll) and self._perform(Reroll(loser)) and self._we_rolled:
            self._roll_dice()

    def _take_back(self) -> None:
        self._tracker.undo()
        self._refresh()

    def _record(self, dice: Both[int]) -> None:
        self._perform(RollInitiative(dice, Both(*(self._bonuses[side].value() for side in Side))))

    def _perform(self, command: Command) -> bool:
        """Says whether the dialog is ready for the next step."""
        was_changing = self._tracker.situation.changing is not None
        if not self._tracker.perform(command, Way.PROCEED):
            return False
        if was_changing:  # That earlier roll is now put right.
            self.accept()
        else:
            self._refresh()
        return not was_changing

    def _explain(self, refused: Refused) -> None:
        self.show_error(refusal_sentence(self._tracker.situation.state, *refused))
