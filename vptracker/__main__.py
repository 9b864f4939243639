import sys

from vptracker.cli.main import main

sys.exit(main())
