"""Short animations. They only decorate: the state they show is final from the first frame."""

from collections.abc import Callable

from PySide6 import QtCore
from PySide6.QtWidgets import QWidget

LONGEST_MS = 280


class Transition:
    """Runs from 0 to 1, and repaints its widget on the way, or calls `on_frame` instead."""

    def __init__(
        self, widget: QWidget, milliseconds: int = LONGEST_MS, on_frame: Callable[[], None] | None = None
    ) -> None:
        self._widget, self._milliseconds, self._on_frame = widget, milliseconds, on_frame or widget.update
        self._animation: QtCore.QVariantAnimation | None = None
        """It is made at the first use, so that a launch builds none of Qt's animation classes."""

    @property
    def progress(self) -> float:
        animation = self._animation
        return (
            float(animation.currentValue())
            if animation and animation.state() == animation.State.Running
            else 1.0
        )

    def restart(self) -> None:
        self._animation = self._animation or self._make_animation()
        self._animation.stop()
        self._animation.start()

    def stop(self) -> None:
        if self._animation:
            self._animation.stop()

    def _make_animation(self) -> "QtCore.QVariantAnimation":
        animation = QtCore.QVariantAnimation(
            self._widget, startValue=0.0, endValue=1.0, duration=self._milliseconds
        )
        animation.setEasingCurve(QtCore.QEasingCurve.Type.OutQuad)
        animation.valueChanged.connect(self._show_frame)
        return animation

    def _show_frame(self, progress: float) -> None:
        if progress > 0:  # At 0 the widget still looks as it did.
            self._on_frame()
