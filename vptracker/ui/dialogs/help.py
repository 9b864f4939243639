"""The rules reference, the sheet of keys and the About box."""

from html import escape

from PySide6 import __version__ as pyside_version
from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLabel, QTextBrowser, QWidget

from vptracker import __version__
from vptracker.bundled import resource
from vptracker.match.match import Match
from vptracker.storage.folders import Folders, as_players_find_it
from vptracker.text.reference import reference
from vptracker.text.translation import _
from vptracker.ui.forms.dialog import Dialog
from vptracker.ui.forms.fields import named, plain_label
from vptracker.ui.input.key_names import key_label
from vptracker.views import keys


def reference_dialog(parent: QWidget, match: Match) -> Dialog:
    return _page(parent, "reference", _("Rules reference"), reference(match))


def keys_dialog(parent: QWidget, match: Match, window_keys: dict[str, str]) -> Dialog:
    play, window = (
        keys.side_keys(match),
        {key_label(key): what for key, what in keys.message_keys().items()} | window_keys,
    )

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
    return _page(parent, "keys", _("Keys"), page)


def _page(parent: QWidget, identifier: str, title: str, html: str) -> Dialog:
    dialog = Dialog(parent, identifier, title)
    page = named(QTextBrowser(), f"{identifier}.text", title)
    page.document().setDocumentMargin(12)
    page.setHtml(html)
    dialog.body.addWidget(page)
    dialog.add_close(default=True)
    dialog.prefer_size(940, 680)
    return dialog


class AboutDialog(Dialog):
    def __init__(self, parent: QWidget, folders: Folders) -> None:
        super().__init__(parent, "about", _("About"))
        icon = QLabel()
        icon.setPixmap(QIcon(str(resource("icon.png"))).pixmap(self.styling.px(84)))
        self.body.addWidget(icon)
        self.body.addWidget(plain_label(f"vptracker {__version__}", "title"))
        paragraphs = (
            _(
                "An unofficial Victory Point tracker for Tannhäuser, "
                "not made or endorsed by the game's publishers."
            ),
            _("It uses Qt and PySide6 {version} under the LGPL, version 3.").format(version=pyside_version),
            _("Your matches are in {folder}").format(folder=as_players_find_it(folders.matches)),
        )
        text = named(plain_label("\n\n".join(paragraphs)), "about.text")
        text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.body.addWidget(text)
        self.add_close(default=True)
        self.prefer_size(520)
