"""Calls over D-Bus, on Linux. They block, so each has a time limit.

QtDBus would load sooner, but PySide can't send the unsigned numbers that screen savers take.
"""

from typing import Any

from jeepney import DBusAddress, new_method_call
from jeepney.io.blocking import DBusConnection, open_dbus_connection
from jeepney.wrappers import unwrap_msg

connect = open_dbus_connection
"""Its address may be "SESSION"."""


def call(
    bus: DBusConnection,
    service: str,
    path: str,
    method: str,
    signature: str | None = None,
    arguments: tuple[object, ...] = (),
    seconds: float = 0.5,
) -> tuple[Any, ...]:
    """Raises if the service is absent, refuses or does not answer."""
    message = new_method_call(DBusAddress(path, service, service), method, signature, arguments)
    return tuple(unwrap_msg(bus.send_and_get_reply(message, timeout=seconds)))
