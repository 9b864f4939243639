"""What belongs to a side and to no character: the reroll, earnings, corrections and a scenario's buttons."""

from PySide6.QtCore import QRect

from vptracker.text.translation import _
from vptracker.ui.play.targets import HoldableTarget, Target, TargetGroup
from vptracker.ui.widgets.button import PaintedButton
from vptracker.ui.widgets.panel import Panel, take_bottom
from vptracker.views.controls import Appearance, Control, Tone
from vptracker.views.side import FooterView

_BUTTONS_A_PAGE = 3


class Footer(Panel):
    def __init__(self, parent: Panel, group: TargetGroup) -> None:
        super().__init__(parent)
        self._view: FooterView | None = None
        self._reroll, self._objective, self._earning = (Target(self, group) for _each in range(3))
        self._corrections = [HoldableTarget(self, group), HoldableTarget(self, group)]
        self.targets = [self._reroll, self._objective, self._earning, *self._corrections]

    def set_view(self, view: FooterView) -> None:
        if view != self._view:
            self._view = view
            for target, control in zip(self.targets, view, strict=True):
                target.set_control(control)
            self.rearrange()

    def stop_repeating(self) -> None:
        for target in self._corrections:
            target.stop_repeating()

    def arrange(self) -> None:
        styling, gap, square = self.styling, self.styling.px(6), self.styling.finger
        labelled = (self._reroll, self._objective, self._earning)
        spare = self.width() - 2 * square - 4 * gap - sum(each.natural_width() for each in labelled)
        padding = max(0, min(styling.px(16), spare // 4))
        self.put(self._reroll, QRect(0, 0, self._reroll.natural_width() + padding, self.height()))
        earnings = [(each, each.natural_width() + padding) for each in (self._objective, self._earning)]
        self.put_row([*earnings, *((each, square) for each in self._corrections)], self.rect(), gap)


class ScenarioButtons(Panel):
    """The house rules' own buttons, a few at a time, in a column beside the tokens."""

    def __init__(self, parent: Panel, group: TargetGroup) -> None:
        super().__init__(parent)
        self._controls: tuple[Control, ...] = ()
        self._more_identifier, self._page = "", 0
        self._slots = [Target(self, group) for _each in range(_BUTTONS_A_PAGE)]
        self._more = PaintedButton(self)
        self._more.clicked.connect(self._turn_page)
        self._show_page()

    @property
    def is_wanted(self) -> bool:
        return bool(self._controls)

    def set_controls(self, controls: tuple[Control, ...], more_identifier: str) -> None:
        if controls != self._controls:
            if len(controls) != len(self._controls):
                self._page = 0
            self._controls, self._more_identifier = controls, more_identifier
            self._show_page()

    def focus_first(self) -> None:
        if self.isVisible():
            self._slots[0].setFocus()

    def arrange(self) -> None:
        area, gap = self.rect(), self.styling.px(4)
        paging = [self._more] if self._pages > 1 else []
        buttons = [*self._slots[: len(self._controls)], *paging]
        height = min(self.styling.finger, (self.height() + gap) // max(1, len(buttons)) - gap)
        for button in reversed(buttons):
            self.put(button, take_bottom(area, height, gap))

    @property
    def _pages(self) -> int:
        return -(-len(self._controls) // _BUTTONS_A_PAGE)

    def _turn_page(self) -> None:
        self._page = (self._page + 1) % max(1, self._pages)
        self._show_page()

    def _show_page(self) -> None:
        shown = self._controls[self._page * _BUTTONS_A_PAGE :]
        for index, slot in enumerate(self._slots):
            slot.set_control(shown[index] if index < len(shown) else None)
        page = Appearance(_("More"), figure=f"{self._page + 1}/{self._pages}", tone=Tone.QUIET, compact=True)
        more = Control(self._more_identifier, f"{page.label} {page.figure}", page, counts_every_click=True)
        self._more.set_control(more if self._pages > 1 else None)
        self.rearrange()
