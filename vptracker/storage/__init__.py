"""Matches, house rules, line-ups and settings on disk. No Qt."""
