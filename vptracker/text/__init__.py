"""Refusals, events and reports as sentences, in the players’ language. No Qt."""
