"""Gathers a match's note, date and names from all its versions."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from vptracker.club.counting import MatchVersions, last_edits
from vptracker.club.past_matches import PastMatch
from vptracker.club.versions import Version
from vptracker.match.details import PLAYERS, named_as, with_names
from vptracker.storage.record import Record, stamp_for_old_note, with_date, with_origin
from vptracker.storage.stamps import DATE, NOTE, Stamp, in_order, includes, joined
from vptracker.text import people

_BETWEEN_NOTES = " | "


class Edit(NamedTuple):
    value: str
    stamp: Stamp


def gathered(version: Version, match: MatchVersions) -> dict[str, Edit]:
    """The details that this version of the match shows."""
    edits = {detail: _edit_for(detail, version, match) for detail in version.details.keys() - {NOTE}}
    a, b = (people.persons(edits[side].value) for side in PLAYERS)
    if a & b:  # Two corrections, each to one side, must not have somebody play both.
        edits |= {side: Edit(version.details[side], version.stamps.of(side)) for side in PLAYERS}
    return edits | {NOTE: _all_notes(match.needed)}


def _edit_for(detail: str, version: Version, match: MatchVersions) -> Edit:
    """Of edits made apart, the greater stamp wins. But one that belongs to a rival gives way."""
    rivals = [*match.rivals, *match.passed_over]
    rivals += [each for each in match.earlier if any(rival.has_seen(each, detail) for rival in rivals)]
    lenders = [each for each in match.needed if detail in each.details]
    if detail in PLAYERS:  # A rival who names somebody else makes no correction, but disagrees.
        own = version.details[detail]
        lenders = [
            each for each in lenders if each not in rivals or people.are_alike(each.details[detail], own)
        ]
    last = last_edits(lenders, detail) or [version]
    best = max(last, key=lambda each: (each not in rivals, in_order(each.stamps.of(detail)), each.order()))
    return Edit(best.details[detail], best.stamps.of(detail))


def _all_notes(versions: Sequence[Version]) -> Edit:
    """Notes that were written apart are all kept."""
    last = last_edits(versions, NOTE)
    notes = sorted({each.match.note for each in last} - {""})
    if len(notes) > 1:  # One may hold the other already.
        notes = list(dict.fromkeys(part for note in notes for part in note.split(_BETWEEN_NOTES)))
    stamps = [each.stamps.of(NOTE) or stamp_for_old_note(each.match.note) for each in last]
    return Edit(_BETWEEN_NOTES.join(notes), joined(stamps))


def listed_with(match: PastMatch, edits: Mapping[str, Edit]) -> PastMatch:
    values = {detail: edit.value for detail, edit in edits.items()}
    started = datetime.fromisoformat(values[DATE])
    return match._replace(setup=named_as(match.setup, values), note=values[NOTE], started=started)


def record_with(record: Record, edits: Mapping[str, Edit]) -> Record:
    """It takes their stamps too, so that its next edit replaces them."""
    own, stamps = record.details, record.stamps
    news = {
        detail: edit
        for detail, edit in edits.items()
        if edit.value != own[detail]
        or not includes(stamps.of(detail) or stamp_for_old_note(own[detail]), edit.stamp)
    }
    if not news:
        return record
    record, values = with_origin(record), own | {detail: edit.value for detail, edit in news.items()}
    match = with_names(record.match, named_as(record.match.setup, values))
    seen = stamps.seen | {
        detail: joined([stamps.of(detail), edit.stamp]) for detail, edit in news.items() if edit.stamp
    }
    record = record._replace(
        match=replace(match, note=values[NOTE]), stamps=replace(record.stamps, seen=seen)
    )
    return with_date(record, datetime.fromisoformat(values[DATE]))
