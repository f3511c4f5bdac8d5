from support.stress import stress, with_every_widget


def test_random_gestures_break_nothing_and_leak_nothing(show):
    memory = stress(with_every_widget(show), seed=1, rounds=3, gestures=150)
    assert memory[-1]["wasm"] < 100e6
