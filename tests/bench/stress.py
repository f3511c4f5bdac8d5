"""Ten thousand random gestures, and the memory in use as they go."""

from support.stress import PAGE, release_monkey, stress

ROUNDS, GESTURES = 5, 2000


def run(bench):
    # The exercise has interpreters of its own, so it is kept out of the memory figures.
    exercise = bench.show("<fitscope-exercise></fitscope-exercise>").wait_for("live")
    release_monkey(exercise.page, seed=3)(GESTURES)
    bench.close_pages()
    memory = stress(bench.show(PAGE).page, seed=2, rounds=ROUNDS, gestures=GESTURES)
    bench.table(
        "Random gestures: no error, no NaN, and each result equal to a fresh one",
        ["gestures", "script heap, MB", "WebAssembly, MB", "Python objects", "leaked proxies"],
        [
            [
                f"{GESTURES * k:,}",
                m["script"] / 1e6,
                m["wasm"] / 1e6,
                f"{m['objects']:,}",
                m["proxies"],
            ]
            for k, m in enumerate(memory, 1)
        ],
    )
