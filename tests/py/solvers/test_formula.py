"""The formula language, against what R makes of the same text."""

import pickle

import numpy as np
import pytest

from fitscope.model.coding import design_of
from fitscope.model.formula import FormulaError, Variable, parse, parse_arithmetic, written_name
from fitscope.model.terms import Numeric
from fitscope.model.undefined import Undefined
from support.damage import check_formula

NAMES = ["f", "g", "h", "a", "b", "c", "y"]


def term_labels(formula):
    return " ".join(":".join(each.text() for each in term) for term in formula.terms)


# attr(terms(y ~ …, data = d), "term.labels") and "intercept", in R 4.
@pytest.mark.parametrize(
    ("right", "labels", "has_intercept"),
    [
        ("a*b*c", "a b c a:b a:c b:c a:b:c", True),
        ("(a+b+c)^2", "a b c a:b a:c b:c", True),
        ("(a+b+c)^3 - a:b", "a b c a:c b:c a:b:c", True),
        ("b:a + a", "a b:a", True),
        ("a*(b+c) - b", "a c a:b a:c", True),
        ("(a+b):(b+c)", "b a:b a:c b:c", True),
        ("a + b - a + a", "b a", True),
        ("a:b:a", "a:b", True),
        ("(c+a)*(b+a)", "c a b c:b c:a a:b", True),
        ("a + -b + b", "a b", True),
        ("(a + b:c + f)^2", "a f a:f b:c a:b:c b:c:f", True),
        ("c:b + b*a", "b a c:b b:a", True),
        (". - f - g - h", "a b c", True),
        ("a + a^2", "a", True),
        ("1", "", True),
        ("0 + a + 1", "a", True),
        ("a - 1", "a", False),
        ("-1 + a", "a", False),
        ("a - (b - 1) + 0", "a", False),
        ("a - 0 - 1", "a", False),
        ("(a - 1)*b", "a b a:b", False),
    ],
)
def test_terms_are_multiplied_out_and_ordered_as_in_r(right, labels, has_intercept):
    formula = parse(f"y ~ {right}", NAMES)
    assert (term_labels(formula), formula.has_intercept) == (labels, has_intercept)


# colnames(model.matrix(y ~ …, d)) in R 4, where f has the levels p, q, r; g u, v; and h k, l.
@pytest.mark.parametrize(
    ("right", "columns"),
    [
        ("f*g", "fq fr gv fq:gv fr:gv"),
        ("f:g", "fp:gu fq:gu fr:gu fp:gv fq:gv fr:gv"),
        ("0 + f:g", "fp:gu fq:gu fr:gu fp:gv fq:gv fr:gv"),
        ("0 + f + g", "fp fq fr gv"),
        ("0 + a + g + f", "a gu gv fq fr"),
        ("0 + f*g", "fp fq fr gv fq:gv fr:gv"),
        ("a:f", "a:fp a:fq a:fr"),
        ("a + a:f", "a a:fq a:fr"),
        ("f + a:f", "fq fr fp:a fq:a fr:a"),
        ("0 + a + a:f", "a a:fp a:fq a:fr"),
        ("f + f:g", "fq fr fp:gv fq:gv fr:gv"),
        ("a:b + a:f", "a:b a:fq a:fr"),
        ("f:g + g:h", "fp:gu fq:gu fr:gu fp:gv fq:gv fr:gv gu:hl gv:hl"),
        ("g:h:a + g", "gv gu:hk:a gv:hk:a gu:hl:a gv:hl:a"),
        ("poly(a, 2, raw = TRUE)*f", "a a² fq fr a:fq a²:fq a:fr a²:fr"),
    ],
)
def test_factors_are_coded_as_in_r(right, columns):
    levels = {"f": "pqr" * 4, "g": "uuuvvv" * 2, "h": "k" * 6 + "l" * 6}
    data = {name: np.array(list(text)) for name, text in levels.items()}
    data |= {name: np.arange(12.0) * (k + 1) + 1 for k, name in enumerate("aby")}
    formula, used = parse(f"y ~ {right}", data), np.ones(12, bool)
    design = design_of(formula, data, used, labels=dict.fromkeys(levels, str))
    assert [name.translate(dict.fromkeys(b"() =")) for name in design.names] == columns.split()

    features = {"a": data["a"], "a²": data["a"] ** 2, "b": data["b"]}
    features |= {name + level: data[name] == level for name in levels for level in levels[name]}
    products = [np.prod([features[f] for f in name.split(":")], axis=0) for name in columns.split()]
    assert design.matrix(data).T.tolist() == np.array(products).tolist()


def test_the_dot_leaves_out_every_column_of_the_response():
    assert term_labels(parse("log(y / a) ~ .", ["a", "b", "y", "c"])) == "b c"
    assert term_labels(parse("y ~ .^2 + f", NAMES, dot=["a", "b", "y"])) == "a b f a:b"


def test_a_column_crossed_with_itself_has_a_note():
    assert [note.code for note in parse("y ~ a + a^2", NAMES).notes] == ["crossed-with-itself"]
    assert parse("y ~ (a + b)^2 + I(a^2)", NAMES).notes == ()


@pytest.mark.parametrize(
    ("typed", "tidy", "value"),
    [
        ("a+b*c", "I(a + b * c)", 14),
        ("(a+b)*c", "I((a + b) * c)", 20),
        ("a-(b-c)", "I(a - (b - c))", 3),
        ("((a-b))-c", "I(a - b - c)", -5),
        ("c/a/a", "I(c/a/a)", 1),
        ("-a^2", "I(-a^2)", -4),
        ("(-a)**2", "I((-a)^2)", 4),
        ("a^b^a", "I(a^b^a)", 512),
        ("(a^b)^a", "I((a^b)^a)", 64),
        ("a^-1", "I(a^-1)", 0.5),
        ("I(sqrt(abs(-c)))", "sqrt(abs(-c))", 2),
        ("log2(c)+log10(.5e3*a)", "I(log2(c) + log10(500 * a))", 5),
        ("exp(log(+a))", "exp(log(a))", 2),
    ],
)
def test_arithmetic_has_the_usual_order_and_is_written_tidily(typed, tidy, value):
    variable = parse_arithmetic(typed, NAMES)
    assert variable.text() == tidy
    assert parse(f"y ~ {tidy}", NAMES).terms == ((variable,),)
    data = {"a": np.array([2.0]), "b": np.array([3.0]), "c": np.array([4.0])}
    assert Numeric(variable.expression).values(data) == pytest.approx([value])


@pytest.mark.parametrize(
    "name", ["größe", "x.1", "体重", "log", "I", "a b", "2x", ".", "1", "", "`\\", "'\"", "a\n~"]
)
def test_any_name_can_be_written_and_read_back(name):
    formula = parse(f"y ~ {written_name(name)}", ["y", name])
    assert formula.terms == ((Variable(name),),)
    with_baseline = Variable(name, is_factor=True, baseline=name)
    assert parse(f"y ~ {with_baseline.text()}", ["y", name]).terms == ((with_baseline,),)


@pytest.mark.parametrize(
    ("formula", "culprit", "reason"),
    [
        ("y ~ a + Wieght", "Wieght", "no column “Wieght”. Did you mean weight?"),
        ("y ~ body mass", "body mass", "backticks round this name: `body mass`"),
        ("y ~ a + dose(mg)", "dose(mg)", "backticks round this name"),
        ("y ~ 2020", "2020", "backticks round this name"),
        ("y ~ a b", "b", "A sign such as + or * is needed"),
        ("y ~ a +", "", "A column is needed here, but the formula ends"),
        ("y ~ a + log(b", "(", "never closed"),
        ("y ~ `a + b", "`", "never closed"),
        ("y ~ a)", ")", "A sign"),
        ("y ~ a ~ b", "~", "A sign"),
        ("y = a", "y = a", "then ~"),
        ("~ a", "~ a", "has a response"),
        ("y ~ sin(a)", "sin", "no function “sin”"),
        ("y ~ a / b", "/", "I(a / b)"),
        ("y ~ 2 * a", "2", "must be 0 or 1"),
        ("y ~ 1:a", ":", "needs a term"),
        ("y ~ poly(a)", ")", "A degree"),
        ("y ~ poly(a, 1.5)", "1.5", "whole number from 1 to 30"),
        ("y ~ poly(a, 2, raw = FALSE)", "FALSE", "plain powers"),
        ("y ~ log(poly(a, 2))", "poly", "cannot go inside"),
        ("y ~ factor(a, levels = 2)", "levels", "only option here is baseline"),
        ("y ~ a + I(2^3)", "I(2^3)", "uses no column"),
        ("y ~ I(a * 1e999)", "1e999", "too large"),
        ("y ~ a + y", "y", "cannot explain itself"),
        ("y ~ a - a - 1", "a - a - 1", "nothing is fitted"),
        ("factor(y) ~ a", "factor", "one column of numbers"),
        ("y ~ __import__('os').getcwd()", "__import__", "no function"),
        ("y ~ I(a.__class__)", "a.__class__", "no column"),
    ],
)
def test_an_error_points_at_its_cause(formula, culprit, reason):
    with pytest.raises(FormulaError) as refusal:
        parse(formula, [*NAMES, "weight", "body mass", "dose(mg)", "2020"])
    error = refusal.value
    assert formula[error.start : error.end] == culprit
    assert reason in error.reason


def test_a_message_underlines_the_fault_and_survives_pickling():
    with pytest.raises(FormulaError) as refusal:
        parse("y ~ a + size", NAMES)
    message = "There is no column “size”.\n    y ~ a + size\n            ^^^^"
    assert str(pickle.loads(pickle.dumps(refusal.value))) == message


WIDE = [f"x{j}" for j in range(2000)]


@pytest.mark.parametrize(
    ("right", "reason"),
    [
        pytest.param("x1 + " * 50_000, "100,000 names", id="long"),
        pytest.param("(" * 5000, "deeper than the limit of 30", id="deep"),
        pytest.param("log(" * 5000, "deeper than the limit of 30", id="deep calls"),
        pytest.param("I(" + "-" * 5000, "100 operands", id="signs"),
        pytest.param("I(" + "x1^" * 5000, "100 operands", id="tower"),
        pytest.param("I(" + "x1+" * 5000, "100 operands", id="chain"),
        pytest.param(".^2", "too many terms", id="pairs"),
        pytest.param(". - " * 5000, "too many terms", id="churn"),
        pytest.param(f"({'+'.join(WIDE[:150])})^2", "limit of 10,000", id="terms"),
        pytest.param("*".join(WIDE), "12 variables", id="crossed"),
        pytest.param("(x1 + x2)^1e300", "from 1 to 12", id="power"),
    ],
)
def test_a_formula_past_a_limit_is_refused_briefly(right, reason):
    with pytest.raises(FormulaError, match=reason) as refusal:
        parse(f"y ~ {right}", ["y", *WIDE])
    assert len(str(refusal.value)) < 300


def test_the_widest_table_can_be_written_out_in_full():
    formula = parse("y ~ .", ["y", *WIDE])
    assert parse(formula.text(), ["y", *WIDE]) == formula


def test_long_names_do_not_count_against_a_formula():
    questions = [f"{'How strongly do you agree? ' * 10}({k})" for k in range(1999)]
    formula = parse("y ~ .", ["y", *questions])
    assert parse(formula.text(), ["y", *questions]) == formula


def test_any_text_is_refused_at_a_place_or_else_prints_back_as_the_same_model():
    accepted = [check_formula(seed) for seed in range(1500)].count("accepted")
    assert 400 < accepted < 1100


@pytest.mark.parametrize(
    ("arithmetic", "message", "rows"),
    [
        ("log(a + 1)", "a + 1 is 0 or negative in row 2, and only a positive", [1]),
        ("2 * sqrt(a)", "a is negative in row 2, and a negative number has no square root", [1]),
        ("1/a^2", "a^2 is 0 in 2 rows, starting with row 3, and nothing can be divided", [2, 3]),
        ("a^-2", "a is 0 in 2 rows", [2, 3]),
        ("a^0.5", "a is negative in row 2, and a negative number has only whole powers", [1]),
        ("exp(a)", "exp(a) is too large in row 5", [4]),
    ],
)
def test_a_value_that_does_not_exist_is_traced_to_its_rows(arithmetic, message, rows):
    data = {"a": np.array([-9.0, -1, 0, 0, 1000])}
    with pytest.raises(Undefined) as refusal:
        Numeric(parse_arithmetic(arithmetic, data).expression).values(data, data["a"] != -9)
    assert message in str(refusal.value)
    assert refusal.value.rows.tolist() == rows


@pytest.mark.parametrize(
    ("right", "is_centred"),
    [
        ("poly(a, 2)", True),
        ("poly(a, 2) * b", True),
        ("0 + poly(a, 2)", False),
        ("poly(a, 2) + poly(a, 2):b", False),
    ],
)
def test_powers_are_centred_only_where_the_fit_stays_the_same(right, is_centred):
    data = {name: np.array([2001.0, 2005, 2009]) for name in "aby"}
    design = design_of(parse(f"y ~ {right}", data), data, np.ones(3, bool), centre_powers=True)
    assert design.names[0] == ("(a − 2005)" if is_centred else "a")
