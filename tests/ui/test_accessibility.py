"""What screen readers and tooltips say."""

from PySide6.QtGui import QAccessible, QTextDocument


def test_roles_and_announcements(sit_down):
    players, heard = sit_down(1), []
    players.window.announcer.announced.connect(heard.append)
    roles = [
        QAccessible.queryAccessibleInterface(players[name]).role()
        for name in ("a.total", "a.token.1", "a.1.move")
    ]
    assert roles == [QAccessible.Role.StaticText, QAccessible.Role.Button, QAccessible.Role.Button]
    players.click("a.1.move*2")
    assert players.name("a.1.move") == "Move, John MacNeal, costs 1, not allowed now"
    players.click("undo")
    assert heard == [
        "John MacNeal: +1 Movement this activation. Union: 0 points.",
        "Not enough points. This takes 1 point; the pool holds 0.",
        "Undone: John MacNeal: +1 Movement this activation. Union: 1 point.",
    ]


def test_markup_in_a_name_stays_text_in_tooltips(sit_down):
    players = sit_down(a={"name": "<b>&amp;"})
    players.click("a.plus")
    tip = QTextDocument()
    tip.setHtml(players["undo"].toolTip())
    assert tip.toPlainText() == "Undo: <b>&amp;: Correction"
