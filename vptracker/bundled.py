"""The one way to reach the files in resources/."""

from pathlib import Path


def resource(name: str) -> Path:
    # A wheel and a stand-alone build keep the folder inside the package; a checkout, beside it.
    package = Path(__file__).parent
    inside = package / "resources"
    return (inside if inside.is_dir() else package.parent / "resources") / name
