"""Six players, two laptops and a cardboard table, in a season whose last evening passes midnight."""

import json
import time
from datetime import UTC, datetime, timedelta, timezone

from tests.club.laptop import Laptop
from tests.desktop.desk import wait
from tests.processes import vptracker


def zone_where_it_is(hour, minute):
    now = datetime.now(UTC)
    ahead = (60 * (hour - now.hour) + minute - now.minute + 720) % 1440 - 720
    return timezone(
        timedelta(minutes=ahead)
    ), f"CLUB{'-' if ahead > 0 else '+'}{abs(ahead) // 60}:{abs(ahead) % 60:02}"


class Seat:
    """A laptop's real window, under a real pointer."""

    def __init__(self, tracker):
        self.tracker, self.xdotool = tracker, tracker.desktop.xdotool

    def click(self, identifiers):
        for identifier in identifiers.split():
            self.tracker.click(identifier)

    def keys(self, *keys):
        for key in keys:
            self.xdotool("sleep", 0.3, "key", key)

    def type(self, text, into=None):
        if into:
            self.click(into)
        self.keys("ctrl+a")
        self.xdotool("type", text)

    def told(self, identifier, words):
        assert wait(lambda: words in self.tracker.name(identifier)), self.tracker.name(identifier)

    def exchange(self, label, path):
        self.tracker.choose(label, button="past-matches.import")
        time.sleep(1)
        self.type(str(path))
        self.keys("Return")

    def send(self, path):
        self.exchange("Send matches…", path)
        self.told("past-matches.complaint", "Saved as")

    def take(self, path, summary, news=False):
        self.exchange("Import a zip or match files…", path)
        if news:
            self.tracker.need("import-report")
            self.keys("Return")
        self.told("past-matches.complaint", summary)

    def see_season(self, first, last):
        self.click("past-matches.show-players past-matches.period.other")
        for field, text in (
            ("season.name", "Winter league"),
            ("past-matches.since", first),
            ("past-matches.until", last),
        ):
            self.type(str(text), into=field)
        self.click("season.show past-matches.share")
        self.told("share.picture", "Winter league")
        return [line.partition(":")[0] for line in self.tracker.name("share.picture").splitlines()[2:]]


def test_both_laptops_end_with_the_same_right_standings(desktop, tmp_path):
    zone, name = zone_where_it_is(0, 42)
    midnight = datetime.now(zone).replace(hour=0, minute=0)
    a, b = Laptop(tmp_path / "a"), Laptop(tmp_path / "b")
    for laptop, hours_before, players, winner in (
        (a, 3000, "Anna v Dmitri", "a"),
        (a, 30, "Eva v Fritz", "a"),
        (b, 5, "Trial v Anna", "a"),
        (a, 4, "Anna v Boris", "a"),
        (b, 4, "Clara v Dmitri", "a"),
        (b, 2.5, "Borris v Clara", "a"),
    ):
        laptop.clock.start = midnight - timedelta(hours=hours_before)
        laptop.begin(players).end(winner)
    b.take(a)
    a.take(b.path_of(b.counted[2]))
    zips = [tmp_path / f"{number}.zip" for number in range(3)]

    with desktop.launch(a.folders.data, TZ=name) as tracker:
        seat = Seat(tracker)
        seat.keys("ctrl+p")  # It was Boris who won the first match.
        seat.click("past-matches.edit add-result.b add-result.save")
        seat.told("past-matches.result", "Boris wins")
        seat.keys("ctrl+p", "Down")
        seat.told("past-matches.result", "Trial wins")
        seat.click("past-matches.delete")
        seat.told("past-matches.complaint", "on other laptops too")
        seat.keys("ctrl+n")
        seat.type("Anna & Dmitri", into="new-match.a.player")
        seat.type("Boris, Clara", into="new-match.b.player")
        seat.click("new-match.b.player.team-mate new-match.start")
        tracker.drag("a.token.1", "a.1.move")
        seat.keys("ctrl+e")
        seat.click("end-match.b")
        seat.told("result", "Boris & Clara win")
        seat.keys("ctrl+p")
        seat.send(zips[0])
        assert tracker.errors() == ""

    with desktop.launch(b.folders.data, TZ=name) as tracker:
        seat = Seat(tracker)
        seat.keys("ctrl+p")
        seat.click("past-matches.add")
        for side, player in (("a", "Dmitri"), ("b", "Anna")):
            seat.type(player, into=f"add-result.{side}.player")
        seat.type(f"{midnight - timedelta(hours=1):%Y-%m-%d %H:%M}", into="add-result.date")
        seat.click(
            "add-result.a add-result.add add-result.close past-matches.show-players past-matches.rename"
        )
        seat.click("rename.player")
        seat.type("Borr")
        seat.keys("Return")
        seat.type("Boris", into="rename.name")
        seat.click("rename.apply")
        seat.told("past-matches.complaint", "Borris counts as Boris")
        seat.take(zips[0], "New matches: 1. Updated: 1.", news=True)
        seat.send(zips[1])
        assert tracker.errors() == ""

    for laptop, taken, summary in (
        (a, zips[1], "New matches: 3. Updated: 0."),
        (b, zips[2], "New matches: 0. Updated: 0."),
    ):
        with desktop.launch(laptop.folders.data, TZ=name) as tracker:
            seat = Seat(tracker)
            seat.keys("ctrl+p")
            seat.take(taken, summary, news=laptop is a)
            if laptop is a:
                seat.send(zips[2])
            table = seat.see_season(midnight.date() - timedelta(days=60), midnight.date())
            assert table == ["1. Boris", "2. Clara", "3. Eva", "4. Dmitri", "5. Fritz", "6. Anna"]
            assert tracker.errors() == ""

    for laptop in (a, b):
        run = vptracker("history", "--json", "--since", "tonight", "--data-dir", laptop.folders.data, TZ=name)
        players = {each["name"]: (each["won"], each["lost"]) for each in json.loads(run.stdout)["players"]}
        assert players == {"Boris": (3, 0), "Clara": (2, 1), "Dmitri": (1, 2), "Anna": (0, 3)}
