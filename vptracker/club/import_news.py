"""What an import has changed, in sentences."""

from msgspec.structs import replace

from vptracker.club.counting import MatchVersions, of_same_match
from vptracker.club.merges import Merges
from vptracker.club.past_matches import PastMatch
from vptracker.club.records import Records
from vptracker.club.versions import Version
from vptracker.text import people
from vptracker.text.translation import _


class Arrival:
    """What came of adding some versions, all with one identity's key, to those that were here."""

    def __init__(
        self, ours: list[Version], added: list[Version], deleted: list[Version], merges: Merges
    ) -> None:
        self.new = self.newer = 0
        self.news: list[str] = []
        self._before, self._after = Records(ours, merges), Records([*ours, *added], merges)
        self._deleted, self._merges = deleted, merges
        for match in self._after.matches:
            if any(each in added for each in match.versions):
                self._compare(match)
            if rivals := match.rivals:
                sentence = _("In doubt: {match}. For now: {result}. The other version: {other}.")
                other = rivals[0].match._replace(setup=merges.applied(rivals[0].match.setup))
                self._tell(sentence, match, other=other.result_in_words)

    def _compare(self, match: MatchVersions) -> None:
        files = (each.match.file for each in match.versions)
        if earlier := next(filter(None, map(self._before.match_of, files)), None):
            self.newer += 1
            was = self._before.as_counted(earlier)
            if _result(was) != _result(self._after.as_counted(match)):
                sentence = _("Changed: {match}. Now: {result}. Before: {earlier}.")
                self._tell(sentence, match, earlier=was.result_in_words)
            return
        self.new += 1
        is_same = match.counted.identity.is_same_match
        if of_same_match(match.counted, self._deleted, self._merges):
            self._tell(_("Deleted here, but back with play that was not here: {match}. {result}."), match)
        elif any(is_same(each.counted.identity) for each in self._after.matches if each is not match):
            sentence = _(
                "It began as a copy of another match, and counts as one of its own: {match}. {result}."
            )
            self._tell(sentence, match)

    def _tell(self, sentence: str, match: MatchVersions, **more: str) -> None:
        counted = self._after.as_counted(match)
        self.news.append(sentence.format(match=counted.title, result=counted.result_in_words, **more))


def merge_news(before: Merges, after: Merges) -> list[str]:
    """A merge that both laptops have made is no news."""
    was, now = (
        dict.fromkeys(replace(each, identity="") for each in merges.in_force) for merges in (before, after)
    )
    taken_back = (replace(each, taken_back=True) for each in was if each not in now)
    return [f"{each.in_words}." for each in (*now, *taken_back) if each not in was]


def _result(match: PastMatch) -> tuple[object, ...]:
    players = [people.persons(each.player) for each in match.setup.teams]
    return match.counted_result, match.points, match.score, players
