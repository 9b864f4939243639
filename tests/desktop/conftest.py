import pytest

from tests.desktop import desk


@pytest.fixture(scope="package")
def desktop():
    if reason := desk.why_unavailable():
        pytest.skip(reason)
    with desk.desktop() as desktop:
        yield desktop
