"""Keeping the screen on, against a screen saver of our own on the private bus."""

from tests.desktop.desk import wait


def screen_saver(desktop, answers=True):
    return desktop.service("org.freedesktop.ScreenSaver", {"Inhibit": ("u", (1,))} if answers else None)


def quit_and_check(desktop, tracker):
    assert wait(tracker.is_active)
    desktop.xdotool("key", "ctrl+q")
    assert (tracker.process.wait(20), tracker.errors()) == (0, "")


def test_it_is_held_through_a_new_match_and_released_on_exit(desktop, tmp_path):
    with screen_saver(desktop) as calls, desktop.launch(tmp_path) as tracker:
        assert wait(lambda: calls)
        desktop.xdotool("key", "ctrl+n")
        tracker.press("new-match.start")
        assert wait(lambda: len(list(tmp_path.glob("matches/*.json"))) == 2)
        assert calls == ["Inhibit"]
        quit_and_check(desktop, tracker)
        assert calls == ["Inhibit", "UnInhibit"]


def test_the_setting_releases_it(desktop, tmp_path):
    with screen_saver(desktop) as calls, desktop.launch(tmp_path):
        assert wait(lambda: calls)
        desktop.xdotool("key", "--delay", 100, "F10", *["Up"] * 3, "Right", "Up", "Return")
        assert wait(lambda: calls == ["Inhibit", "UnInhibit"])
        assert wait(lambda: '"keep_screen_on": false' in (tmp_path / "settings.json").read_text())


def test_a_hung_service_makes_no_noise_and_holds_nothing_up(desktop, tmp_path):
    with screen_saver(desktop, answers=False) as calls, desktop.launch(tmp_path) as tracker:
        assert wait(lambda: calls)
        tracker.click("a.plus")
        tracker.expect(3, 2)
        quit_and_check(desktop, tracker)
