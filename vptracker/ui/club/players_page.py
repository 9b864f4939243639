"""The table of players, and the selected one's record by side and head to head."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from vptracker.club.standings import PlayerStanding, Standings, cell_headings
from vptracker.club.tables import breakdown_rows, player_row
from vptracker.text import people
from vptracker.text.translation import _
from vptracker.ui.club.sortable_table import SortableTable
from vptracker.ui.style.styling import Styling


class PlayersPage(QWidget):
    def __init__(self, styling: Styling) -> None:
        super().__init__()
        self.players: SortableTable[PlayerStanding] = SortableTable(
            "past-matches.players", _("Players"), [_("Player"), *cell_headings()], styling
        )
        title = _("By side, and head to head")
        self._details: SortableTable[str] = SortableTable(
            "past-matches.record", title, [title, *cell_headings()], styling
        )
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for table, share in ((self.players, 9), (self._details, 10)):
            table.fit_columns({column: ["8888"] for column in range(1, 6)}, {0: 1})
            row.addWidget(table, share)
        self.players.selection_changed.connect(self._show_details)
        self.players.table_model.modelReset.connect(self._select_someone)

    def set_standings(self, standings: Standings, only: str | None) -> None:
        """`only` is the person whom a filter has picked out. The others' matches are then not all here."""
        players = (each for each in standings.players if only in (None, people.person(each.name)))
        self.players.table_model.set_rows(list(map(player_row, players)))

    def _select_someone(self) -> None:
        if self.players.selected is None:
            self.players.select(lambda _player: True)

    def _show_details(self) -> None:
        self._details.table_model.set_rows(breakdown_rows(self.players.selected))
