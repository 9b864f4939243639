"""One result, told alike in every place."""

import csv
import io
import json
from urllib.parse import unquote

import pytest

from tests.game import REVISED, STARTED, A, B, Game, TimedGame
from vptracker import requests as req
from vptracker.club import listing
from vptracker.club.standings import Standings, wins_by_side
from vptracker.club.versions import read_version
from vptracker.export import history, spreadsheet, summary, web_page
from vptracker.export.bg_stats import bg_stats_link
from vptracker.phones import protocol
from vptracker.rules import commands as cmd
from vptracker.rules import winner
from vptracker.rules.vocabulary import Both, Objective
from vptracker.storage import match_file
from vptracker.storage.record import Record
from vptracker.text.looks import colours_for

PLAYERS = {"a": {"player": "Mara"}, "b": {"player": "Boris"}}
CHARGES = {
    "score": {"name": "Charges", "target": 3},
    "victory": {"on_time": "b"},
    "buttons": [{"label": "Charge", "score": 1, "side": "a"}],
    "setup": {"a": {"name": "Matriarchy"}},
}


def wipe_out(side):
    return " ".join(f"{side}.{number}.eliminate" for number in range(1, 6))


def scoring(game, side, objective, *worths):
    for worth in worths:
        game.do(cmd.CompleteObjective(side, Objective(objective), worth))
    return game


def revised(mode, **options):
    return Game(rules=REVISED, mode=mode, **PLAYERS, **options)


def charges():
    return Game(rules=CHARGES, turn_limit=4, **PLAYERS).play("a.button.1 next-turn next-turn")


# The match, its winner, the reason, the sentence, and the figures that lead.
ENDINGS = {
    "flags": (
        scoring(revised("domination"), A, "flag", 1, 1, 1, 1),
        A,
        "target",
        "Mara wins, 4 to 0 on Flags, reaching the target",
        (4, 0),
    ),
    "point target": (
        Game(9, rules={"victory": {"points": 10}}, **PLAYERS).play("b.plus"),
        B,
        "target",
        "Boris wins, 10 to 9 on points, reaching the target",
        (9, 10),
    ),
    "deathmatch": (
        revised("deathmatch").play(f"a.1.move a.2.move {wipe_out('b')}"),
        A,
        "eliminated",
        "Mara wins, 5 standing to 0",
        (5, 0),
    ),
    "hill lost": (
        scoring(revised("king-of-the-hill"), A, "position", 2).play(wipe_out("a")),
        B,
        "eliminated",
        "Boris wins, 5 standing to 0",
        (0, 5),
    ),
    "story": (
        scoring(scoring(Game(**PLAYERS), A, "secondary", 10), B, "primary", 2, 2),
        B,
        "objectives",
        "Boris wins, 2 primary objectives to 0",
        (0, 2),
    ),
    "held out": (charges().play("next-turn"), B, "time", "Boris wins, holding out until the last turn", None),
    "before time": (charges(), A, "score", "Mara wins, 1 to 0 on Charges", (1, 0)),
    "points": (Game(11, **PLAYERS).play("a.plus"), A, "points", "Mara wins, 12 to 11 on points", (12, 11)),
    "level": (revised("story").play("a.1.move"), None, "score", "Draw, 0 to 0 on the score", (0, 0)),
    "conceded": (Game(**PLAYERS).play("b.plus"), A, "agreed", "Mara wins, as the players agreed", None),
    "called off": (
        revised("deathmatch").play("a.1.move"),
        None,
        "agreed",
        "Draw, as the players agreed",
        None,
    ),
}


def ended(name):
    game, named, *_told = ENDINGS[name]
    return game.record._replace(match=game.match.perform(cmd.EndMatch(named)))


@pytest.mark.parametrize("name", ENDINGS)
def test_the_proposal_is_the_first_reason_that_fits_one_side(name):
    game, named, reason, *_told = ENDINGS[name]
    proposed = winner.proposal(game.match.ruleset, game.state)
    assert (proposed is not None and proposed.winner is named) == (reason != "agreed")


@pytest.mark.parametrize("name", ENDINGS)
def test_every_place_tells_the_same_result(sit_down, folders, name):
    _game, _named, reason, sentence, figures = ENDINGS[name]
    record = ended(name)
    match_file.save(path := folders.matches / "m.json", record)
    players = sit_down()
    players.handle(req.Open(path))
    finish, listed = players.screen.finish, read_version(path).match
    assert finish.spoken == protocol.watching(players.screen)["finish"]["spoken"] == sentence
    assert tuple(card.deciding_number for card in finish.cards) == (figures or (None, None))
    cells = listing.match_row(listing.Listed(path, listed)).cells
    assert cells[2].split("\n") == [sentence, "{} : {}".format(*figures) if figures else ""]
    assert listed.result == winner.result_of(record.match.ruleset, record.match.state)

    play = json.loads(unquote(bg_stats_link(record).partition("=")[2]))
    texts = summary.result_text(record), web_page.as_html(record).decode(), history.as_text([listed])
    assert all(sentence in text for text in (*texts, summary.as_text(record.match, 0), play["comments"]))
    has_scores = reason in ("target", "score", "points")
    assert play["game"]["noPoints"] != has_scores
    assert tuple(each.get("score") for each in play["players"]) == (figures if has_scores else (None, None))

    row = list(csv.reader(io.StringIO(history.as_csv([listed]).decode("utf-8-sig"))))[1]
    in_history = history.as_data([listed])["matches"][0]["reason"]
    assert row[-1] == in_history == history.match_as_data(Record(record.match, STARTED))["reason"] == reason


def test_the_chart_shows_what_decided():
    assert "Still standing, turn by turn" in web_page.as_html(ended("deathmatch")).decode()


def test_the_side_that_wins_on_time_has_no_target(sit_down):
    players = sit_down(rules=CHARGES, turn_limit=1)
    assert [view.score.plate.target for view in players.screen.sides] == ["of 3", ""]
    assert players.click("next-turn").message("a").title == "Reich has held out to the end"


def test_eliminations_can_score_and_a_mend_takes_that_back():
    game = TimedGame(rules={"score": {"hero": 2, "trooper": 1}})
    game.play("b.1.eliminate b.4.eliminate b.4.reinforce b.4.eliminate a.5.eliminate")
    assert ([game.state.tally(side) for side in (A, B)], game.totals) == ([4, 1], (3, 2))
    assert game.log[0] == "Eva Krämer is eliminated · Union: +2 Enemy Hero eliminated. · The score is 2 : 0."
    assert game.remove(1).state.tally(A) == 2


def test_what_a_side_needs_to_win_is_the_headline(sit_down):
    players = sit_down(9, rules={"victory": {"points": 10}}, a={"player": "Anna & Clara"})
    message = players.click("a.crate a.crate.1").message("a")
    assert (message.title, message.detail) == ("Anna & Clara have reached 10 points", "Anna & Clara: Crate.")


@pytest.mark.parametrize("name", ["אנה", "مريم", "Anna\u202e"])
def test_a_name_that_runs_right_to_left_turns_no_numbers_around(name, tmp_path):
    game = Game(7, a={"player": name, "name": name}, b={"starting_points": 2}).do(cmd.EndMatch(A))
    alone = f"\u2068{name}\u2069"
    lines = summary.result_text(game.record).splitlines()
    assert lines[1:3] == [f"{alone} wins, 7 to 2 on points", f"{alone} ({alone}) 7 : 2 Reich"]
    match_file.save(path := tmp_path / "m.json", game.record)
    listed = read_version(path).match
    assert f"{alone}: 1" in wins_by_side(Standings([listed]))
    assert "\u2068" not in spreadsheet.as_csv(game.match).decode()


def test_swapping_teams_keeps_the_seats_and_takes_a_scenarios_sides_along(sit_down):
    players = sit_down(rules=CHARGES, **PLAYERS)
    players.handle(cmd.EndMatch(B))
    players.click("finish.swap-teams")
    assert [view.score.heading.name for view in players.screen.sides] == [
        "Reich (Mara)",
        "Matriarchy (Boris)",
    ]
    assert (players.find("a.button.1"), bool(players.find("b.button.1"))) == (None, True)
    assert (players.match.ruleset.victory.on_time, tuple(players.screen.colours)) == (A, ("red", "violet"))


@pytest.mark.parametrize(
    ("teams", "colours"),
    [
        (("Reich", "Union"), "red blue"),
        (("Shogunate", "Matriarchy"), "green violet"),
        (("Reich", "Reich 2"), "red blue"),
        (("Raiders", "Union"), "red blue"),
        (("Raiders", "Guards"), "blue red"),
    ],
)
def test_colour_belongs_to_the_faction(teams, colours):
    assert " ".join(colours_for(Both(*teams))) == colours


def test_the_log_gives_the_reason_and_no_pool(sit_down):
    players = sit_down()
    players.handle(req.ReplaceMatch(ended("deathmatch").match))
    assert players.log[-1] == "Mara wins the match, 5 standing to 0"
    assert "Mara wins the match · 5 standing to 0" in spreadsheet.as_csv(players.match).decode()


def test_a_mend_offers_to_change_the_winner_only_if_it_changes_what_decided(sit_down):
    players = sit_down()
    players.handle(req.ReplaceMatch(ended("story").match))
    assert players.select(1).click("log.remove").find("a.change-winner") is None
    players.handle(req.ReplaceMatch(ended("held out").match))
    for _twice in range(2):
        players.select(1).click("log.insert a.button.1")
    assert "another result: Mara wins, 3 to 0 on Charges" in players.name("a.message")
    assert players.find("a.change-winner")
