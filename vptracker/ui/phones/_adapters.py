"""The laptop's network adapters, as the system lists them. No host is contacted."""

from PySide6.QtNetwork import QAbstractSocket, QNetworkInterface

from vptracker.phones._networks import Adapter, Kind

_Flag, _Type = QNetworkInterface.InterfaceFlag, QNetworkInterface.InterfaceType
_KINDS = {_Type.Wifi: Kind.WIFI, _Type.Ethernet: Kind.CABLE}


def system_adapters() -> list[Adapter]:
    return [
        Adapter(
            each.humanReadableName(),
            entry.ip().toString(),
            _KINDS.get(each.type(), Kind.VIRTUAL),
            each.hardwareAddress(),
        )
        for each in QNetworkInterface.allInterfaces()
        if (_Flag.IsUp | _Flag.IsRunning) in each.flags()
        for entry in each.addressEntries()
        if entry.ip().protocol() == QAbstractSocket.NetworkLayerProtocol.IPv4Protocol
    ]
