"""What fills the main window: the bar, warnings, the play view, the display or the finish, and the log."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QWidget

from vptracker.ui.play.play_view import PlayView
from vptracker.ui.style.painting import fill_all
from vptracker.ui.style.styling import Styling
from vptracker.ui.top_bar import Banner, TopBar
from vptracker.ui.widgets.panel import PaintedPanel, in_column, in_row, set_shown

if TYPE_CHECKING:
    from vptracker.ui.display import DisplayView
    from vptracker.ui.finish.finish_screen import FinishScreen
    from vptracker.ui.log import LogDrawer
    from vptracker.views.log import LogView

_NARROWEST_PLAY_VIEW = 950
_NARROWEST_LOG = 320


class MainView(PaintedPanel):
    """Its widgets last as long as the window does. Any match, language or theme is shown in place."""

    def __init__(self) -> None:
        super().__init__(None, Styling())
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.bar = TopBar(self)
        self.not_saved, self.notice = Banner(self, "not-saved"), Banner(self, "notice")
        # The play view has a scale of its own, because it shrinks when the log stands beside it.
        self.play_view = PlayView(self, Styling())
        self.shown: QWidget = self.play_view
        self.display: DisplayView | None = None
        self.finish: FinishScreen | None = None
        self.log: LogDrawer | None = None
        self._is_log_wanted = self._is_changing = False
        self._extra_columns = 0

        self._body = in_row((self.play_view, 1))
        self._column = in_column(self.bar, self.not_saved, self.notice, (self._body, 1), on=self)
        self.play_view.arranged.connect(self._place_low_log)

    @property
    def is_log_low(self) -> bool:
        """In a narrow window the log lies over the characters, and leaves the totals and messages in view."""
        room = self.width() - self._log_width()
        return self._is_log_wanted and not self.play_view.isHidden() and room < _NARROWEST_PLAY_VIEW

    def set_log(self, log: "LogView | None") -> None:
        """None closes the drawer."""
        if log is not None:
            if self.log is None:
                from vptracker.ui.log import LogDrawer

                self.log = LogDrawer(self, log)
            self.log.set_log(log)
        if self.log and self._is_log_wanted != (log is not None):
            self._is_log_wanted = log is not None
            self._fit()
            self._column.activate()
            self.log.entries.scroll_to_latest()

    def choose_view(self, is_display: bool, is_finished: bool) -> None:
        """The finish is made to be read across the room, so it stands for the display too."""
        if is_finished and self.finish is None:
            from vptracker.ui.finish.finish_screen import FinishScreen

            self.finish = FinishScreen(self, self.play_view.styling)
            self._body.insertWidget(0, self.finish, 1)
        if is_display and self.display is None:
            from vptracker.ui.display import DisplayView

            self.display = DisplayView(self, self.play_view.styling)
            self.display.hide()
            self._body.insertWidget(0, self.display, 1)
        wanted = self.finish if is_finished else self.display if is_display else self.play_view
        if wanted and wanted is not self.shown:
            set_shown(self.shown, False)
            set_shown(wanted, True)
            self.shown = wanted
            self._fit()

    def make_room(self, extra_columns: int, is_changing: bool) -> None:
        """A log that covers the targets steps aside while one of them is awaited for a change."""
        if (extra_columns, is_changing) != (self._extra_columns, self._is_changing):
            self._extra_columns, self._is_changing = extra_columns, is_changing
            self._fit()

    def paint(self, painter: QPainter) -> None:
        fill_all(painter, self.rect(), self.styling.theme.window)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def arrange(self) -> None:
        px = self.styling.px
        self._column.setContentsMargins(px(10), px(5), px(10), px(7))
        self._column.setSpacing(px(5))
        self._body.setSpacing(px(10))

    def _fit(self) -> None:
        is_beside = self._is_log_wanted and not self.is_log_low
        play_size = self.size() - QSize(self._log_width() * is_beside, 0)
        play = self.play_view.styling
        fitted_to = self.styling.size, play.size, play.extra_columns
        if (self.size(), play_size, self._extra_columns) != fitted_to:
            self.styling.fit(self.size())
            play.fit(play_size, self._extra_columns)
            self.restyle()
        self.arrange()
        if self.log:
            self.log.set_low(not is_beside)
            self._body.removeWidget(self.log)
            if is_beside:
                self.log.setFixedWidth(self._log_width())
                self._body.addWidget(self.log)
            self._place_low_log()
            set_shown(self.log, is_beside or (self._is_log_wanted and not self._is_changing))

    def _place_low_log(self) -> None:
        if self.log and self.is_log_low:
            area = self.play_view.area_without_scores().translated(self.play_view.pos())
            self.log.setFixedWidth(max(0, area.width()))  # It is nothing until the play view is laid out.
            self.log.setGeometry(area)
            self.log.raise_()

    def _log_width(self) -> int:
        return max(_NARROWEST_LOG, self.width() * 24 // 100)
