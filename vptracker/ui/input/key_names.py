"""Names for key presses that hold under any keyboard layout.

Qt's own shortcuts miss Ctrl+Z under a Russian layout, and a Cyrillic alias for it would be ambiguous
under two layouts. So the window names every key here, and then triggers the action itself.
"""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

_XKB_ROWS = {24: "QWERTYUIOP", 38: "ASDFGHJKL", 52: "ZXCVBNM"}
_XKB_CODES = {first + step: letter for first, row in _XKB_ROWS.items() for step, letter in enumerate(row)}
_XKB_SLASH = 61
_MAC_CODES = dict(enumerate("ASDFHGZXCV BQWERYT")) | {
    31: "O", 32: "U", 34: "I", 35: "P", 37: "L", 38: "J", 40: "K", 45: "N", 46: "M",
}  # fmt: skip


def key_name(event: QKeyEvent) -> str:
    """Such as "M", "?", "F11" or "Ctrl+Shift+Z"."""
    held, key = event.modifiers(), event.key()
    shifted = bool(held & Qt.KeyboardModifier.ShiftModifier)
    if key >= Qt.Key.Key_Escape:
        name = QKeySequence(key).toString()
    elif (
        key == Qt.Key.Key_Comma
        and shifted
        and sys.platform == "linux"
        and event.nativeScanCode() == _XKB_SLASH
    ):
        name = "?"  # Where it is engraved, though the Russian layout has a comma there.
    else:
        name = chr(key) if key < 0x80 else _letter_at(event)
    if not name:
        return ""
    prefixes = [
        "Ctrl+" if held & Qt.KeyboardModifier.ControlModifier else "",
        "Alt+" if held & Qt.KeyboardModifier.AltModifier else "",
        "Meta+" if held & Qt.KeyboardModifier.MetaModifier else "",
        "Shift+" if shifted and name[0].isalpha() else "",  # Some layouts need Shift for digits and signs.
    ]
    return "".join(prefixes) + name


def _letter_at(event: QKeyEvent) -> str:
    """The Latin letter that a US layout has on this physical key."""
    if sys.platform == "win32":
        code = event.nativeVirtualKey()
        return chr(code) if ord("A") <= code <= ord("Z") else ""
    if sys.platform == "darwin":
        return _MAC_CODES.get(event.nativeVirtualKey(), "").strip()
    return _XKB_CODES.get(event.nativeScanCode(), "")
