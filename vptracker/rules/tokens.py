"""Which tokens show a total."""

from vptracker.rules.ruleset import Tokens


def tokens_for(total: int, rule: Tokens) -> list[int]:
    """The fewest tokens, each as high as it can be, and none too low for a combination."""
    count = -(-total // rule.highest)
    faces = []
    for still_to_come in reversed(range(count)):
        faces.append(min(rule.highest, total - still_to_come * rule.lowest_in_combination))
        total -= faces[-1]
    return faces
