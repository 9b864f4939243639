import subprocess
import sys
from pathlib import Path

from tests.game import B
from tests.processes import environment
from tests.scorekeeper.players import Players
from vptracker.rules.commands import EndMatch
from vptracker.storage import match_file
from vptracker.storage.folders import Folders


def play_a_whole_match(folder):
    players = Players.sit_down(Folders.locate(Path(folder)), 5)
    players.click("a.4.move a.4.move")
    assert (players.totals, players.message("a").title) == ((4, 5), "Commando Alpha would pass the cap")

    players.wait(120).click("a.4.move")
    assert "a new activation was assumed" in players.name("a.message")

    players.select(1).click("log.change b.1.move")
    assert players.totals == (4, 4)

    (draft := players.path.with_suffix(".json.tmp")).mkdir()
    players.click("a.4.eliminate a.5.eliminate")
    assert (players.totals, bool(players.screen.not_saved)) == ((4, 5), True)
    assert match_file.load(players.path).match.cursor == 3
    draft.rmdir()
    assert players.wait(1).screen.not_saved == ""

    players.handle(EndMatch(B))
    assert players.message("a").title == "Reich wins, 5 to 4 on points"
    assert match_file.load(players.path) == players.keeper.record


def test_a_refusal_a_lapse_a_mend_and_a_failed_save_with_no_qt_loaded(tmp_path):
    script = f"import sys, {__name__} as test\ntest.play_a_whole_match(sys.argv[1])\n"
    script += "print([name for name in sys.modules if 'pyside' in name.lower() or 'shiboken' in name])"
    command = [sys.executable, "-c", script, tmp_path]
    printed = subprocess.check_output(command, cwd=Path(__file__).parents[2], env=environment(), text=True)
    assert printed.strip() == "[]"
