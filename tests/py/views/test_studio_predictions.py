"""The studio's predictions: for typed values, for new rows, for gaps, and of x from y."""

import csv
import io
import itertools

import numpy as np
import pytest

from fitscope import inference, lm
from support.closeness import assert_close
from support.data import STANDARDS, trial
from support.studio_views import Analysis, as_text
from support.tables import sheet_xml, xlsx

CONC = np.array(STANDARDS["conc"], float)
TRIAL = as_text(**trial())


def records(text):
    return list(csv.DictReader(io.StringIO(text)))


def values(reply):
    return [row["value"] for row in reply["rows"]["first"]]


@pytest.mark.parametrize("weights", ["1/conc^2", "w"])
def test_a_weighted_calibration_equals_rs(weights):
    # m <- lm(area ~ conc, d, weights = 1/conc^2); predict(m, new, interval = …, weights = 1/9).
    # For x: se = sqrt(sigma(m)^2 * x^2 / replicates + se.fit^2) / slope, and x ± qt(.975, 10) * se.
    found = Analysis(as_text(**STANDARDS, w=CONC**-2), "area ~ conc", weights)
    typed = found.predict(3)
    assert_close(typed["mean"], [6.3834789413, 6.69483479554], 1e-10)
    assert_close(typed["single"], [5.97886243023, 7.09945130661], 1e-10)
    x = found.calibrate(7.5, 60)
    assert_close(x["x"], [3.48055916833, 29.7380777038], 1e-10)
    assert_close(x["lower"], [3.15543019018, 26.8927096426], 1e-10)
    assert_close(found.calibrate(60, replicates=3)["upper"], [31.5681334708], 1e-10)


def test_x_from_y_on_log_scales_is_in_the_datas_own_units():
    # uniroot() on each column of predict(lm(log(area) ~ log(conc), d), interval = "prediction").
    x = Analysis(as_text(**STANDARDS), "log(area) ~ log(conc)").calibrate(30)
    expected = [14.4929297126, 12.6268730947, 16.6553016903]
    assert_close(np.concatenate([x["x"], x["lower"], x["upper"]]), expected, 1e-9)


def test_x_from_y_agrees_with_the_library_for_other_models():
    for formula, weights in [("area ~ 0 + conc", None), ("area ~ poly(conc, 2)", "1/area")]:
        ours = Analysis(as_text(**STANDARDS), formula, weights).calibrate(30)
        new = 1 / 30 if weights else None
        theirs = inference(lm(formula, STANDARDS, weights=weights)).inverse_prediction(
            30, weights=new
        )
        assert_close([ours["lower"], ours["upper"]], [theirs.lower, theirs.upper], 1e-9)
    with pytest.raises(ValueError, match="one column of numbers"):
        Analysis(TRIAL, "y ~ a + f").calibrate(5)


def test_a_reading_whose_weight_would_be_negative_says_why_it_has_no_interval():
    x = Analysis(as_text(**STANDARDS), "area ~ conc", "1/conc").calibrate(-3, 30)
    assert np.isnan(x["lower"]).tolist() == [True, False]
    assert "no-weight" in [note.code for note in x["notes"]]


def test_a_cases_weight_is_its_own_or_typed_or_else_assumed():
    found = Analysis(TRIAL, "y ~ a", "w / 3")
    tests = inference(lm("y ~ a", trial(), weights="w / 3"))

    def interval(weight):
        return np.ravel(tests.prediction_interval([4], weights=weight))

    assert found.predict(4)["weight"] == pytest.approx(2.5 / 3)
    assert_close(found.predict(4)["single"], interval(2.5 / 3))
    assert_close(found.predict(4, weight=7)["single"], interval(7))
    assert np.isnan(found.predict(4, weight=-1)["single"]).all()
    rows = found.predict_rows("a,w\n4,6\n4,")["rows"]
    assert_close([row["single"] for row in rows["first"]], [interval(2), interval(2.5 / 3)])
    assert [note.code for note in rows["notes"]] == ["assumed-weight"]
    assert "weight" not in Analysis(TRIAL, "y ~ a", "1/y").predict(4)


@pytest.mark.parametrize(
    "content",
    [
        "a,f\n2.5,q\n7,p",
        "f;note;a\nq;x;2,5\np;y;7",
        "Plan for May\n\nF\tA\nQ\t2.5\n\n P\t7\n",
        "a,f,when\n2.5,q,01/02/2024\n7,p,03/04/2024",
    ],
)
def test_new_rows_are_read_as_files_are_and_matched_by_name(content):
    expected = np.exp(lm("log(y) ~ a * f", trial()).predict({"a": [2.5, 7], "f": ["q", "p"]}))
    assert_close(values(Analysis(TRIAL, "log(y) ~ a * f").predict_rows(content)), expected)


@pytest.mark.parametrize(
    ("formula", "content", "new"),
    [
        ("y ~ a", "3\n4", {"a": [3, 4]}),
        ("y ~ a", "a\n3", {"a": [3]}),
        ("y ~ f", "f\nq", {"f": ["q"]}),
        ("y ~ f + g", "g,f\nv,r", {"f": "r", "g": "v"}),
        ("y ~ a + b", "a, b\n1, 2", {"a": 1, "b": 2}),
    ],
)
def test_even_the_smallest_paste_is_understood(formula, content, new):
    assert_close(
        values(Analysis(TRIAL, formula).predict_rows(content)), lm(formula, trial()).predict(new)
    )


def test_categories_that_look_like_numbers_stay_text():
    found = Analysis(as_text(lot=["01", "x2", "1b"] * 2, y=[1, 5, 9, 3, 7, 11]), "y ~ lot")
    assert_close(values(found.predict_rows("lot\n01\n01")), [2, 2])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a,c\n1,2", "no column for b. They have a and c"),
        ("1,2\n3,4\n5,7", "first line must name the columns: a and b"),
        ("a,b\nlow,2\nhigh,3", "a holds text here"),
        ("a,b\n", "no rows"),
    ],
)
def test_rows_that_cannot_be_matched_are_refused(content, message):
    with pytest.raises(ValueError, match=message):
        Analysis(TRIAL, "y ~ a + b").predict_rows(content)


def test_a_doubt_about_a_predictor_is_a_question_and_dates_stay_dates():
    found = Analysis(
        as_text(day=["2024-01-01", "2024-01-20", "2024-03-01"], y=[0, 19, 60]), "y ~ day"
    )
    answers = found.predict_rows("day\n01/02/2024")["question"]["answers"]
    replies = [found.predict_rows("day\n01/02/2024", each["options"]) for each in answers]
    assert sorted(round(values(reply)[0]) for reply in replies)[:2] == [1, 31]
    assert records(found.csv("predictions", "day\n2024-01-11"))[0]["day"] == "2024-01-11"


def test_the_download_has_every_row_with_its_prediction_or_the_reason_for_none():
    found = Analysis(TRIAL, "y ~ log(a) + f", errors="hc3")
    content = "who,a,f\n=1+1,2,p\nB,,p\nC,3,z\nD,-1,q\nE,99,r\n"
    rows = records(found.csv("predictions", content))
    assert [row["who"] for row in rows] == ["'=1+1", "B", "C", "D", "E"]
    assert [row["remark"] for row in rows] == [
        "",
        "a is missing",
        "the model has not seen this f",
        "a is 0 or negative",
        "outside the data in a",
    ]
    tests = inference(lm("y ~ log(a) + f", trial()), errors="hc3")
    new = {"a": [2, None, None, None, 99], "f": list("ppppr")}
    columns = ["predicted y", "mean_lower_95", "mean_upper_95", "case_lower_95", "case_upper_95"]
    expected = [
        tests.fit.predict(new),
        *tests.confidence_interval(new),
        *tests.prediction_interval(new),
    ]
    assert_close([[float(row[name] or "nan") for row in rows] for name in columns], expected)
    codes = [note.code for note in found.predict_rows(content)["rows"]["notes"]]
    assert codes == ["not-predicted", "extrapolation"]


@pytest.mark.parametrize("method", ["ols", "huber", "quantile"])
def test_rows_that_lack_only_the_response_are_predicted(method):
    content = as_text(
        x=[1, 2, 3, "", 5, 6, 7], y=[3, 5, "", "", 11, "", 15], z=[4, 1, 8, 3, 9, 2, 6]
    )
    found = Analysis(content, "y ~ x", method=method)
    assert [row["number"] for row in found.lacking["first"]] == [3, 6]
    assert_close([float(row["predicted y"]) for row in records(found.csv("predictions"))], [7, 13])
    assert Analysis(TRIAL, "y ~ a").lacking["count"] == 0


def test_a_response_is_turned_back_where_it_can_be_and_named_where_not():
    content = as_text(x=[1, 2, 3, 4], y=[1, 4, 9, 16], w=[1, 2, 0, 1])
    root, ratio = Analysis(content, "sqrt(y) ~ x", "w"), Analysis(content, "y / x ~ x")
    assert (root.predict(5)["scale"]["name"], root.predict(5)["value"]) == ("y", pytest.approx(25))
    assert (ratio.predict(5)["scale"]["name"], ratio.predict(5)["value"]) == ("I(y/x)", 5)
    last = records(root.csv("fitted"))[-1]
    assert_close([float(last[name]) for name in ["fitted^2", "sqrt(y)", "weight"]], [16, 4, 1])
    assert {"x", "y", "I(y/x)"} <= records(ratio.csv("fitted"))[0].keys()


def test_the_path_has_the_elastic_net_when_that_is_chosen():
    rows = records(Analysis(TRIAL, "y ~ a + b", method="elastic_net").csv("path"))
    assert list(dict.fromkeys(row["penalty"] for row in rows)) == ["ridge", "lasso", "elastic_net"]


def test_an_interactions_empty_cell_has_a_prediction_that_the_data_do_not_determine():
    content = as_text(a="ppppqq", b="uuvvuu", y=[1, 2, 4, 5, 7, 9])
    found = Analysis(content, "y ~ a * b")
    assert [found.predict(1, b)["is_undetermined"] for b in (0, 1)] == [False, True]
    first = found.predict_rows("a,b\nq,u\nq,v")["rows"]["first"]
    assert [row["remark"] for row in first] == ["", "not determined by the data"]
    assert not Analysis(content, "y ~ a + b").predict(1, 1)["is_undetermined"]


def test_a_bare_list_of_numbers_names_the_categories_of_a_lone_predictor():
    analysis = Analysis(as_text(k=[*"12wxyz"] * 2, y=range(12)), "y ~ k")
    rows = analysis.predict_rows("1\n2\n2020\n")["rows"]["first"]
    assert [row["value"] for row in rows[:2]] == pytest.approx([3, 4])
    assert rows[2]["remark"] == "the model has not seen this k"


@pytest.mark.parametrize("header", ["", "home_town\n", "Home Town\n"])
@pytest.mark.parametrize("first", ["Oslo", "New York"])
def test_a_list_of_words_is_a_lone_predictors_categories_under_any_header_or_none(header, first):
    analysis = Analysis(as_text(home_town=[first, "Lima"] * 3, y=range(6)), "y ~ home_town")
    for words, expected in [([first], [2]), ([first, "lima", first], [2, 3, 2])]:
        rows = analysis.predict_rows(header + "\n".join(words))["rows"]["first"]
        assert [row["value"] for row in rows] == pytest.approx(expected)


@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
def test_columns_of_words_alone_are_matched_in_other_capitals(separator):
    analysis = Analysis(as_text(a=[*"pq"] * 4, b=[*"uuvv"] * 2, y=range(8)), "y ~ a + b")
    rows = analysis.predict_rows("B,A\nv,q\nu,p".replace(",", separator))["rows"]["first"]
    assert [row["value"] for row in rows] == pytest.approx([5, 2])


@pytest.mark.parametrize("header", ["", "k\n", "New cases\n\nK\n"])
@pytest.mark.parametrize(
    "words",
    [
        ["Group 1", "Group 2"],
        ["10 mg", "20 mg"],
        ["control", "10", "20"],
        ["placebo", "10 mg", "20 mg"],
        ["3+", "1", "2"],
        ["Paris TX", "Rome GA"],
        ["Old k", "New k"],
        ["10", "20", "30", "40", "control"],
    ],
)
@pytest.mark.parametrize("repeats", [1, 4])
def test_a_list_of_categories_is_one_column_whatever_its_spaces_and_digits(header, words, repeats):
    content = "k,y\n" + "".join(f'"{word}",{y}\n' for y, word in enumerate(["other", *words] * 2))
    analysis = Analysis(content, "y ~ k")
    rows = analysis.predict_rows(header + "\n".join(words * repeats))["rows"]["first"]
    means = [1 + at + (len(words) + 1) / 2 for at in range(len(words))]
    assert [row["value"] for row in rows] == pytest.approx((means * repeats)[:10])


@pytest.mark.parametrize("header", ["", "k\n"])
@pytest.mark.parametrize(
    "words",
    [["placebo", "10 mg", "20 mg"], ["control", "Group 1", "Group 2"], ["Boston", "New York", "7"]],
)
def test_every_short_list_of_categories_is_read_whole(header, words):
    content = "k,y\n" + "".join(f'"{word}",{y}\n' for y, word in enumerate(words * 2))
    analysis = Analysis(content, "y ~ k")
    for length in 1, 2, 4:
        for places in itertools.product(range(3), repeat=length):
            pasted = header + "\n".join(words[at] for at in places)
            values = [row["value"] for row in analysis.predict_rows(pasted)["rows"]["first"]]
            assert values == pytest.approx([at + 1.5 for at in places]), pasted


def test_categories_that_look_like_amounts_do_not_end_a_table_of_words():
    analysis = Analysis("k,y\nplacebo,1\n10 mg,2\n20 mg,3\nplacebo,1\n", "y ~ k")
    pasted = "k,by\nplacebo,Ann\n10 mg,Ann\n20 mg,Ann\nplacebo,Ann\n20 mg,Ann\n"
    rows = analysis.predict_rows(pasted)["rows"]["first"]
    assert [row["value"] for row in rows] == pytest.approx([1, 2, 3, 1, 3])


@pytest.mark.parametrize("formula", ["y ~ k", "y ~ k + sex"])
@pytest.mark.parametrize("title, separator", [("", ","), ("", "\t"), ("By k and sex\n\n", ";")])
@pytest.mark.parametrize(
    "words", [["placebo", "10 mg", "20 mg"], ["control", "10", "20"], ["3+", "1", "2"]]
)
def test_a_table_of_categories_is_read_whole_in_any_order(formula, title, separator, words):
    cases = "".join(f"{word},{sex},{y}\n" for y, word in enumerate(words) for sex in "FMFM")
    analysis = Analysis("k,sex,y\n" + cases, formula)
    short = [places for n in (1, 2, 3) for places in itertools.product(range(3), repeat=n)]
    for places in [*short, (0, 0, 1, 1, 2, 2), (0, 2, 1, 1, 2, 0, 2, 0, 1, 0)]:
        lines = [f"{words[at]},{'FM'[row % 2]}" for row, at in enumerate(places)]
        pasted = title + "\n".join(["K,Sex", *lines]).replace(",", separator)
        assert values(analysis.predict_rows(pasted)) == pytest.approx(places, abs=1e-9), pasted


@pytest.mark.parametrize(
    "pasted, expected",
    [
        ("k\tnote\nplacebo\t\n10 mg\t\n20 mg\tlate\n", [1, 2, 3]),
        ("k\tnote\n10 mg\t\n20 mg\t\n", [2, 3]),
        ("k,age\n10 mg,31\n20 mg,45\n10 mg,52\n\nSource: the lab book\n", [2, 3, 2]),
    ],
)
def test_remarks_beside_or_below_categories_are_no_rows_to_predict_for(pasted, expected):
    analysis = Analysis("k,y\nplacebo,1\n10 mg,2\n20 mg,3\nplacebo,1\n", "y ~ k")
    assert values(analysis.predict_rows(pasted)) == pytest.approx(expected)


@pytest.mark.parametrize(
    "below",
    [
        "Mean age by arm\nk,mean\nplacebo,31\n10 mg,45\n",
        "k,count\nplacebo,2\n10 mg,2\n",
        "Key\nplacebo,no drug given\n10 mg,one tablet\n",
    ],
)
def test_categories_under_a_gap_and_a_heading_are_asked_about(below):
    analysis = Analysis("k,y\nplacebo,1\n10 mg,2\n20 mg,3\nplacebo,1\n", "y ~ k")
    pasted = "k,sex\n10 mg,F\n20 mg,M\n10 mg,M\nplacebo,F\nplacebo,M\n\n" + below
    question = analysis.predict_rows(pasted)["question"]
    assert question["text"].startswith("From line 8 on")
    apart, together = (
        values(analysis.predict_rows(pasted, it["options"])) for it in question["answers"]
    )
    assert apart == pytest.approx([2, 3, 2, 1, 1])
    assert together[:5] + together[-2:] == pytest.approx([*apart, 1, 2])


def test_a_category_between_long_runs_of_amounts_is_no_heading_of_another_table():
    analysis = Analysis("k,y\nplacebo,1\n10 mg,2\n20 mg,3\nplacebo,1\n", "y ~ k")
    doses = "10 mg,F\n20 mg,M\n" * 12
    whole = analysis.predict_rows(f"k,sex\nplacebo,F\n{doses}placebo,F\n{doses}")
    assert whole["rows"]["count"] == 50
    assert values(whole)[:3] == pytest.approx([1, 2, 3])
    parted = analysis.predict_rows(f"k,sex\n{doses}\nk,age\n" + "10 mg,31\n20 mg,45\n" * 12)
    assert "2 tables" in parted["question"]["text"]


def test_a_workbook_of_categories_may_have_a_line_break_in_a_heading():
    analysis = Analysis("k,y\nplacebo,1\n10 mg,2\n20 mg,3\nplacebo,1\n", "y ~ k")
    cells = [["patient's\nsex", "k"], ["F", "10 mg"], ["M", "20 mg"], ["F", "placebo"]]
    reply = analysis.predict_rows(xlsx({"New": sheet_xml(cells)}))
    assert values(reply) == pytest.approx([2, 3, 1])


def test_a_lone_category_is_found_among_other_columns_of_words_and_missed_by_name():
    analysis = Analysis(as_text(arm=["control", "drug"] * 3, y=range(6)), "y ~ arm")
    rows = analysis.predict_rows("id arm\nAnn control\nBob drug")["rows"]["first"]
    assert [row["value"] for row in rows] == pytest.approx([2, 3])
    with pytest.raises(ValueError, match=r"no column for arm\. They have a and b"):
        analysis.predict_rows("a,b\n1,2\n3,4")


def test_a_first_line_that_is_both_the_name_and_a_category_is_asked_about():
    analysis = Analysis(as_text(drug=["none", "drug"] * 3, y=range(6)), "y ~ drug")

    def values(content, options=None):
        return [row["value"] for row in analysis.predict_rows(content, options)["rows"]["first"]]

    assert values("none\ndrug") == pytest.approx([2, 3])
    name, category = analysis.predict_rows("drug\nnone\nnone")["question"]["answers"]
    assert values("drug\nnone\nnone", name["options"]) == pytest.approx([2, 2])
    assert values("drug\nnone\nnone", category["options"]) == pytest.approx([3, 2, 2])
