"""Names, tokens, objectives and the last change, as large as they can be."""

from collections.abc import Sequence

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout

from vptracker.rules.words import Both
from vptracker.ui.score.card import Card
from vptracker.ui.score.score_area import ScoreArea
from vptracker.ui.style.painting import CENTRE
from vptracker.ui.style.styling import Styling
from vptracker.ui.widgets.labels import LineLabel
from vptracker.ui.widgets.panel import Panel
from vptracker.views.display import BoardView
from vptracker.views.tally import TallyView


class Board(Card):
    def __init__(self, parent: Panel) -> None:
        super().__init__(parent)
        self._score_area = ScoreArea(self, large=True)
        self._change = LineLabel(self, "", 21, align=CENTRE)
        self._change.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._column = QVBoxLayout(self)
        self._column.addWidget(self._score_area, 1)
        self._column.addWidget(self._change)

    def set_view(self, view: BoardView, animated: bool) -> None:
        self.set_score(view.score)
        self._score_area.set_score(view.score, animated)
        self._change.setAccessibleIdentifier(f"{view.score.prefix}.message")
        self._change.set_text(view.last_change, self.styling.theme.quiet)

    def set_tally(self, scores: Both[TallyView | None]) -> None:
        if score := self._score_area.score:
            self._score_area.set_tally(scores[score.side])

    def glow_area(self) -> QRect:
        return self._score_area.geometry()

    def arrange(self) -> None:
        px = self.styling.px
        self._column.setContentsMargins(px(18), px(4), px(18), px(8))
        self._column.setSpacing(px(2))


class DisplayView(Panel):
    def __init__(self, parent: Panel, styling: Styling | None = None) -> None:
        super().__init__(parent, styling)
        self._boards = [Board(self), Board(self)]
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(0, 0, 0, 0)
        for board in self._boards:
            self._row.addWidget(board, 1)

    def set_views(
        self, views: Sequence[BoardView], scores: Both[TallyView | None], animated: bool = False
    ) -> None:
        for board, view in zip(self._boards, views, strict=True):
            board.set_view(view, animated)
            board.set_tally(scores)

    def arrange(self) -> None:
        self._row.setSpacing(self.styling.px(10))
