"""Short animations. They only decorate: the state they show is final from the first frame."""

from PySide6.QtCore import QEasingCurve, QVariantAnimation
from PySide6.QtWidgets import QWidget

LONGEST_MS = 280


class Transition(QVariantAnimation):
    """Runs from 0 to 1, and repaints its widget on the way."""

    def __init__(self, widget: QWidget, milliseconds: int = LONGEST_MS) -> None:
        super().__init__(widget)
        self._widget = widget
        self.setStartValue(0.0)
        self.setEndValue(1.0)
        self.setDuration(milliseconds)
        self.setEasingCurve(QEasingCurve.Type.OutQuad)
        self.valueChanged.connect(self._repaint)

    @property
    def progress(self) -> float:
        return float(self.currentValue()) if self.state() == QVariantAnimation.State.Running else 1.0

    def restart(self) -> None:
        self.stop()
        self.start()

    def _repaint(self, progress: float) -> None:
        if progress > 0:  # At 0 the widget still looks as it did.
            self._widget.update()
