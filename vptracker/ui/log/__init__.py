"""The log drawer."""
