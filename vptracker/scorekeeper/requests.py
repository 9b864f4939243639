"""The name under which docs/api.md offers `vptracker.requests`. The list lies lower, because views use it."""

from vptracker.requests import *  # noqa: F403
