"""The rules reference, the sheet of keys and the About box."""

from collections.abc import Callable, Iterable
from html import escape

from PySide6 import __version__ as pyside_version
from PySide6.QtCore import QRectF, QSize, Qt, QUrl
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QLabel, QTextBrowser, QWidget

from vptracker import __version__
from vptracker.bundled import resource
from vptracker.match.match import Match
from vptracker.storage.folders import Folders
from vptracker.text.looks import Icon
from vptracker.text.reference import Reference, Rule
from vptracker.text.translation import _
from vptracker.ui.forms.fields import named, plain_label
from vptracker.ui.forms.form import Dialog, Page
from vptracker.ui.input.keys import key_label
from vptracker.ui.style.painting import draw_icon, picture_of
from vptracker.ui.style.styling import Styling
from vptracker.ui.widgets.panel import styling_around
from vptracker.views import keys


def reference_page(parent: QWidget, card: Reference) -> Page:
    return _TextPage(parent, "reference", _("Rules reference"), lambda styling: _as_html(card, styling))


def _as_html(card: Reference, styling: Styling) -> str:
    theme, size = styling.theme, styling.text_px(22)

    def row(rule: Rule) -> str:
        icon = f"<img src='icon:{rule.icon.name}' width='{size}' height='{size}'>" if rule.icon else ""
        price = f" &nbsp;<b style='color: {theme.gold}'>{escape(rule.amount)}</b>" if rule.amount else ""
        name = f"<b>{escape(rule.name)}</b>{price}{'<br>' * bool(rule.words)}" if rule.name else ""
        words = f"<span style='color: {theme.quiet}'>{escape(rule.words)}</span>"
        return f"<tr><td width='{size * 3 // 2}'>{icon}</td><td>{name}{words}</td></tr>"

    def section(title: str, rules: Iterable[Rule]) -> str:
        heading = f"<h3 style='color: {theme.gold}'>{escape(title)}</h3>"
        return f"{heading}<table cellpadding='{styling.px(4)}'>{''.join(map(row, rules))}</table>"

    left = section(_("Spending"), card.spending)
    right = section(_("Earning"), card.earning) + section(_("The pool"), card.pool)
    return (
        f"<p>{'<br>'.join(map(escape, card.using))}</p><p><b>{escape(card.about)}</b><br></p>"
        f"<table width='100%'><tr><td width='55%'>{left}</td>"
        f"<td style='padding-left: {size}px'>{right}</td></tr></table>"
    )


def keys_page(parent: QWidget, match: Match, window_keys: dict[str, str]) -> Page:
    play = keys.side_keys(match)
    window = {key_label(key): what for key, what in keys.message_keys().items()} | window_keys

    def table(rows: dict[str, str]) -> str:
        cells = (
            f"<tr><th align='left' style='padding-right: 12px'>{escape(key)}</th><td>{escape(what)}</td></tr>"
            for key, what in rows.items()
        )
        return f"<td width='50%'><table cellpadding='2'>{''.join(cells)}</table></td>"

    lead = _(
        "Press a side, a character and an action: A, 2, M is a Move for the left side's second character. "
        "Tab and Space reach everything too. Digits need no Shift on any layout. "
        "Under a layout without Latin letters, press the keys that have them on a US keyboard."
    )
    page = f"<p>{escape(lead)}</p><table width='100%'><tr>{table(play)}{table(window)}</tr></table>"
    return _TextPage(parent, "keys", _("Keys"), lambda _styling: page)


class _Text(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> QPixmap:
        """Its only pictures are icons, which are painted for the screen's own pixels."""
        styling = styling_around(self)
        side = round(styling.text_px(22) * self.devicePixelRatioF())
        box, icon = QRectF(0, 0, side, side), Icon[QUrl(name).path()]
        return picture_of(
            lambda painter: draw_icon(painter, box, icon, styling.theme.text), QSize(side, side)
        )


class _TextPage(Page):
    def __init__(self, parent: QWidget, identifier: str, title: str, html: Callable[[Styling], str]) -> None:
        super().__init__(parent, identifier, title)
        self._html, self._text = html, named(_Text(), f"{identifier}.text", title)
        self.add(self._text)
        self._text.setFocus()

    def fit(self) -> None:
        super().fit()
        self._text.clear()
        self._text.document().setDocumentMargin(self.styling.px(18))
        self._text.setHtml(self._html(self.styling))


class AboutDialog(Dialog):
    def __init__(self, parent: QWidget, folders: Folders) -> None:
        super().__init__(parent, "about", _("About"))
        icon = QLabel()
        icon.setPixmap(QIcon(str(resource("icon.png"))).pixmap(self.styling.px(84)))
        paragraphs = (
            _(
                "An unofficial Victory Point tracker for Tannhäuser, "
                "not made or endorsed by the game's publishers."
            ),
            _("It uses Qt and PySide6 {version} under the LGPL, version 3.").format(version=pyside_version),
            _("Your matches are in {folder}").format(folder=folders.matches),
        )
        text = named(plain_label("\n\n".join(paragraphs)), "about.text")
        text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.add(icon, plain_label(f"vptracker {__version__}", "title"), text)
        self.add_close(default=True)
        self.prefer_size(520)
