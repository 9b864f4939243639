"""What the banner has to say."""

from collections.abc import Iterable

from vptracker.scorekeeper.opening import Offer
from vptracker.scorekeeper.outcome import Announced, Changed, Noticed, Report
from vptracker.views.controls import Control, Tone, labelled


class Notices:
    def __init__(self, first: Iterable[str], report: Report) -> None:
        self.unread, self._report = list(filter(None, first)), report
        """The newest is shown first, because it answers what the players have just done."""
        self._offer: Offer | None = None

    @property
    def button(self) -> Control | None:
        """A way on from the newest, if it has one."""
        if (offer := self._offer) is None or self.unread[:1] != [offer.notice]:
            return None
        return labelled("notice.offer", offer.label, offer.request, Tone.URGED)

    def add(self, notice: str) -> None:
        self._report(Noticed(notice))
        if notice not in self.unread:
            self.unread.insert(0, notice)
            self._report(Changed.NOTICES, Announced(notice))

    def dismiss(self) -> str | None:
        """Returns the one that went."""
        self._report(Changed.NOTICES)
        return self.unread.pop(0) if self.unread else None

    def set_offer(self, offer: Offer | None) -> None:
        was, self._offer = self._offer, offer
        if was and was != offer and was.notice in self.unread:
            self.unread.remove(was.notice)
            self._report(Changed.NOTICES)
        if offer and offer != was:
            self.add(offer.notice)
