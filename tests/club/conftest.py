import pytest

from tests.club.laptop import Laptop


@pytest.fixture
def a(tmp_path):
    return Laptop(tmp_path / "a")


@pytest.fixture(params=[-48, 48], ids=["B is slow", "B is fast"])
def b(tmp_path, request):
    return Laptop(tmp_path / "b", request.param)
