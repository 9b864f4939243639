"""What fills the main window for one match: the bar, warnings, the table or the display, and the log."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QSize

from vptracker.model import Tracker
from vptracker.ui.banner import Banner
from vptracker.ui.panel import Panel, holds_focus
from vptracker.ui.prompts import Prompts
from vptracker.ui.table import Table
from vptracker.ui.top_bar import TopBar

if TYPE_CHECKING:
    from vptracker.ui.log_drawer import LogDrawer

_NARROWEST_TABLE = 1000
_NARROWEST_LOG = 320


class Stage(Panel):
    def __init__(self, window: Panel, tracker: Tracker, prompts: Prompts) -> None:
        super().__init__(window)
        self._tracker = tracker
        self.bar = TopBar(self, tracker)
        self.not_saved = Banner(self, "not-saved", "copy")
        self.notice = Banner(self, "notice", "dismiss")
        self.table = Table(self, tracker, prompts)
        # Made when opened and deleted when closed, so plain play pays nothing for them.
        self.log: LogDrawer | None = None
        self._display: Panel | None = None

    @property
    def log_is_open(self) -> bool:
        return self.log is not None

    @property
    def display_is_open(self) -> bool:
        return self._display is not None

    def show_log(self, wanted: bool) -> None:
        if wanted and self.log is None:
            from vptracker.ui.log_drawer import LogDrawer

            self.log = LogDrawer(self, self._tracker)
            self.log.close_button.clicked.connect(lambda: self.show_log(False))
            self.log.show()
            self._views_changed()
            self.log.show_latest()
        elif not wanted and self.log:
            self._discard(self.log)
            self.log = None
            self._views_changed()

    def show_display(self, wanted: bool) -> None:
        if wanted and self._display is None:
            from vptracker.ui.display import Display

            self._display = Display(self, self._tracker)
            self._display.stackUnder(self.table)
            self._display.show()
        elif not wanted and self._display:
            self._discard(self._display)
            self._display = None
        if wanted and holds_focus(self.table):
            self.window().setFocus()
        self.table.setVisible(not wanted)
        self._views_changed()

    def escape(self) -> bool:
        """Back out of one thing, the most passing first. Says whether there was anything."""
        if self.table.escape():
            return True
        if self.log:
            self.show_log(False)
        elif self._display:
            self.show_display(False)
        elif holds_focus(self):
            self.window().setFocus()
        else:
            return False
        return True

    def arrange(self) -> None:
        look = self.look
        log_width = max(_NARROWEST_LOG, self.width() // 4) if self.log else 0
        # The log moves the table aside where both fit, and otherwise lies over it.
        aside = log_width if self.width() - log_width >= _NARROWEST_TABLE else 0
        look.fit(QSize(self.width() - aside, self.height()))
        margin, gap = look.px(10), look.px(6)
        area = self.rect().adjusted(margin, gap, -margin, -margin)
        for strip, height in (
            (self.bar, look.finger),
            (self.not_saved, look.finger + 4),
            (self.notice, look.finger + 4),
        ):
            if strip is self.bar or not strip.isHidden():
                self.put(strip, QRect(area.x(), area.y(), area.width(), height))
                area.setTop(area.y() + height + gap)
        if self.log:
            self.put(self.log, area.adjusted(area.width() - log_width + margin, 0, 0, 0))
        self.put(self._display or self.table, area.adjusted(0, 0, -aside, 0))

    def _views_changed(self) -> None:
        self.bar.show_views(self.log_is_open, self.display_is_open)
        self.arrange()
        self.update()

    def _discard(self, view: Panel) -> None:
        if holds_focus(view):
            self.window().setFocus()
        view.discard()
