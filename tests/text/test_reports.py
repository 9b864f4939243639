import csv
import io
from html.parser import HTMLParser

import pytest

from tests.game import A, B, Game, command, roster
from vptracker.rules.commands import Adjust, EndMatch
from vptracker.rules.refusals import Code, Refusal
from vptracker.text import narration, refusals, report, spreadsheet, summary
from vptracker.text.reference import reference
from vptracker.text.translation import use_language


def table(match):
    content = spreadsheet.as_csv(match)
    assert content.startswith(b"\xef\xbb\xbf")
    assert content.endswith(b"\r\n")
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def test_the_csv_has_a_row_for_each_change_in_force():
    game = Game(5).play("a.4.move").do("a.4.move", "override").play("next-turn b.plus b.plus").undo()
    assert table(game.match) == [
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
    assert [spreadsheet.delimiter_for(point) for point in ".,"] == [",", ";"]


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
    page, sheet = Page(report.as_html(*game.record).decode()), Page(reference(game.match))
    assert {"svg", "path", "table"} <= page.tags
    assert not {"img", "script", "link"} & (page.tags | sheet.tags)
    assert not {"src", "href"} & page.attributes
    assert f"{nasty}: {nasty}" in page.text
    assert f"{nasty}: +1" in sheet.text


def test_the_ledger_adds_up():
    game = Game(5).play("a.1.move a.1.move b.1.heal a.plus b.4.eliminate b.5.eliminate a.reroll")
    assert summary.ledger(game.match, A) == (
        [("Correction", 1), ("Two enemy Troopers eliminated", 1)],
        [("Move", 2), ("Reroll initiative", 1)],
    )
    assert summary.ledger(game.match, B) == ([], [("Heal", 1)])


def test_the_reminder_names_the_lowest_combat_only_where_it_is_known():
    assert "lowest Combat (3)" in narration.reminder(Game().play("a.3.counter").last)
    assert "lowest Combat," in narration.reminder(Game(a={"roster": roster("H")}).play("a.1.counter").last)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_refusal_has_its_own_words(language):
    use_language(language)
    reasons = {refusals.explain(Refusal(code), command("a.1.move"), Game().state)[0] for code in Code}
    assert len(reasons) == len(Code)
