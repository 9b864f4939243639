"""Matches, line-ups and settings on disk. No Qt."""
