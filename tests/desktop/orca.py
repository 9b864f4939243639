"""The real Orca screen reader on the private desktop. What it says is read from its own debug log."""

import re
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.desktop.desk import wait

# With --debug-file, Orca would keep the last of its log in a buffer.
_CUSTOMISATIONS = """
from orca import debug
debug.debugFile = open({log!r}, "w", buffering=1, encoding="utf-8")
debug.debugLevel = debug.LEVEL_ALL
"""


class Orca:
    def __init__(self, log):
        self._log, self._heard = log, 0

    def speech(self):
        text = self._log.read_text("utf-8", "replace") if self._log.exists() else ""
        return re.findall(r"SPEECH OUTPUT: '(.*?)' ?(?:\{|voice=|$)", text, re.MULTILINE)

    def says(self, *phrases):
        """Wait for them among what is new since the last call, and return all of that."""

        def new():
            return " ".join(self.speech()[self._heard :])

        assert wait(lambda: all(phrase in new() for phrase in phrases), 30), f"Orca said: {new()}"
        said, self._heard = new(), len(self.speech())
        return said


@contextmanager
def orca(desktop):
    """`desktop` must have been made without our stand-in for the accessibility registry."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        (folder / "orca").mkdir()
        (folder / "orca" / "orca-customizations.py").write_text(
            _CUSTOMISATIONS.format(log=str(folder / "log"))
        )
        env = desktop.env | {"HOME": str(folder), "XDG_DATA_HOME": str(folder), "GSETTINGS_BACKEND": "memory"}
        # No speech server is wanted, only the log.
        env |= {"SPEECHD_ADDRESS": f"unix_socket:{folder}/none", "SPEECHD_CMD": "/bin/false"}

        def start(*command):
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            stack.callback(stack.enter_context(subprocess.Popen(command, env=env, **quiet)).kill)

        start("/usr/libexec/at-spi2-registryd")
        assert wait(lambda: desktop.has_service("org.a11y.atspi.Registry"))
        status = {"Get": ("v", (("b", True),)), "GetAddress": ("s", (env["AT_SPI_BUS_ADDRESS"],))}
        stack.enter_context(desktop.service("org.a11y.Bus", status))
        start("orca")
        reader = Orca(folder / "log")
        reader.says("Screen reader on")
        yield reader
