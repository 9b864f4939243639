"""One character: who it is, what it may still spend, and its targets."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from vptracker.model import Tracker
from vptracker.rules.casualties import reinforcements_left
from vptracker.rules.commands import Buy, Eliminate, Reinforce, Wound
from vptracker.rules.spending import allowance, spends_open_to
from vptracker.rules.state import State
from vptracker.rules.words import Role, Spend, Who
from vptracker.text import names
from vptracker.text.translation import N_, _, pgettext
from vptracker.ui.buttons import Target
from vptracker.ui.faces import Face, Tone
from vptracker.ui.icons import Icon
from vptracker.ui.painting import draw_box, draw_text
from vptracker.ui.panel import PaintedLabel, PaintedPanel, Panel, holds_focus, set_tip

_MOST_PIPS = 4
_ICONS = {
    Spend.MOVE: Icon.MOVE,
    Spend.COUNTER: Icon.COUNTER,
    Spend.HEAL: Icon.HEAL,
    Spend.SKILL_SECONDARY: Icon.SECONDARY,
    Spend.SKILL_PRIMARY: Icon.PRIMARY,
}
_BONUSES = {
    Spend.MOVE: N_("+{count} Movement"),
    Spend.COUNTER: N_("struck back"),
    Spend.HEAL: N_("healed {count}"),
    Spend.SKILL_SECONDARY: N_("skill"),
    Spend.SKILL_PRIMARY: N_("skill"),
}


def spend_face(spend: Spend, price: int | None = None, movement: int | None = None) -> Face:
    match spend:
        case Spend.MOVE if movement is not None:
            caption = pgettext("button", "Move {movement}").format(movement=movement)
        case Spend.MOVE:
            caption = pgettext("button", "Move")
        case Spend.COUNTER:
            caption = pgettext("button", "Counter")
        case Spend.HEAL:
            caption = pgettext("button", "Heal")
        case Spend.SKILL_SECONDARY:
            caption = pgettext("button", "Secondary")
        case Spend.SKILL_PRIMARY:
            caption = pgettext("button", "Primary")
    return Face(caption, _ICONS[spend], str(price))


class Condition(NamedTuple):
    left: int
    cap: int
    bonuses: str
    eliminated: bool


class NamePlate(PaintedLabel):
    def __init__(self, row: Panel, identifier: str, name: str, role: Role, who: Who) -> None:
        super().__init__(row, identifier)
        self._name, self._role, self._side = name, names.term(role), who.side
        self.condition: Condition | None = None
        set_tip(self, name)

    def show_condition(self, condition: Condition) -> None:
        if condition == self.condition:
            return
        self.condition = condition
        spendable = _("may spend {left} of {cap}").format(left=condition.left, cap=condition.cap)
        facts = [_("eliminated")] if condition.eliminated else [spendable, condition.bonuses]
        self.setAccessibleName(", ".join(filter(None, [self._name, self._role, *facts])))
        self.update()

    def paint(self, painter: QPainter) -> None:
        assert self.condition
        look, middle = self.look, self.height() // 2
        size, smallest = look.text_px(15), look.text_px(13)
        while size > smallest and look.metrics(size, True).horizontalAdvance(self._name) > self.width():
            size -= 1
        # In the middle, because Commando Alpha and Commando Delta differ only at the end.
        name = look.metrics(size, True).elidedText(self._name, Qt.TextElideMode.ElideMiddle, self.width())
        box = QRect(0, middle - look.text_px(21), self.width(), look.text_px(22))
        ink = look.theme.dim if self.condition.eliminated else look.theme.text
        draw_text(painter, box, name, look.font(size, True), ink)
        if self.condition.eliminated:
            strike = box.center().y() + 1
            painter.drawLine(0, strike, look.metrics(size, True).horizontalAdvance(name), strike)
        self._paint_condition(painter, QRect(0, middle + 1, self.width(), look.text_px(19)), self.condition)

    def _paint_condition(self, painter: QPainter, line: QRect, condition: Condition) -> None:
        look, theme = self.look, self.look.theme
        font, metrics, pitch = look.font(look.text_px(13)), look.metrics(look.text_px(13)), look.text_px(15)
        if condition.eliminated:
            draw_text(painter, line, self._role, font, theme.dim)
            return
        count = f"{condition.left}/{condition.cap}"
        pips = pitch * condition.cap if condition.cap <= _MOST_PIPS else metrics.horizontalAdvance(count) + 4
        role = metrics.horizontalAdvance(self._role) + look.px(7)
        if (
            role + pips + metrics.horizontalAdvance(condition.bonuses) <= line.width()
        ):  # Else the role gives way.
            draw_text(painter, line, self._role, font, theme.quiet)
            line.setLeft(role)
        if condition.cap > _MOST_PIPS:
            draw_text(painter, line, count, font, theme.gold)
        else:
            painter.setPen(QPen(QColor(theme.gold), 1.4))
            for pip in range(condition.cap):
                painter.setBrush(QColor(theme.gold) if pip < condition.left else Qt.BrushStyle.NoBrush)
                centre = QPointF(line.x() + pitch * (pip + 0.42), line.y() + line.height() / 2)
                painter.drawEllipse(centre, pitch * 0.33, pitch * 0.33)
        line.setLeft(line.x() + pips + look.px(3))
        bonuses = metrics.elidedText(condition.bonuses, Qt.TextElideMode.ElideRight, line.width())
        draw_text(painter, line, bonuses, font, theme.sides[self._side])


class CharacterRow(PaintedPanel):
    def __init__(self, parent: Panel, tracker: Tracker, who: Who) -> None:
        super().__init__(parent)
        self._tracker, self.who = tracker, who
        setup, prefix = tracker.match.setup, f"{who.side}.{who.number}"
        self._name = names.character_name(setup, who)
        self._acting = self._eliminated = False
        self._showing: tuple[object, ...] = ()
        self.columns: dict[Spend, int] = {}
        self._plate = NamePlate(self, f"{prefix}.name", self._name, setup.character(who).role, who)
        self.spends = {
            spend: Target(self, f"{prefix}.{spend}", Buy(who, spend)) for spend in spends_open_to(setup, who)
        }
        self.wound = Target(self, f"{prefix}.wound", Wound(who)) if setup.wounds else None
        self.eliminate = Target(self, f"{prefix}.eliminate", Eliminate(who))
        self.reinforce = Target(self, f"{prefix}.reinforce", Reinforce(who))
        self.targets = [*self.spends.values(), *filter(None, [self.wound]), self.eliminate, self.reinforce]
        self.eliminate.wear(
            Face(icon=Icon.CROSS, tone=Tone.QUIET), _("Eliminate {name}").format(name=self._name)
        )
        set_tip(self.eliminate, self.eliminate.accessibleName())
        self._show_targets()

    @property
    def first_target(self) -> Target:
        return self.reinforce if self._eliminated else self.targets[0]

    def refresh(self) -> None:
        ruleset, state, who = self._tracker.match.ruleset, self._tracker.state, self.who
        acting, eliminated = state.activation.belongs_to(who), state.is_eliminated(who)
        lit = [self._tracker.offers[target.command].lit for target in self.spends.values()]
        showing = (acting, eliminated, lit, state.wounds(who), state.activation.spends_by(who))
        if showing == self._showing and not eliminated:  # A move leaves most rows as they were.
            return
        self._showing = showing
        self._plate.show_condition(
            Condition(*allowance(ruleset, state, who), _bonuses(state, who), eliminated)
        )
        if (acting, eliminated) != (self._acting, self._eliminated):
            self._acting, self._eliminated = acting, eliminated
            self._show_targets()
            self.arrange()
            self.update()
        if eliminated:
            self._refresh_reinforce()
            return
        for spend, target in self.spends.items():
            self._refresh_spend(spend, target)
        if self.wound:
            left, rows = state.health(who), state.setup.character(who).health_rows
            name = _("Wound {name}, health {left} of {rows}").format(name=self._name, left=left, rows=rows)
            self.wound.wear(Face(pgettext("button", "Wound"), health=(left, rows)), name)

    def arrange(self) -> None:
        look = self.look
        margin = max(0, min(look.px(4), (self.height() - look.finger) // 2))
        gap, strip = look.px(4), self.rect().adjusted(look.px(12), margin, -look.px(4), -margin)
        if self._eliminated:
            room = self.put_row([(self.reinforce, self.reinforce.natural_width() + look.px(16))], strip, gap)
        else:
            squares = [(target, target.natural_width()) for target in (self.wound, self.eliminate) if target]
            room = self.put_row(squares, strip, gap)
            for spend, width in reversed(self.columns.items()):
                if spend in self.spends:
                    self.put(
                        self.spends[spend], QRect(strip.x() + room - width, strip.y(), width, strip.height())
                    )
                room -= width + gap
        self.put(self._plate, QRect(strip.x(), 0, room, self.height()))

    def paint(self, painter: QPainter) -> None:
        theme = self.look.theme
        edge = theme.sides[self.who.side] if self._acting else None
        draw_box(
            painter, self.rect(), self.look.px(10), theme.window if self._eliminated else theme.row, edge, 1.5
        )

    def _show_targets(self) -> None:
        had_focus = holds_focus(self)
        for target in self.targets:
            target.setVisible((target is self.reinforce) == self._eliminated)
        if had_focus and not holds_focus(self):
            (self.reinforce if self._eliminated else self.eliminate).setFocus()

    def _refresh_spend(self, spend: Spend, target: Target) -> None:
        offer = self._tracker.offers[target.command]
        movement = self._tracker.state.movement(self.who) if spend is Spend.MOVE else None
        facts = [names.term(spend), self._name, _("costs {price}").format(price=offer.price)]
        if movement is not None:
            facts.append(_("Movement {movement}").format(movement=movement))
        if not offer.lit:
            facts.append(_("not allowed now"))
        face = spend_face(spend, offer.price, movement)
        target.wear(face if offer.lit else face._replace(tone=Tone.DIM), ", ".join(facts))

    def _refresh_reinforce(self) -> None:
        match, lit = self._tracker.match, self._tracker.offers[self.reinforce.command].lit
        label = _("Reinforce")
        if match.setup.character(self.who).role is Role.TROOPER:
            left = reinforcements_left(match.ruleset, match.state, self.who.side)
            label = _("Reinforce · {count} left").format(count=left)
        face = Face(label, tone=Tone.PLAIN if lit else Tone.DIM)
        changed = face != self.reinforce.face
        self.reinforce.wear(face, ", ".join([label, self._name, *([] if lit else [_("not allowed now")])]))
        if changed:
            self.arrange()


def _bonuses(state: State, who: Who) -> str:
    bought = [spent.spend for spent in state.activation.spends_by(who)]
    return ", ".join(dict.fromkeys(_(_BONUSES[spend]).format(count=bought.count(spend)) for spend in bought))
