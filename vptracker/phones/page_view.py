"""A screen as the page paints it. resources/phone/types.d.ts describes the same shapes."""

from collections.abc import Callable, Iterable

from vptracker.match.match import Match
from vptracker.phones import controls
from vptracker.rules.commands import Buy
from vptracker.rules.vocabulary import Side
from vptracker.scorekeeper.screen import Screen
from vptracker.text.icons import Icon
from vptracker.text.translation import _, language, pgettext
from vptracker.views.characters import RowView
from vptracker.views.controls import Control
from vptracker.views.finish import FinishView
from vptracker.views.messages import Message
from vptracker.views.score import ScoreView, token_name

Json = dict[str, object]


def watching(screen: Screen) -> Json:
    boards = [{"score": _score(each.score), "lastChange": each.last_change} for each in screen.display or ()]
    return _frame(screen) | {"turn": screen.bar.turn, "boards": boards}


def playing(
    screen: Screen, match: Match, side: Side, message: Message, meaning: Callable[[Control], str]
) -> Json:
    def buttons(some: Iterable[Control | None]) -> list[Json | None]:
        return [_button(each, meaning(each)) if each else None for each in some]

    view = controls.side_of(screen, side)
    words = {"title": message.title, "detail": message.detail, "figure": message.figure}
    seat = {
        "score": _score(view.score),
        "opponent": _score(controls.side_of(screen, side.enemy).score),
        "bar": buttons(controls.in_bar(screen, match, side)),
        "message": words
        | {"mood": message.mood.name.lower(), "choices": buttons(controls.in_message(message, side))},
        "columns": [
            *[pgettext("column", "Gone")] * view.characters.has_ticks,
            *(each.heading for each in view.characters.columns),
        ],
        "rows": [_plate(row) | {"cells": buttons(_cells(row))} for row in view.characters.rows],
        "scenario": buttons(view.scenario),
        "corrections": buttons(view.score.corrections),
        "footer": buttons(controls.in_footer(view)),
    }
    return _frame(screen) | {"seat": seat}


def _frame(screen: Screen) -> Json:
    return {
        "language": language(),
        "title": screen.title,
        "turn": screen.turn,
        "colours": {side: screen.colours[side] for side in Side},
        "finish": screen.finish and _finish(screen.finish),
        "notSaved": _("Not saved: {cause}").format(cause=screen.not_saved) if screen.not_saved else "",
        # The page keeps these for when the laptop can't be asked.
        "offline": _("Out of touch with the laptop. Trying again…"),
        "unanswered": _("Your last tap got no answer. Check whether it counted."),
    }


def _finish(finish: FinishView) -> Json:
    cards = [
        {
            "side": card.side,
            "title": card.title,
            "subtitle": card.subtitle,
            "name": card.name.name,
            "hasWon": card.has_won,
            "figure": card.figure,
            "caption": card.caption,
            "isScore": card.is_score,
            "roster": card.roster,
            "score": card.score,
            "pool": card.pool,
        }
        for card in finish.cards
    ]
    return {"headline": finish.headline, "why": finish.why, "spoken": finish.spoken, "cards": cards}


def _score(score: ScoreView) -> Json:
    tally, stars = score.plate, score.hints.stars
    return {
        "side": score.side,
        "name": score.heading.name,
        "title": score.title,
        "subtitle": score.subtitle,
        "points": score.points,
        "totalName": score.total_name,
        "tokens": [each._asdict() | {"name": token_name(each)} for each in score.stacks],
        "caption": score.caption,
        "stars": stars and stars._asdict(),
        "hints": score.hints.lines,
        "spokenHints": score.hints.spoken,
        "tally": tally
        and {"caption": tally.caption, "score": tally.score, "target": tally.target, "name": tally.spoken},
    }


def _cells(row: RowView) -> list[Control | None]:
    return [*filter(None, [row.tick]), *row.cells] if row.cells else [row.reinforce]


def _plate(row: RowView) -> Json:
    plate = row.plate
    return {
        "id": plate.control.identifier,
        "spoken": plate.control.name,
        "name": plate.name,
        "left": plate.left,
        "cap": plate.cap,
        "facts": ", ".join(filter(None, [plate.bonuses, plate.movement])),
        "isActing": row.acting,
        "isEliminated": row.is_eliminated,
    }


def _button(control: Control, meaning: str) -> Json:
    look = control.appearance
    return {
        "id": control.identifier,
        "name": control.name,
        "meaning": meaning,
        "price": control.price,
        "countsEveryTap": control.counts_every_click,
        "label": look.label,
        "figure": str(control.price) if isinstance(control.request, Buy) else look.figure,
        "tone": look.tone.name.lower(),
        "health": look.health,
        "icon": _icon(look.icon),
        "badge": _icon(look.badge),
    }


def _icon(icon: Icon | None) -> str:
    return icon.name.lower() if icon else ""
