"""Tab and Shift+Tab among painted widgets."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget


def move_focus(container: QWidget, forward: bool) -> bool:
    """To the next stop among its children, parent by parent. Says whether there was one."""
    widgets, focused = container.findChildren(QWidget), container.window().focusWidget()
    if not forward:
        widgets.reverse()
    start = widgets.index(focused) + 1 if focused in widgets else 0
    for each in widgets[start:] + widgets[:start]:
        if each.focusPolicy() & Qt.FocusPolicy.TabFocus and each.isVisible() and not each.focusProxy():
            each.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
            return True
    return False
