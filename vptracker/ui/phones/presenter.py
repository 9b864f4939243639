"""Shows the phones' state in the window."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from vptracker import streams
from vptracker.model import Tracker
from vptracker.phones.printing import print_links
from vptracker.requests import Notify
from vptracker.ui.phones.mark import PhonesMark
from vptracker.ui.phones.service import PhoneService
from vptracker.ui.top_bar import TopBar
from vptracker.views.side import side_order


class PhonesPresenter(QObject):
    def __init__(self, window: QWidget, bar: TopBar, tracker: Tracker) -> None:
        super().__init__(window)
        self._window, self._tracker = window, tracker
        service = self.service = PhoneService(self, tracker)
        self._mark = PhonesMark(bar)
        self._mark.clicked.connect(self.open_dialog)
        bar.add_mark(self._mark)
        service.changed.connect(self._refresh)
        tracker.settings_changed.connect(self._refresh)
        self._refresh()

    def open_dialog(self) -> None:
        from vptracker.ui.phones.dialog import PhonesDialog

        if not self.service.is_on:  # Otherwise a network that has since appeared would be taken unasked.
            self.service.turn_on()
        PhonesDialog(self._window, self._tracker, self.service).open()

    def turn_on_and_print(self, address: str, port: int | None) -> None:
        """For `--phones`."""
        service = self.service
        service.turn_on(address, port)
        if complaint := service.remark or service.trouble:
            streams.tell(complaint)
            self._tracker.handle(Notify(complaint))
        print_links(service.links)

    def resume(self) -> None:
        self.service.resume()
        if self.service.remark:
            self._tracker.handle(Notify(self.service.remark))

    def _refresh(self) -> None:
        service, tracker = self.service, self._tracker
        if service.is_on:
            order = side_order(tracker.settings)
            self._mark.set_phones(tracker.match.setup, order, service.connected, service.trouble)
        else:
            self._mark.set_control(None)
