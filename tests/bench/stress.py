"""Random gestures, by mouse, touch and keys, and the memory in use as they go."""

from support.cell_widget import cell_tag
from support.saved_work import FIXTURES
from support.stress import release_monkey, stress, with_every_widget
from support.studio import Studio

ROUNDS = 5
ON_WIDGETS, ON_THE_STUDIO, ON_EDITORS = 2000, 400, 2000

EDITORS = (
    '<fitscope-fit id="points" load="eager"></fitscope-fit>'
    + cell_tag("def predict(x):\n    return y.mean() + 0 * x", 'for="points" embed')
    + "<fitscope-exercise></fitscope-exercise>"
)


def run(bench):
    # Cells and exercises have interpreters of their own, so they are kept out of the figures.
    release_monkey(bench.show(EDITORS).wait_for("live").page, seed=3)(ON_EDITORS)
    bench.close_pages()
    rows = memory_rows("widgets", with_every_widget(bench.show), ON_WIDGETS)
    bench.close_pages()
    studio = Studio(bench.new_page(), bench.site).pick(FIXTURES / "studio-1.csv")
    rows += memory_rows("studio", studio.page, ON_THE_STUDIO)
    bench.table(
        "Random gestures: no error, no NaN, and each result equal to a fresh one",
        [
            "on",
            "gestures",
            "script heap, MB",
            "WebAssembly, MB",
            "Python objects",
            "leaked proxies",
        ],
        rows,
    )


def memory_rows(title, page, gestures):
    return [
        [
            title,
            f"{gestures * k:,}",
            memory["script"] / 1e6,
            memory["wasm"] / 1e6,
            f"{memory['objects']:,}",
            memory["proxies"],
        ]
        for k, memory in enumerate(stress(page, seed=2, rounds=ROUNDS, gestures=gestures), 1)
    ]
