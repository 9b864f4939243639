"""Sets vptracker up in this checkout if need be, and starts it.

    python3 packaging/start.py [vptracker's arguments]
    python3 packaging/start.py test [--all] [pytest's arguments]

This file is written so that any Python can read it, and be told that it is too old.
"""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(
            "vptracker needs Python 3.11 or later, and this is Python "
            + sys.version.split()[0]
            + ". Install a newer one, and run this script with it."
        )

    import launcher

    launcher.main(sys.argv[1:])
