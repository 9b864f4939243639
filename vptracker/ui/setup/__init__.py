"""New match, Names and set-up, and the rules editor."""
