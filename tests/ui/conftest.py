import pytest

from tests.ui.players import Players


@pytest.fixture
def sit_down(qtbot, folders):
    """Opens the real window on a match; see tests.game.set_up for the options."""
    seated = []

    def sit_down(points=None, **options):
        seated.append(Players(qtbot, folders, points, **options))
        return seated[-1]

    yield sit_down
    for players in seated:
        players.leave()


@pytest.fixture
def at_new_match(sit_down):
    """Players who have opened the New match form."""
    players = sit_down()
    players.keys("Ctrl+N")
    return players
