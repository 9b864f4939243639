"""The end of a match: "Who won?", and the result as every screen and picture tells it."""

from collections.abc import Iterable
from typing import NamedTuple

from vptracker.export import summary
from vptracker.export.summary import particulars
from vptracker.match.match import Match
from vptracker.requests import FormName, OpenForm, Rematch
from vptracker.rules import events as ev
from vptracker.rules import winner
from vptracker.rules.commands import EndMatch
from vptracker.rules.vocabulary import Side
from vptracker.rules.winner import Measure, Result, WinReason
from vptracker.storage.record import is_typed, shown_measure
from vptracker.text import names, results
from vptracker.text.translation import _, isolated, ngettext, one_line
from vptracker.views.controls import Appearance, Control, PlayContext, Tone, labelled
from vptracker.views.score import name_button


class Fighter(NamedTuple):
    name: str
    is_standing: bool


class ResultCard(NamedTuple):
    side: Side
    title: str
    subtitle: str
    name: Control
    """It has both of those for screen readers, and a click on it edits them."""
    has_won: bool
    deciding_number: int | None
    """The one that decided the match, if any did."""
    caption: str
    is_score: bool
    """The deciding number is the score."""
    roster: tuple[Fighter, ...]
    score: str
    """Such as "Flags: 2", where a score was kept and is not the deciding number."""
    pool: str
    """Its last number is the total."""
    ledger: tuple[str, ...]
    """What it earned and spent, by cause."""

    @property
    def spoken_roster(self) -> str:
        standing = ", ".join(each.name for each in self.roster if each.is_standing)
        return names.with_colon(_("Still standing"), standing or 0) if self.roster else ""


class FinishView(NamedTuple):
    charted: Match | None
    """None for a result that was only typed in."""
    headline: str
    why: str
    particulars: str
    spoken: str
    cards: tuple[ResultCard, ...]
    """Left then right."""
    buttons: tuple[Control, ...]


def finish_view(match: Match, seconds: int, order: Iterable[Side] = Side) -> FinishView:
    """It serves a past match and a match so far too."""
    result = None if match.abandoned else winner.result_of(match.ruleset, match.state)
    outcome = results.outcome(match)
    headline, why = outcome, ""
    if result:
        headline, why = results.headline(match.setup, result), results.why(result)
        why = why[0].upper() + why[1:]
    cards = tuple(_card(match, side, result is not None and result.winner is side) for side in order)
    if typed := is_typed(match.ruleset, match.entries):
        cards = tuple(each._replace(roster=(), pool="", ledger=()) for each in cards)
    particulars = names.dotted(summary.how_it_went(match, seconds), isolated(one_line(match.note)))
    return FinishView(None if typed else match, headline, why, particulars, outcome, cards, _buttons())


def _card(match: Match, side: Side, has_won: bool) -> ResultCard:
    state, setup = match.state, match.setup
    title, team = names.leading_name(setup, side), names.side_name(setup, side)
    measure = shown_measure(match.ruleset, match.entries, state)
    score = names.with_colon(results.measure_name(match, Measure.SCORE), state.tally(side))
    return ResultCard(
        side=side,
        title=title,
        subtitle=team if team != title else "",
        name=name_button(setup, side),
        has_won=has_won,
        deciding_number=winner.deciding_number(state, side, measure) if measure else None,
        caption=results.measure_name(match, measure) if measure else "",
        is_score=measure is Measure.SCORE,
        roster=tuple(
            Fighter(names.character_name(setup, who), not state.is_eliminated(who))
            for who in setup.members(side)
        ),
        score=score if state.keeps_score and measure is not Measure.SCORE else "",
        pool=_("{points}: {spent} spent, {left} left").format(
            points=results.measure_name(match, Measure.POINTS),
            spent=_spent(match, side),
            left=state.points(side),
        ),
        ledger=_ledger(match, side),
    )


def _ledger(match: Match, side: Side) -> tuple[str, ...]:
    earned, spent = summary.ledger(match, side)
    scored = summary.by_cause(match, side, ev.score_in)
    parts = {results.measure_name(match, Measure.SCORE): scored, _("Earned"): earned, _("Spent"): spent}
    return tuple(
        names.with_colon(
            heading, " · ".join(f"{cause}\N{NO-BREAK SPACE}{amount}" for cause, amount in causes)
        )
        for heading, causes in parts.items()
        if causes
    )


def _spent(match: Match, side: Side) -> int:
    """What a refill or a correction took away was not spent."""
    payments = (ev.Spent, ev.Rerolled, ev.ReinforcementPaid, ev.ButtonPressed)
    changes = (each for entry in match.entries[: match.cursor] for each in entry.changes)
    return -sum(min(each.points, 0) for each in changes if each.side is side and isinstance(each, payments))


def _buttons() -> tuple[Control, ...]:
    swap = labelled("finish.swap-teams", _("Swap teams"), Rematch(swapped=True))
    return (
        labelled("finish.share", _("Share…"), OpenForm(FormName.SHARE), Tone.URGED),
        labelled("a.rematch", _("Rematch"), Rematch()),
        swap._replace(tip=_("A rematch in which you keep your seats and exchange teams")),
        labelled("finish.new-match", _("New match…"), OpenForm(FormName.NEW_MATCH)),
        labelled("finish.standings", _("Standings"), OpenForm(FormName.STANDINGS)),
        labelled("finish.note", _("Edit…"), OpenForm(FormName.NOTE)),
    )


class WinnerCard(NamedTuple):
    side: Side
    control: Control
    """Its tone is CHOSEN if an ending fits this side alone."""
    number: int
    """What tells who leads."""
    is_pool: bool
    facts: str


class EndingView(NamedTuple):
    particulars: str
    note: str
    """It is empty unless the match has come to an end."""
    cards: tuple[WinnerCard, ...]
    draw: Control


def needs_winner(match: Match) -> bool:
    """Whether to leave it now would keep a win out of the standings."""
    is_named = all(team.player for team in match.setup.teams)
    return is_named and match.is_played and not (match.state.result or match.abandoned)


def ending_view(context: PlayContext, order: Iterable[Side]) -> EndingView:
    match, state = context.match, context.state
    ending, measure = winner.ending(match.ruleset, state), winner.running_measure(match.ruleset, state)

    def card(side: Side) -> WinnerCard:
        label = results.headline(state.setup, Result(side, WinReason.AGREED))
        is_marked = ending is not None and ending.winner is side
        standing = winner.deciding_number(state, side, Measure.SURVIVORS)
        facts = [names.side_name(state.setup, side)] if state.setup.teams[side].player else []
        facts.append(ngettext("{count} standing", "{count} standing", standing))
        number = winner.deciding_number(state, side, measure or Measure.SURVIVORS)
        if measure:
            facts.append(names.with_colon(results.measure_name(match, measure), number))
        look = Appearance(label, tone=Tone.CHOSEN if is_marked else Tone.PLAIN)
        control = Control(f"end-match.{side}", ", ".join([label, *facts]), look, EndMatch(side))
        return WinnerCard(side, control, number, measure is Measure.POINTS, " · ".join(facts))

    note = results.reason_to_end(match.ruleset, state)
    if ending:
        note = _("Proposed: {result}. The last word is yours.").format(
            result=results.sentence(state.setup, ending)
        )
    tone = Tone.CHOSEN if ending and ending.winner is None else Tone.PLAIN
    draw = labelled("end-match.draw", _("A draw"), EndMatch(None), tone)
    return EndingView(particulars(match, context.seconds), note, tuple(map(card, order)), draw)
