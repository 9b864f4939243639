"""The New match form."""

from tests.game import B
from tests.ui.steps import start


def test_the_form_remembers_last_time_and_the_old_match_is_kept(at_new_match, folders):
    players = at_new_match
    first = players.tracker.path
    players.fill("new-match", mode="Domination", difficulty="Easy", b__name="Matriarchy", b__player="Ира")
    players.click("new-match.b.add")
    players.click("new-match.start")
    assert players["new-match.complaint"].text() == "Every character needs a name."
    players.click("new-match.figures")
    players.fill("new-match", b__6__name="Voïvode", b__6__movement="5, 4", b__6__combat=3)
    start(players)
    setup = players.tracker.match.setup
    assert (setup.teams.b.roster[5].movement, setup.teams.b.roster[5].lowest_combat) == ((5, 4), 3)
    players.keys("Ctrl+N")
    start(players)
    players.menu("rematch")
    assert players.tracker.match.setup == setup
    assert first in set(folders.matches.glob("*.json"))
    assert len(players.tracker.shelf.matches()) == 4


def test_a_side_has_one_to_eight_characters(at_new_match):
    players = at_new_match
    players.click("new-match.a.1.remove*4 new-match.b.add*3")
    assert not players["new-match.a.1.remove"].isEnabled()
    assert not players["new-match.b.add"].isEnabled()


def test_a_saved_line_up_serves_either_side_later(at_new_match):
    players = at_new_match
    players.click("new-match.a.5.remove")
    players.fill("new-match", a__name="Rangers", a__1__name="Scout")
    players.click("new-match.a.save-lineup new-match.cancel")
    players.activate()
    players.keys("Ctrl+N")
    players.fill("new-match", b__lineup="Rangers")
    start(players)
    team = players.tracker.match.setup.teams[B]
    assert (team.name, len(team.roster), team.roster[0].name) == ("Rangers", 4, "Scout")


def test_rules_from_a_file_are_used_or_their_fault_is_named(at_new_match, tmp_path):
    players = at_new_match
    file = tmp_path / "shared.toml"
    for content, complaint in (
        ("[caps]\nheros = 3", "did you mean caps.hero?"),
        ("starting_points = 7", None),
    ):
        file.write_text(content)
        players.when_asked(file)
        players.click("new-match.import-rules")
        assert (
            complaint in players["new-match.complaint"].text()
            if complaint
            else not players.find("new-match.complaint")
        )
    start(players)
    assert players.totals == (7, 7)


def test_last_times_rules_follow_their_own_file_and_no_namesake(at_new_match, folders, tmp_path):
    players = at_new_match

    def hero_cap_next_time():
        start(players)
        players.keys("Ctrl+N")
        return players["new-match.rules"].value.caps.hero

    players.click("new-match.edit-rules house-rules.save")
    start(players)
    (ours,) = folders.rules.glob("*.toml")
    ours.write_text("name = 'Ours'\ncaps.hero = 5")
    players.keys("Ctrl+N")
    assert hero_cap_next_time() == 5
    (tmp_path / "theirs.toml").write_text("name = 'Ours'\ncaps.hero = 3")
    players.when_asked(tmp_path / "theirs.toml")
    players.click("new-match.import-rules")
    assert hero_cap_next_time() == 3
