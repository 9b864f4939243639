from itertools import combinations, product

import pytest


def in_pairs(**options):
    """Parametrize with few cases, among which any two options still meet with all their values."""

    def pairs_in(case):
        return set(combinations(enumerate(case), 2))

    cases, chosen = list(product(*options.values())), []
    unmet = set().union(*map(pairs_in, cases))
    while unmet:
        chosen.append(max(cases, key=lambda case: len(pairs_in(case) & unmet)))
        unmet -= pairs_in(chosen[-1])
    return pytest.mark.parametrize(tuple(options), chosen)
