"""What a phone may press, and when."""

import pytest
from websockets.exceptions import ConnectionClosed

from tests.game import REVISED, STARTED, A, command, set_up
from vptracker.requests import Begin
from vptracker.rules.commands import SetNumbers, TrackWounds
from vptracker.text.translation import use_language


@pytest.mark.parametrize(
    "identifier", ["b.plus", "b.1.move", "redo", "a.adjust", "b.change", "a.name", "a.worth.3"]
)
def test_only_what_is_on_the_phone_can_be_pressed(table, identifier):
    table.laptop.click("a.1.move a.1.move undo")
    anna, boris, before = table.page("a"), table.page("b"), table.laptop.screen
    fingerprint = boris.controls.get(identifier, boris.controls["b.plus"])["fingerprint"]
    assert identifier not in anna.controls
    assert not anna.send(anna.tap_on("a.plus", fingerprint=fingerprint) | {"identifier": identifier})
    assert table.laptop.screen == before


@pytest.mark.parametrize(
    ("latest", "may_undo"),
    [
        ("a.1.move", True),
        ("a.4.eliminate", True),
        ("next-turn", True),
        ("next-activation", False),
        ("b.plus", False),
        ("a.1.move a.change a.2.move", True),
        ("b.1.move b.change b.2.move", False),
        (SetNumbers(A, 3), False),
        (TrackWounds(True), False),
    ],
)
def test_what_a_phone_undoes(table, latest, may_undo):
    table.laptop.click(latest) if isinstance(latest, str) else table.laptop.handle(latest)
    before, page = table.laptop.match, table.page("a")
    assert before.cursor > 0
    assert (page.controls["undo"]["tone"] != "dim", page.tap("undo")) == (may_undo, [may_undo])
    assert table.laptop.click("redo").match == before


def test_a_stale_undo_takes_back_nothing_newer(table):
    page = table.page("a")
    page.tap("a.plus")
    undo = page.tap_on("undo")
    table.laptop.click("a.1.move")
    assert (page.send(undo), table.laptop.totals) == (False, (9, 9))


def test_quick_taps_on_undo_each_count_but_stop_at_the_opponents_play(table):
    table.laptop.click("b.plus a.plus a.plus")
    page = table.page("a")
    assert list(map(page.send, [page.tap_on("undo") for _ in range(3)])) == [True, True, False]


def test_a_tap_that_only_asked_why_never_spends(table):
    page = table.page("a")
    page.tap("a.4.move")
    tap = page.tap_on("a.4.move")
    table.laptop.click("next-activation")
    assert (page.send(tap), table.laptop.totals) == (False, (8, 9))


def test_a_late_tap_and_one_from_another_connection_are_void(table):
    page, other = table.page("a"), table.page("a")
    assert not page.send(page.tap_on("a.plus", heard=STARTED.timestamp() - 3.5))
    assert "too late" in page.declined
    assert not other.send(page.tap_on("a.plus"))
    assert page.tap("a.plus") == [True]


def test_the_later_of_two_next_turns_is_asked_on_that_phone_alone(table):
    anna, boris = table.page("a"), table.page("b")
    late = boris.tap_on("next-turn")
    assert (anna.tap("next-turn"), boris.send(late)) == ([True], False)
    assert boris.screen["seat"]["message"]["title"] == "Turn 2 has just begun"
    assert (table.laptop.find("next-turn.now"), "b.dismiss" in boris.controls) == (None, False)
    assert (boris.tap("next-turn next-turn.now"), table.laptop.state.turn.number) == ([False, True], 3)


def test_a_phone_mends_a_forgotten_turn_and_can_undo_that(table):
    table.laptop.handle(Begin(*set_up(rules=REVISED, mode="deathmatch")))
    page = table.page("a")
    assert page.tap("a.1.move a.2.move a.3.move a.refusal.earlier a.turn-began.2") == [
        True,
        True,
        False,
        False,
        True,
    ]
    assert (table.laptop.state.turn.number, table.laptop.totals) == (2, (0, 2))
    assert (page.tap("undo"), table.laptop.state.turn.number, len(table.laptop.events)) == ([True], 1, 2)


def test_a_phone_says_that_the_turn_is_behind_and_begins_it_in_one_tap(table):
    table.laptop.handle(Begin(*set_up(3, rules=REVISED, mode="domination")))
    table.laptop.click("a.1.move a.2.spend.1")
    page = table.page("b")
    assert "Has turn 2 begun?" in page.screen["seat"]["message"]["detail"]
    assert (page.tap("turn.catch-up"), table.laptop.state.turn.number, table.laptop.totals) == (
        [True],
        2,
        (2, 3),
    )


def test_a_phone_has_its_sides_ticks(table):
    table.laptop.handle(Begin(*set_up(activations=True)))
    page = table.page("b")
    assert (page.tap("b.2.activate b.2.activate"), "next-activation" in page.controls) == (
        [True, False],
        False,
    )
    assert page.controls["b.2.activate"]["name"] == "Hermann Von Heïzinger is acting"


def test_a_mis_tap_is_removed_after_the_opponent_has_played(table):
    anna, boris = table.page("a"), table.page("b")
    anna.tap("a.4.eliminate")
    boris.tap("next-turn b.1.move")
    anna.tap("log")
    assert [name for name in anna.controls if name.startswith("log.")] == [
        "log.remove.2",
        "log.change.3",
        "log.remove.3",
    ]
    assert (anna.tap("log.remove.3"), table.laptop.state.sides.a.eliminated) == ([True], frozenset())
    assert anna.says.startswith("Removed: Commando Alpha is eliminated")
    assert table.laptop.name("b.message").endswith("Removed: Commando Alpha is eliminated.")
    assert (anna.tap("undo"), table.laptop.state.sides.a.eliminated) == ([True], {4})


def test_remove_takes_the_entry_that_was_shown_though_the_rows_have_shifted(table):
    page = table.page("a")
    page.tap("a.plus log")
    remove = page.tap_on("log.remove.1")
    table.laptop.click("a.1.move")
    assert (page.send(remove), table.laptop.totals) == (True, (8, 9))


def test_a_removal_that_leaves_the_opponent_short_can_be_let_stand(table):
    table.laptop.handle(Begin(*set_up(0)))
    table.laptop.click("a.4.eliminate a.5.eliminate b.1.move")
    page = table.page("a")
    assert page.tap("log log.remove.2 b.refusal.override") == [False, False, True]
    assert table.laptop.state.sides.a.eliminated == {4}


def test_a_worth_is_entered_and_changed_at_any_size(table):
    page = table.page("a")
    keys = " ".join(f"a.worth.key.{key}" for key in (1, 3, "erase", 2, 5, 9))
    page.tap(f"a.objective a.objective.primary a.worth.other {keys} a.worth.save")
    assert table.laptop.totals == (134, 9)
    page.tap("a.objective a.objective.secondary a.worth.1")
    page.tap(
        "a.objective a.objective.change a.worth.of.primary a.worth.key.7 a.worth.save a.objective.primary"
    )
    assert (table.laptop.totals, table.laptop.screen.context.worths) == (
        (142, 9),
        {"primary": 7, "secondary": 1},
    )


def test_a_question_survives_a_lost_connection(table):
    page = table.page("a", "one")
    page.tap("a.crate")
    old_tap = page.tap_on("a.crate.2")
    again, other = table.page("a", "one"), table.page("a", "other")
    assert ("a.crate.2" in again.controls, "a.crate.2" in other.controls) == (True, False)
    with pytest.raises(ConnectionClosed):  # Left open, it would look in touch and never be answered.
        list(iter(page.next_screen, None))
    assert (again.send(old_tap), table.laptop.totals) == (False, (9, 9))


def test_a_mis_tap_that_later_spends_rest_on_is_changed_on_the_phone(table):
    table.laptop.handle(Begin(*set_up(0)))
    anna, boris = table.page("a"), table.page("b")
    anna.tap("a.crate a.crate.1 a.1.move")
    boris.tap("b.plus")
    anna.tap("log log.remove.3")
    assert anna.controls["a.refusal.change"]["tone"] == "urged"
    anna.tap("a.refusal.change")
    assert anna.says == "Changing: Union: Crate. Tap what it should have been."
    assert (boris.tap("b.1.move"), anna.tap("a.change.amend a.crate.2")) == ([True], [False, True])
    anna.tap("log log.change.4 a.2.move")
    assert (table.laptop.totals, table.laptop.screen.is_changing) == ((1, 0), False)
    assert anna.says.startswith("Changed: John MacNeal: Move → Barry Daniel Brown: Move")


def test_any_turns_beginning_is_removed_on_a_phone_and_put_back_from_that_row(table):
    table.laptop.handle(Begin(*set_up(3, rules=REVISED, mode="domination")))
    table.laptop.click("a.1.move a.2.spend.1")
    page = table.page("a")
    page.tap("turn.catch-up")
    table.laptop.click("b.1.move")
    page.tap("log log.remove.turn.2")
    assert (table.laptop.state.turn.number, table.laptop.totals) == (1, (1, 2))
    page.tap("log")
    assert page.controls["log.remove.1"]["name"] == "Take back: Removed: the beginning of a turn"
    assert (page.tap("log.remove.1"), table.laptop.state.turn.number) == ([True], 2)


def test_the_log_lists_this_turn_and_the_last_with_amounts(table):
    for move in ("a.plus", "next-turn", "a.1.move", "next-turn", "b.minus"):
        table.laptop.handle(command(move))
    page = table.page("a")
    page.tap("log")
    assert [(row["words"][:13], row["detail"]) for row in page.screen["seat"]["sheet"]["rows"]] == [
        ("Reich: Correc", "Reich −1"),
        ("Turn 3 begins", ""),
        ("John MacNeal:", "Union −1"),
        ("Turn 2 begins", ""),
    ]


def test_two_who_tap_the_same_undo_take_back_one_entry(table):
    table.laptop.click("a.plus a.plus")
    anna, clara = table.page("a"), table.page("a")
    late = clara.tap_on("undo")
    assert (anna.tap("undo"), clara.send(late), clara.declined) == ([True], False, "")
    assert (table.laptop.totals, clara.says[:35]) == ((10, 9), "Your team-mate has just entered tha")
    assert (clara.tap("a.again"), table.laptop.totals) == ([True], (9, 9))


def test_a_phone_is_told_to_end_the_match_on_the_laptop(table):
    table.laptop.click(" ".join(f"b.{number}.eliminate" for number in range(1, 6)))
    assert "End the match on the laptop." in table.page("a").says


@pytest.mark.parametrize(("language", "label"), [("fr", "Contre-attaque"), ("en", "Counter")])
def test_the_pad_keeps_a_hyphen_that_belongs_to_the_word(table, language, label):
    use_language(language)
    assert table.page("a").screen["seat"]["pad"][1]["label"] == label


def test_where_one_worth_is_stated_each_kind_of_objective_has_its_button(table):
    table.laptop.handle(Begin(*set_up(rules={"worths": {"primary": 4}})))
    anna = table.page("a")
    shown = [anna.controls[name] for name in ("a.objective", "a.objective.secondary")]
    assert [(each["label"], each["amount"]) for each in shown] == [("Primary", "+4"), ("Secondary", "+?")]
    anna.tap("a.objective.secondary a.worth.1")
    assert table.laptop.totals == (3, 2)
