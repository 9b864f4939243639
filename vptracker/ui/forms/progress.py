"""Long work on files, under a bar that shows only if it takes a while."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressDialog, QWidget

from vptracker.ui.forms.fields import named
from vptracker.ui.style.style_sheet import apply_style_sheet
from vptracker.ui.widgets.panel import styling_around

_STEPS, _PATIENCE_MS = 100, 300


def run_with_progress(parent: QWidget, label: str, work: Iterable[float]) -> None:
    """`work` yields the share that is done. The window and the phones are served meanwhile."""
    dialog = named(QProgressDialog(parent, labelText=label, minimumDuration=_PATIENCE_MS), "progress")
    apply_style_sheet(dialog, styling_around(parent))
    dialog.setWindowTitle("vptracker")
    dialog.setCancelButton(None)
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    dialog.setValue(0)
    try:
        for share in work:
            dialog.setValue(min(_STEPS - 1, int(share * _STEPS)))
    finally:
        dialog.reset()
        dialog.deleteLater()
