"""Matches and standings as text, spreadsheets, web pages and links. No Qt."""
