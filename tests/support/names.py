"""Names that mean something in HTML, JavaScript, Python, a formula, a template or a spreadsheet."""

AWKWARD = [
    "<blink>a</blink>",
    "</script><blink>",
    "__proto__",
    "constructor",
    "$array",
    "$& $1",
    "{0} %s {{a}}",
    "a, b",
    '["a"]',
    "`'\"\\",
    "=1+1",
    "a:b ~ .",
    "2020",
    "(intercept)",
    "&amp; é 体重 🙂",
]
