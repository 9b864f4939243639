"""The roll for initiative. It lies over the characters, so that the tokens stay in view."""

import random
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QPaintEvent, QPen, QPolygonF, QWheelEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QSpinBox, QWidget

from vptracker.model import Tracker
from vptracker.requests import Perform, PerformInstead, Press, PressNextTurn, Undo
from vptracker.rules.commands import Command, Reroll, RollInitiative
from vptracker.rules.limits import DIE_FACES, MAX_STAT
from vptracker.rules.refusals import Code, Way
from vptracker.rules.vocabulary import Both, Side
from vptracker.scorekeeper.outcome import Refused
from vptracker.text import names
from vptracker.text.looks import SHADES, Icon
from vptracker.text.translation import _, language
from vptracker.ui.forms.fields import card, literal, named, number_field, plain_label, push_button
from vptracker.ui.forms.form import Form
from vptracker.ui.play.play_view import PlayView
from vptracker.ui.score.token_art import BRIGHT_BRASS, IVORY
from vptracker.ui.style.painting import draw_box, draw_numeral
from vptracker.ui.style.styling import Styling
from vptracker.ui.widgets.panel import Transition, add_to, in_row, upright_painter
from vptracker.views.initiative import initiative_view
from vptracker.views.messages import refusal_sentence
from vptracker.views.side import side_order

# The five faces that show, in hundredths of the die's square. The last is the front one, with the number.
_TOP, _BOTTOM, _CHIN = (0, -47), (0, 47), (0, 31)
_FACES = (
    ((_TOP, (-46, -9), (-46, 13), (-30, 15)), 78),
    ((_TOP, (46, -9), (46, 13), (30, 15)), 125),
    (((-46, 13), _BOTTOM, _CHIN, (-30, 15)), 135),
    (((46, 13), _BOTTOM, _CHIN, (30, 15)), 175),
    ((_TOP, (30, 15), _CHIN, (-30, 15)), 100),
)
"""Each face's corners, and how dark it is against the side's colour, in percent."""


class Die(QSpinBox):
    """As a spin box it takes typed digits and screen readers know it. Its value is 0 until it is typed."""

    def __init__(self, side: Side, styling: Styling) -> None:
        super().__init__()
        self._side, self._styling = side, styling
        self._face: int | None = None
        self._has_won = self._is_by_keyboard = False
        self._tumble = Transition(self)
        self.setRange(0, DIE_FACES)
        self.setSpecialValueText("–")
        self.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.lineEdit().hide()
        self.valueChanged.connect(lambda: self.update())

    def set_face(self, face: int | None, has_won: bool) -> None:
        """The die as it lies on the table. A typed value is shown in its place."""
        if face and face != self._face and self._styling.animated and self.isVisible():
            self._tumble.restart()
        self._face, self._has_won = face, has_won
        self.update()

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(1, 1) * self._styling.finger

    def focusInEvent(self, event: QFocusEvent) -> None:
        reason = Qt.FocusReason
        self._is_by_keyboard = event.reason() in (reason.TabFocusReason, reason.BacktabFocusReason)
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The window's own keys, such as Undo's, go on to the window."""
        if event.text().isdecimal() or event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Backspace):
            super().keyPressEvent(event)
        else:
            event.ignore()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, face, side = self._styling.theme, self.value() or self._face, min(self.width(), self.height())
        has_won = self._has_won and not self.value()
        with upright_painter(self) as painter:
            painter.translate(self.width() / 2, self.height() / 2)
            painter.scale(side / 100, side / 100)
            if self.hasFocus() and self._is_by_keyboard:
                painter.fillRect(QRectF(-12, 48.5, 24, 1.5), QColor(theme.text))
            painter.rotate(-120 * (1 - self._tumble.progress))
            painter.scale(0.96, 0.96)
            edge = QColor(BRIGHT_BRASS if has_won else self._styling.ink_of(self._side))
            painter.setPen(QPen(edge, 2.4 if has_won else 0.9, j=Qt.PenJoinStyle.RoundJoin))
            for corners, darkness in _FACES:
                painter.setBrush(QColor(SHADES[self._styling.colours[self._side]].enamel[0]).darker(darkness))
                painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))
            draw_numeral(painter, QRectF(-17, -10, 34, 25), str(face or "?"), IVORY)
            if face in (6, 9):
                painter.fillRect(QRectF(-7, 18, 14, 2.4), QColor(IVORY))


class InitiativePanel(Form):
    """It lies over the characters, so that the loser sees the tokens while deciding whether to pay."""

    def __init__(self, table: PlayView, tracker: Tracker) -> None:
        super().__init__(table, "initiative-roll")
        named(self, self.identifier, _("Initiative"))
        self._table, self._tracker = table, tracker
        self._view = initiative_view(tracker.context)
        self._we_rolled = False
        self._correctable: tuple[Side, ...] = ()
        """Whose dice were just tapped in. Another tap on one of them puts it right."""
        self._verdict = named(plain_label(kind="heading"), "initiative-roll.verdict")
        self._note = named(plain_label(kind="caption"), "initiative-roll.note")
        self.add(in_row((self._verdict, 1), (self._note, 1)))
        self._note.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._dice = {side: Die(side, self.styling) for side in Side}
        self._pads = {side: QWidget() for side in Side}
        self._bonuses: dict[Side, QSpinBox] = {}
        self.add((in_row(*((self._card(side), 1) for side in side_order(tracker.settings))), 1))
        self._reroll = self.add_button("reroll", "", self._pay_for_reroll)
        self.last_row.addStretch()
        self._enter = self.add_button("enter", _("Use these dice"), self._use_entered)
        self._roll = self.add_button("roll", _("Roll for us"), self._roll_dice)
        self._undo = push_button("initiative-roll.undo", _("Undo"), self._take_back, Icon.UNDO)
        add_to(
            self.last_row,
            self._undo,
            push_button("initiative-roll.close", _("Close"), self.close, Icon.CROSS),
        )
        tracker.refused.connect(self._explain)
        tracker.changed.connect(self._follow_match)
        tracker.opened.connect(self.close)
        self._seated_as = self._seating()
        for signal in (tracker.changed, tracker.situation_changed, tracker.settings_changed):
            signal.connect(self._close_if_stale)
        table.arranged.connect(self._fit)
        self.closed.connect(lambda: table.window().setFocus())

    def open(self) -> None:
        self._fit()
        self.show()
        self._refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        with upright_painter(self) as painter:
            theme = self.styling.theme
            draw_box(painter, self.rect(), self.styling.px(14), theme.window, theme.gold)

    def _seating(self) -> tuple[object, ...]:
        tracker = self._tracker
        return *map(self._side_name, side_order(tracker.settings)), language(), tracker.context.state.result

    def _close_if_stale(self) -> None:
        if self._seating() != self._seated_as:
            self.close()

    def _fit(self) -> None:
        self.restyle()
        self.column.setSpacing(self.styling.px(4))
        self.setGeometry(self._table.area_without_scores())

    def tab_stops(self) -> list[QWidget]:
        """The dice come first, so that one is typed straight after the other."""
        return [*self._dice.values(), *super().tab_stops()]

    def _side_name(self, side: Side) -> str:
        return names.leading_name(self._tracker.match.setup, side)

    def _shortened(self, name: str) -> str:
        room = self._table.area_without_scores().width() // 7
        return self.styling.elided(name, room, self.styling.text_px(18), bold=True)

    def _card(self, side: Side) -> QWidget:
        prefix, die_name = f"initiative-roll.{side}", _("Die of {side}").format(side=self._side_name(side))
        die = named(self._dice[side], f"{prefix}.die", die_name)
        die.valueChanged.connect(self._follow_typing)
        faces = QGridLayout(self._pads[side])
        faces.setSpacing(self.styling.px(4))
        faces.setContentsMargins(0, 0, 0, 0)
        for face in range(1, DIE_FACES + 1):
            button = push_button("", str(face), partial(self._enter_face, side, face), kind="square")
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The keyboard types into the die.
            named(button, f"{prefix}.face.{face}", f"{die_name}: {face}")
            faces.addWidget(button, *divmod(face - 1, DIE_FACES // 2))
        bonus_name, start = _("Bonus of {side}").format(side=self._side_name(side)), self._view.bonuses[side]
        self._bonuses[side] = number_field(f"{prefix}.bonus", bonus_name, -MAX_STAT, MAX_STAT, start)
        name = plain_label(self._shortened(self._side_name(side)), "names", wrap=False)
        name.setStyleSheet(f"color: {self.styling.ink_of(side)}; font-weight: bold")
        name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        grid = QGridLayout(frame := card())
        grid.setContentsMargins(*[self.styling.px(5)] * 4)
        grid.setSpacing(self.styling.px(4))
        bonus = plain_label(_("Bonus"), "caption", wrap=False)
        grid.addLayout(in_row((name, 1), bonus, self._bonuses[side]), 0, 0, 1, 2)
        grid.addWidget(die, 1, 0)
        grid.addWidget(self._pads[side], 1, 1)
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(1, 2)
        grid.setRowStretch(1, 1)
        return frame

    def _refresh(self) -> None:
        view = self._view = initiative_view(self._tracker.context)
        self.show_error("")
        if not (view.is_settled and view.can_undo):
            self._correctable = ()
        for side in Side:
            self._dice[side].setValue(0)
            for field in (self._dice[side], self._pads[side]):
                field.setEnabled(side in (self._correctable or view.rolling))
            self._bonuses[side].setEnabled(len(view.rolling) > 1)
        loser = self._shortened(self._side_name(view.may_reroll or Side.A))
        self._reroll.setText(
            literal(_("{side}: reroll for {points}").format(side=loser, points=view.reroll_price))
        )
        self._reroll.setVisible(view.may_reroll is not None)
        self._undo.setEnabled(view.can_undo)
        self._follow_typing()
        first = self._dice[(self._correctable or view.rolling)[0]]
        first.setFocus()
        first.selectAll()

    def _follow_match(self) -> None:
        """A phone may pay for the reroll, or make a play that Undo here must not take back."""
        view = initiative_view(self._tracker.context)
        has_changed = view._replace(can_undo=self._view.can_undo) != self._view
        if has_changed or (self._correctable and not view.can_undo):
            self._refresh()
        self._undo.setEnabled(view.can_undo)

    def _follow_typing(self) -> None:
        """Once a die is entered, the panel is about the new roll and no longer about the last one."""
        view, is_typed = self._view, any(die.value() for die in self._dice.values())
        note = _("To correct a die, tap what it really shows.") if self._correctable else view.note
        self._verdict.setText(names.short(view.next_roll if is_typed else view.verdict, 70))
        self._note.setText("" if is_typed else note)
        for side, die in self._dice.items():
            is_stale = is_typed and side in view.rolling
            die.set_face(None if is_stale else view.faces[side], view.winner is side and not is_stale)
        self._enter.setVisible(is_typed)
        self._roll.setVisible(not is_typed)
        self._enter.setDefault(is_typed)
        # A second Enter or tap must not roll into the next turn.
        self._roll.stands_for = PressNextTurn() if view.is_settled else None
        self._roll.setDefault(not (is_typed or view.is_settled))

    def _enter_face(self, side: Side, face: int) -> None:
        view = self._view
        if side in self._correctable:
            dice = Both(view.faces.a or face, view.faces.b or face).replacing(side, face)
            self._tracker.handle(PerformInstead(self._roll_of(dice), Way.PROCEED))
            self._refresh()
            return
        self._dice[side].setValue(face)
        if all(self._dice[each].value() for each in view.rolling):
            self._use_entered()
            if self._view.is_settled and self._view is not view:
                self._correctable = view.rolling
                self._refresh()

    def _use_entered(self) -> None:
        if all(self._dice[side].value() for side in self._view.rolling):
            self._we_rolled = False
            self._perform(self._roll_of(Both(*(self._dice[side].value() or 1 for side in Side))))
        else:
            self.show_error(_("Enter what each die shows, from 1 to 10."))

    def _roll_dice(self) -> None:
        self._we_rolled = True
        self._perform(self._roll_of(Both(random.randint(1, DIE_FACES), random.randint(1, DIE_FACES))))

    def _pay_for_reroll(self) -> None:
        """Players who rolled here get the new die at once. Those with real dice roll their own."""
        if (loser := self._view.may_reroll) and self._perform(Reroll(loser)) and self._we_rolled:
            self._roll_dice()

    def _take_back(self) -> None:
        self._correctable = ()
        self._tracker.handle(Undo())
        self._refresh()

    def _roll_of(self, dice: Both[int]) -> RollInitiative:
        return RollInitiative(dice, Both(*(self._bonuses[side].value() for side in Side)))

    def _perform(self, command: Command) -> bool:
        """Says whether the panel is ready for the next step."""
        was_changing = self._tracker.context.pending is not None
        if not self._tracker.handle(Press(Perform(command, Way.PROCEED))).was_played:
            return False
        self._correctable = ()
        if was_changing:  # That earlier roll is now put right.
            self.accept()
        else:
            self._refresh()
        return not was_changing

    def _explain(self, refused: Refused) -> None:
        if refused.refusal.code is Code.ENTRY_UNPAID:  # The message line has the way on.
            self.close()
        else:
            self.show_error(refusal_sentence(self._tracker.context.state, *refused))
