"""Naming the winner. It takes one tap, and Undo takes that back."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from vptracker.model import Tracker
from vptracker.requests import BackOut, CancelChange, KeepWayBack, Request
from vptracker.rules.commands import EndMatch
from vptracker.text.translation import _
from vptracker.ui.finish.finish_screen import draw_line
from vptracker.ui.forms.form import Page
from vptracker.ui.score.token_art import BRASS, draw_token
from vptracker.ui.style.painting import CENTRE, draw_box, draw_numeral, falling_light
from vptracker.ui.style.styling import Styling
from vptracker.ui.widgets.button import PaintedButton, draw_focus
from vptracker.ui.widgets.labels import LineLabel
from vptracker.ui.widgets.panel import Panel, centred, halves, take_bottom, take_top
from vptracker.views.controls import Tone, labelled
from vptracker.views.finish import EndingView, WinnerCard, ending_view, needs_winner
from vptracker.views.side import side_order


def before_leaving(parent: QWidget, tracker: Tracker, leave: Callable[[], object]) -> None:
    """`leave` goes on to another match. If this one needs a winner, it waits for the answer."""

    def leave_ended() -> None:
        ended = tracker.keeper.path
        leave()
        if tracker.keeper.path != ended:
            tracker.handle(KeepWayBack(ended))

    if needs_winner(tracker.match):
        tracker.handle(CancelChange())  # The ending would take that entry's place.
        WhoWonPage(parent, tracker, if_unfinished=leave, if_ended=leave_ended).open()
    else:
        leave()


class WhoWonPage(Page):
    def __init__(
        self,
        parent: QWidget,
        tracker: Tracker,
        if_unfinished: Callable[[], object] | None,
        if_ended: Callable[[], object] | None = None,
    ) -> None:
        """Without `if_unfinished`, it can't be left unfinished."""
        super().__init__(parent, "who-won", _("Who won?"))
        self._tracker, self._if_unfinished, self._if_ended = tracker, if_unfinished, if_ended
        self.title.setText("")  # It stands large over the cards.
        self._choices = _Choices(self.styling, can_leave=if_unfinished is not None)
        self._choices.requested.connect(self._choose)
        self.add(self._choices)
        self._refresh()
        tracker.changed.connect(self._refresh)  # Phones may still be scoring.
        tracker.opened.connect(self.close)

    def _refresh(self) -> None:
        self._choices.set_view(ending_view(self._tracker.context, side_order(self._tracker.settings)))

    def _choose(self, request: Request) -> None:
        self.accept()
        if not isinstance(request, EndMatch):
            then = self._if_unfinished
        else:  # If it is refused, the message line gives the reason.
            then = self._if_ended if self._tracker.handle(request).was_played else None
        if then:
            then()


class _Choices(Panel):
    def __init__(self, styling: Styling, can_leave: bool) -> None:
        super().__init__(None, styling)
        self._title = LineLabel(self, "end-match.question", 58, bold=True, align=CENTRE)
        self._particulars = LineLabel(self, "end-match.particulars", 18, align=CENTRE)
        self._note = LineLabel(self, "end-match.proposal", 18, bold=True, align=CENTRE)
        self._cards = _WinnerButton(self), _WinnerButton(self)
        self._draw, self._leave = PaintedButton(self), PaintedButton(self)
        leave = labelled("end-match.leave", _("Leave it unfinished"), BackOut(), Tone.QUIET)
        self._leave.set_control(leave if can_leave else None)

    def set_view(self, view: EndingView) -> None:
        theme = self.styling.theme
        self._title.set_text(_("Who won?"), theme.gold)
        self._particulars.set_text(view.particulars, theme.quiet)
        self._note.set_text(view.note, theme.text)
        for button, card in zip(self._cards, view.cards, strict=True):
            button.set_card(card)
        self._draw.set_control(view.draw)

    def arrange(self) -> None:
        styling, px = self.styling, self.styling.px
        area = centred(self.rect(), min(self.width(), px(1240)), self.height()).adjusted(0, 0, 0, -px(20))
        self.put(self._title, take_top(area, styling.text_px(72)))
        self.put(self._particulars, take_top(area, styling.text_px(28)))
        self.put(self._note, take_top(area, styling.text_px(30), px(8)))
        row = take_bottom(area, styling.finger * 6 // 5, px(24))
        for button, place in zip(self._cards, halves(area, px(26)), strict=True):
            self.put(button, place)
        buttons = [each for each in (self._draw, self._leave) if not each.isHidden()]
        width = max(styling.text_px(200), *(each.natural_width() for each in buttons))
        row = centred(row, (width + px(14)) * len(buttons) - px(14), row.height())
        self.put_row([(each, width) for each in buttons], row, px(14))


class _WinnerButton(PaintedButton):
    _card: WinnerCard

    def set_card(self, card: WinnerCard) -> None:
        self._card = card
        self.set_control(card.control)
        self.update()

    def paint(self, painter: QPainter) -> None:
        styling, theme, look, height = self.styling, self.styling.theme, self.appearance, self.height()
        card, colour = self._card, styling.colours[self._card.side]
        edge = theme.text if self.hovered else BRASS if look.tone is Tone.CHOSEN else theme.edge
        light = falling_light(theme.glow_of(colour), theme.card)
        draw_box(
            painter, self.rect(), styling.px(14), light, edge, styling.px(5) * (look.tone is Tone.CHOSEN) + 1
        )
        if self.hasFocus():
            draw_focus(painter, styling, self.rect())
        area = self.rect().adjusted(styling.px(16), height // 9, -styling.px(16), 0)
        number = centred(take_top(area, height * 45 // 100), height * 45 // 100, height * 45 // 100)
        draw_line(
            painter, styling, take_top(area, height // 5), look.label, styling.ink_of(card.side), True, 0.62
        )
        draw_line(painter, styling, take_top(area, height // 10), card.facts, theme.quiet, share=0.45)
        if card.is_pool:
            painter.translate(number.topLeft())
            draw_token(painter, number.width(), card.side, colour, card.number)
        else:
            digits = QRectF(centred(number, self.width() // 2, number.height() * 2 // 3))
            draw_numeral(painter, digits, str(card.number), theme.text)
