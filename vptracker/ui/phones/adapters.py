"""The laptop's network adapters, as the system lists them. No host is contacted."""

from vptracker.phones.networks import Adapter, Kind


def system_adapters() -> list[Adapter]:
    """Raises ImportError on a Linux that lacks a library which only this needs."""
    from PySide6.QtNetwork import QAbstractSocket, QNetworkInterface

    flags, types = QNetworkInterface.InterfaceFlag, QNetworkInterface.InterfaceType
    kinds = {types.Wifi: Kind.WIFI, types.Ethernet: Kind.CABLE}
    return [
        Adapter(
            each.humanReadableName(),
            entry.ip().toString(),
            kinds.get(each.type(), Kind.VIRTUAL),
            each.hardwareAddress(),
        )
        for each in QNetworkInterface.allInterfaces()
        if (flags.IsUp | flags.IsRunning) in each.flags()
        for entry in each.addressEntries()
        if entry.ip().protocol() == QAbstractSocket.NetworkLayerProtocol.IPv4Protocol
    ]
