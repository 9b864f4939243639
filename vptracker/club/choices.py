"""What the players' choices between versions in doubt say of each version."""

from collections.abc import Sequence

from vptracker.club.versions import Version
from vptracker.storage.stamps import NOT_COUNTED, Verdict, includes

Choice = tuple[Verdict, ...]


def is_passed_over(version: Version, choices: Sequence[Choice]) -> bool:
    """Whether a choice went against it, and none for it."""
    verdicts = {_verdict(choice, version) for choice in choices}
    return NOT_COUNTED in verdicts and verdicts <= {NOT_COUNTED, None}


def both_count(one: Version, other: Version, choices: Sequence[Choice]) -> bool:
    """Whether every choice that knew of both made two matches of them."""
    verdicts = [(_verdict(choice, one), _verdict(choice, other)) for choice in choices]
    on_both = [pair for pair in verdicts if None not in pair]
    return bool(on_both) and all(first and second and first != second for first, second in on_both)


def _verdict(choice: Choice, version: Version) -> int | None:
    """What it counts as, or None if the choice says nothing of it.

    A verdict that a version counts holds for what continues it. One against it covers no later play.
    """
    for each in choice:
        if (each.stamp, each.play) == (version.stamp, version.play):
            return each.counts_as
    origin = version.stamps.origin
    made_from = (
        each.counts_as
        for each in choice
        if (includes(version.stamp, each.stamp) if each.stamp else origin and origin.play == each.play)
    )
    return next(filter(None, made_from), None)
