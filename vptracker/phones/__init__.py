"""Play from phones: a server for one page, and a second host of the scorekeeper. It needs no Qt.

It is imported only when the players turn phones on.
"""
