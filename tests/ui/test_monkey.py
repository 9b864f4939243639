import pytest

from tests.tools.monkey import Monkey
from vptracker.rules.commands import Adjust
from vptracker.rules.vocabulary import Side


@pytest.mark.parametrize("seed", [1, 2])
def test_nothing_that_a_monkey_presses_breaks_the_window(qapp, tmp_path, seed):
    assert len(Monkey(tmp_path, seed).run(600)) > 60


def test_the_monkey_notices_a_screen_that_has_stopped_following_the_file(qapp, tmp_path):
    monkey = Monkey(tmp_path, 1)
    monkey.tracker.changed.disconnect()
    monkey.tracker.handle(Adjust(Side.A, 5))
    monkey.moves = {monkey.wait: 1}
    with pytest.raises(AssertionError, match="a shows 2 and tokens for 2, but the file has 7"):
        monkey.run(1)
