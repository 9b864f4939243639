"""Refusals and events as sentences, in the players' language. No Qt."""
