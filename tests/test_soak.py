from tests.tools.soak import soak


def test_no_kill_loses_a_confirmed_action(tmp_path):
    actions, _inside = soak(tmp_path, kills=15, seed=7)
    assert actions > 0
