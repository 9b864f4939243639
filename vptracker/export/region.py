"""What the system's region means for a spreadsheet."""

import sys
from contextlib import suppress

from vptracker.export.spreadsheet import delimiter_for


def csv_delimiter(decimal_point: str) -> str:
    """What Excel splits at: Windows has a setting for it, and elsewhere it follows from the decimal mark."""
    separator = _list_separator()
    return separator if separator in (",", ";", "|", "\t") else delimiter_for(decimal_point)


def _list_separator() -> str:
    if sys.platform == "win32":
        import winreg

        with (
            suppress(OSError),
            winreg.OpenKey(winreg.HKEY_CURRENT_USER, r"Control Panel\International") as key,
        ):
            return str(winreg.QueryValueEx(key, "sList")[0])
    return ""
