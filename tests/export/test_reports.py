import csv
import io
import sys
from html.parser import HTMLParser
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from tests.game import STARTED, A, B, Game, TimedGame, command, roster
from vptracker.export import chart, history, spreadsheet, summary, web_page
from vptracker.match.entries import Entry
from vptracker.match.match import Match
from vptracker.rules import events as ev
from vptracker.rules.commands import Adjust, EndMatch
from vptracker.rules.refusals import Code, Refusal
from vptracker.rules.vocabulary import Both
from vptracker.storage.defaults import printed_rules
from vptracker.storage.record import Record
from vptracker.text import narration, refusals
from vptracker.text.translation import use_language

INKS = chart.Inks(Both("blue", "red"), "black", "grey")


def table(match):
    content = spreadsheet.as_csv(match)
    assert content.startswith(b"\xef\xbb\xbf")
    assert content.endswith(b"\r\n")
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def test_the_csv_has_a_row_for_each_change_in_force():
    game = Game(5).play("a.4.move").do("a.4.move", "override").play("next-turn b.plus b.plus").undo()
    assert [row[9:] for row in table(game.match)] == [
        ["Player", "Character", "Action"],
        *[["", "Commando Alpha", "Move"]] * 2,
        ["", "", "Next turn"],
        ["", "", "Correction"],
    ]
    assert [row[:9] for row in table(game.match)] == [
        ["Entry", "Turn", "Minute", "Side", "Change", "Reason", "Override", "Union", "Reich"],
        ["1", "1", "0", "Union", "-1", "Commando Alpha: +1 Movement this activation", "", "4", "5"],
        [
            "2",
            "1",
            "0",
            "Union",
            "-1",
            "Commando Alpha: +2 Movement this activation · Allowed anyway.",
            "yes",
            "3",
            "5",
        ],
        ["3", "2", "0", "", "0", "Turn 2 begins", "", "3", "5"],
        ["4", "2", "0", "Reich", "1", "Reich: Correction", "", "3", "6"],
    ]


@pytest.mark.parametrize("name", ["=1+1", "+7", "-A1", "@SUM(A1)", "\t=1", " \r\n=1", "1/2", "007"])
def test_players_text_is_never_a_formula_or_a_date(name):
    header, row = table(Game(a={"name": name}).play("a.plus").match)
    assert header[7] == row[3] == f"'{name.strip()}"
    assert row[5][0] not in "=+-@\t\r "


def test_the_delimiter_follows_the_region():
    if sys.platform != "win32":  # There a setting decides.
        assert [spreadsheet.csv_delimiter(point) for point in ".,"] == [",", ";"]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += data


def test_the_report_is_self_contained_and_players_text_stays_text():
    nasty = '<img src=x>&amp;"$title{0}'
    rules = {"name": nasty, "buttons": [{"label": nasty, "points": 1}]}
    game = Game(rules=rules, a={"name": nasty, "player": nasty}).do(Adjust(A, 3, nasty)).do(EndMatch(A))
    page = Page(web_page.as_html(game.record).decode())
    assert {"svg", "path", "table"} <= page.tags
    assert not {"img", "script", "link"} & page.tags
    assert not {"src", "href"} & page.attributes
    assert f"{nasty}: {nasty}" in page.text


def test_the_ledger_adds_up():
    game = Game(5).play("a.1.move a.1.move b.1.heal a.plus b.4.eliminate b.5.eliminate a.reroll")
    assert summary.ledger(game.match, A) == (
        [("Correction", 1), ("Two enemy Troopers eliminated", 1)],
        [("Move", 2), ("Reroll initiative", 1)],
    )
    assert summary.ledger(game.match, B) == ([], [("Heal", 1)])


def test_every_change_of_points_in_one_entry_is_counted():
    match = Game(5).match
    events = (ev.CrateOpened(A, 2), ev.Adjusted(B, -1, "Ambush"), ev.Rerolled(A, -1))
    match = Match.replay(match.setup, match.ruleset, [Entry(events)], 1)
    assert summary.ledger(match, A) == ([("Crate", 2)], [("Reroll initiative", 1)])
    assert summary.ledger(match, B) == ([], [("Ambush", 1)])
    assert [narration.change_for(match.step(0), side) for side in (A, B)] == ["+1", "−1"]
    assert [[row[0], *row[3:6], *row[7:9]] for row in table(match)[1:]] == [
        ["1", "Union", "2", "Union: Crate", "7", "5"],
        ["1", "Reich", "-1", "Ambush", "7", "4"],
        ["1", "Union", "-1", "Reroll initiative", "6", "4"],
    ]


def test_a_mended_match_is_reported_as_mended():
    game = TimedGame().play("b.4.eliminate b.5.eliminate a.1.move").remove(1)
    assert summary.ledger(game.match, A) == ([], [("Move", 1)])
    assert [(row[4], row[7]) for row in table(game.match)[1:]] == [
        ("0", "2"),
        ("0", "2"),
        ("-1", "1"),
        ("0", "1"),
    ]
    assert "Removed entry 1: Schocktruppen is eliminated" in Page(web_page.as_html(game.record).decode()).text


def test_a_ten_turn_match_is_reported_as_ten_turns():
    game = Game(turn_limit=10).play("next-turn " * 10).do(EndMatch(A))
    page = Page(web_page.as_html(game.record).decode())
    assert "Turn 10 of 10" in page.text
    assert "Turn 11" not in page.text + summary.as_text(game.match, 0)
    assert ">11</text>" not in chart.chart(game.match, INKS)
    assert (history.match_as_data(Record(game.match, STARTED))["turn"], table(game.match)[-1][1]) == (
        10,
        "10",
    )


def test_an_abandoned_match_says_so_and_names_no_winner():
    match = replace(Game().do(EndMatch(A)).match, abandoned=True)
    assert '"result">Abandoned<' in web_page.as_html(Record(match, STARTED)).decode()
    assert summary.as_text(match, 0).endswith("\nAbandoned")
    assert history.match_as_data(Record(match, STARTED))["abandoned"] is True


@pytest.mark.parametrize("width", [343, chart.WIDTH])
def test_the_charts_labels_keep_their_size_and_their_distance_at_any_width(width):
    svg = ElementTree.fromstring(chart.chart(Game().play("next-turn " * 30).match, INKS, width))
    turns = [float(label.get("x")) for label in svg.iter("text") if label.get("text-anchor") == "middle"][1:]
    assert (svg.get("viewBox").split()[2], svg.get("font-size")) == (str(width), "13")
    assert min(right - left for left, right in pairwise(turns)) > 2 * 13
    assert width * 0.7 < turns[-1] < width


def test_the_chart_labels_every_turn_of_a_short_match_however_few_entries_one_has():
    game = Game().play("a.plus " * 30 + "next-turn next-turn next-turn")
    svg = ElementTree.fromstring(chart.chart(game.match, INKS, 343))
    assert [each.text for each in svg.iter("text") if each.get("text-anchor") == "middle"][1:] == list("1234")


def test_the_reminder_names_the_lowest_combat_only_where_it_is_known():
    assert "lowest Combat (3)" in narration.reminder(Game().play("a.3.counter").last, printed_rules())
    assert "lowest Combat." in narration.reminder(
        Game(a={"roster": roster("H")}).play("a.1.counter").last, printed_rules()
    )


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_refusal_has_its_own_words(language):
    use_language(language)
    reasons = {refusals.explain(Refusal(code), command("a.1.move"), Game().state)[0] for code in Code}
    assert len(reasons) == len(Code)
