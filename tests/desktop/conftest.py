import pytest

from tests.desktop import desk, phones


@pytest.fixture(scope="package")
def desktop():
    if reason := desk.why_unavailable():
        pytest.skip(reason)
    with desk.desktop() as desktop:
        yield desktop


@pytest.fixture(scope="module")
def browser():
    if reason := desk.why_unavailable("chromium"):
        pytest.skip(reason)
    with phones.chromium() as browser:
        yield browser


@pytest.fixture
def table(desktop, browser, tmp_path):
    table = phones.Table(desktop, browser, tmp_path)
    yield table
    table.close()
