"""The mark in the bar, the Phones dialog, and what keeps both up to date."""

from collections import Counter

from PySide6.QtCore import QObject, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from vptracker import streams
from vptracker.model import Tracker
from vptracker.phones.links import SEATS, WATCH, print_links
from vptracker.requests import Notify
from vptracker.rules.setup import Setup
from vptracker.rules.vocabulary import Side
from vptracker.text import names
from vptracker.text.looks import Icon
from vptracker.text.translation import _, ngettext
from vptracker.ui.forms import fields
from vptracker.ui.forms.form import ButtonRole, Dialog
from vptracker.ui.forms.qr_code import QrCode
from vptracker.ui.phones.service import PhoneService
from vptracker.ui.style.painting import centred_square, draw_icon
from vptracker.ui.top_bar import TopBar
from vptracker.ui.widgets.button import PaintedButton
from vptracker.ui.widgets.panel import Panel, in_column, in_row
from vptracker.views.controls import Appearance, Control, Tone
from vptracker.views.side import side_order


class PhonesMark(PaintedButton):
    """A small phone for each side, lit while one is connected."""

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel)
        self._lit: dict[Side, bool] = {}

    def set_phones(self, setup: Setup, order: list[Side], connected: Counter[str], trouble: str) -> None:
        lines = [
            names.with_colon(names.leading_name(setup, side), count_in_words(side, connected[side]))
            for side in order
        ]
        lines += [count_in_words(WATCH, connected[WATCH])] if connected[WATCH] else []
        name = ". ".join([_("Phones"), *([trouble] if trouble else lines)])
        look = Appearance(tone=Tone.OUTLINED if trouble else Tone.QUIET)
        self.set_control(Control("phones.mark", name, look, tip=trouble or "\n".join(lines)))
        self._lit = {side: connected[side] > 0 and not trouble for side in order}
        self.update()

    def paint(self, painter: QPainter) -> None:
        super().paint(painter)
        theme, size = self.styling.theme, self.width() / 2
        for shift, (side, is_lit) in zip((-0.36, 0.36), self._lit.items(), strict=True):
            box = centred_square(QRectF(self.rect()), size).translated(shift * size, 0)
            if is_lit:
                painter.setOpacity(0.45)
                draw_icon(painter, box, Icon.PHONE, self.styling.ink_of(side), filled=True)
            painter.setOpacity(1 if is_lit else 0.6)
            draw_icon(painter, box, Icon.PHONE, self.styling.ink_of(side) if is_lit else theme.dim)


def count_in_words(seat: str, count: int) -> str:
    if seat == WATCH:
        return ngettext("{count} screen is watching", "{count} screens are watching", count)
    return ngettext("{count} phone", "{count} phones", count) if count else _("No phone yet")


class _Code(QWidget):
    def __init__(self, seat: str) -> None:
        super().__init__()
        prefix = f"phones.{seat}"
        self.title, self._code = fields.plain_label(kind="title"), fields.named(QrCode(), f"{prefix}.code")
        self._count = fields.named(fields.plain_label(), f"{prefix}.count")
        self._link = fields.named(QLineEdit(readOnly=True), f"{prefix}.link")
        link = in_row((self._link, 1), fields.push_button(f"{prefix}.copy", _("Copy"), self._copy))
        in_column(self.title, self._code, self._count, link, on=self)
        for part in (self.title, self._code, self._count):
            part.setAlignment(Qt.AlignmentFlag.AlignCenter)

    def set_link(self, name: str, link: str, connected: str, is_connected: bool) -> None:
        self.title.setText(names.short(name, 20))
        self._code.setAccessibleName(names.with_colon(_("QR code"), name))
        self._code.set_link(link)
        self._link.setAccessibleName(names.with_colon(_("Link"), name))
        if link != self._link.text():
            self._link.setText(link)
            self._link.setCursorPosition(0)
        fields.set_kind(self._count, "success" if is_connected else "").setText(connected)

    def _copy(self) -> None:
        self._link.selectAll()
        QApplication.clipboard().setText(self._link.text())


class PhonesDialog(Dialog):
    def __init__(self, parent: QWidget, tracker: Tracker, service: PhoneService) -> None:
        super().__init__(parent, "phones", _("Phones"))
        self._tracker, self._service = tracker, service
        self._lead = fields.plain_label(kind="caption")
        self._codes = {seat: _Code(seat) for seat in SEATS}
        self._advice = fields.named(fields.plain_label(), "phones.advice")
        self._advice_area = fields.scrolling(self._advice)
        parts = *self._codes.values(), self._advice_area
        middle = in_row(*((part, 1) for part in parts), gap=self.styling.px(24))
        self._network = fields.Picker[str]("phones.network", _("Network"), letters=16)
        self._network.activated.connect(self._change_network)
        self._watch = fields.choice_button("phones.watch", _("Watch only"), self._refresh)
        self._help = fields.choice_button("phones.help", _("Can't connect?"), self._refresh)
        caption = fields.plain_label(_("Network"), "caption", wrap=False)
        self.add(self._lead, (middle, 1), in_row(caption, (self._network, 1), self._watch, self._help))
        self.add_button("off", _("Turn off"), self._turn_off, ButtonRole.ResetRole)
        self._renew = self.add_button("new-codes", _("New codes"), self._new_codes, ButtonRole.ResetRole)
        close = self.add_button("close", _("Close"), self.close, ButtonRole.RejectRole)
        close.setDefault(True)
        service.changed.connect(self._refresh)
        self._refresh()
        self.prefer_size(760, 640)
        close.setFocus()

    def _refresh(self) -> None:
        service, setup = self._service, self._tracker.match.setup
        links, connected = service.links, service.connected
        advice = _help() if self._help.isChecked() else service.trouble
        self._advice.setText(advice)
        self._advice_area.setVisible(bool(advice))
        for side in Side:
            self._codes[side].title.setStyleSheet(f"color: {self.styling.ink_of(side)}")
        watch = _("This link shows the Display on a television, a tablet or a stream. It can't play.")
        play = _("Scan your code with a phone on this laptop's network. There is nothing to install.")
        self._lead.setText(watch if self._watch.isChecked() else play)
        self._lead.setVisible(not advice)
        for seat, code in self._codes.items():
            if seat in links:
                name = _("Watch only") if seat == WATCH else names.leading_name(setup, Side(seat))
                code.set_link(name, links[seat], count_in_words(seat, connected[seat]), connected[seat] > 0)
            code.setVisible(bool(links) and not advice and (seat == WATCH) == self._watch.isChecked())
        for button in (self._watch, self._renew):
            button.setEnabled(bool(links))
        self._list_networks(service.settings.address if links else "")
        if service.remark:
            self.show_error(service.remark)

    def _list_networks(self, in_use: str) -> None:
        options = {each.address: each.label for each in self._service.adapters}
        if in_use not in options:
            options = {in_use: _("This laptop only") if in_use else _("Choose…")} | options
        if list(options) != self._network.values or in_use != self._network.value:
            self._network.refill(options.items(), in_use)

    def _change_network(self) -> None:
        if address := self._network.value:
            self.show_error("")
            self._service.turn_on(address)

    def _new_codes(self) -> None:
        self._service.new_codes()
        self.show_success(_("The old links no longer work. Each phone scans its code again."))

    def _turn_off(self) -> None:
        self.accept()
        self._service.turn_off()


def _help() -> str:
    advice = [
        _("Put the phone on the same Wi-Fi as this laptop. Turn off any VPN on either."),
        _(
            "If the laptop's firewall asks about vptracker or Python, allow it on private networks. "
            "On Windows, the Wi-Fi must be set to Private."
        ),
        _(
            "Guest networks often keep devices apart. Turn on a phone's hotspot instead, "
            "join it with the laptop and the other phone, and choose it below."
        ),
        _("Windows asks only once. If it was refused, delete its rule that blocks vptracker or Python."),
        _(
            "On Android, allow the browser “Nearby devices”. "
            "On an iPhone, go on past “Not Secure”, and turn off Private Relay."
        ),
        _("The page can't keep a phone awake, so lengthen its auto-lock for the evening."),
    ]
    return "\n\n".join(advice)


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
