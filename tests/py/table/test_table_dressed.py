"""Any clean table, however it is dressed, reads back equal or asks its way there."""

import json
import random

import pytest

from fitscope.table import AmbiguousTable, merge_options
from support.dressing import clean_table, dressed
from support.tables import lists, read


def readings(data, options, asked=()):
    """Every table that the user can reach by answering the questions."""
    try:
        yield read(data, **options)
    except AmbiguousTable as error:
        question = error.questions[0]
        key = question.code, question.column, question.line
        assert key not in asked
        for choice in question.choices:
            answered = json.loads(json.dumps(merge_options(options, choice.options)))
            yield from readings(data, answered, (*asked, key))


@pytest.mark.parametrize("seed", range(3))
def test_a_dressed_table_reads_back_equal(seed):
    for case in range(50 * seed, 50 * seed + 50):
        rng = random.Random(case)
        clean = clean_table(rng)
        data = dressed(clean, rng)
        assert clean.expected() in map(lists, readings(data, {})), case
