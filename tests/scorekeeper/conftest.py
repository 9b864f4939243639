from functools import partial

import pytest

from tests.clocks import HandClock
from tests.scorekeeper.players import Players


@pytest.fixture
def clock():
    return HandClock()


@pytest.fixture
def sit_down(folders, clock):
    """Begins a match at a scorekeeper; see tests.game.set_up for the options."""
    return partial(Players.sit_down, folders, clock=clock)


@pytest.fixture
def launch(sit_down):
    """Resumes the last match, and presses these."""
    return lambda moves="": sit_down(resume=True).click(moves)
