"""A build backend for a toy vptracker, with which the real pip needs no network."""

import zipfile
from pathlib import Path


def build_editable(wheel_directory, config_settings=None, metadata_directory=None):
    if Path("fail").exists():
        raise RuntimeError("told to fail")
    files = {
        "_vptracker.pth": str(Path.cwd()),
        "vptracker-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: vptracker\nVersion: 1\n"
        'Provides-Extra: test\nRequires-Dist: pytest; extra == "test"\n',
    }
    return wheel(wheel_directory, "vptracker", 1, files)


def wheel(folder, name, version, files):
    about, file = f"{name}-{version}.dist-info", f"{name}-{version}-py3-none-any.whl"
    files = {
        f"{about}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        f"{about}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{about}/RECORD": "",
        **files,
    }
    with zipfile.ZipFile(Path(folder, file), "w") as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return file
