"""The manual's examples run, its links lead somewhere, and its messages are the product's."""

import doctest
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MANUAL = ROOT / "docs" / "python.md"


def test_the_examples_in_the_python_manual():
    # Without its fences, each block ends in the blank line that doctest looks for.
    text = MANUAL.read_text(encoding="utf-8").replace("```", "\n")
    examples = doctest.DocTestParser().get_doctest(text, {}, MANUAL.name, str(MANUAL), 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted > 0
    assert failed == 0


def prose_of(page):
    return re.sub(r"^(`{3,}).*?^\1$", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_relative_link_has_its_file_and_its_heading():
    broken = []
    for page in [ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/*.md")]:
        for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose_of(page)):
            file, _, anchor = link.partition("#")
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors_in(target)):
                broken.append(f"{page.name}: {link}")
    assert broken == []


def test_the_messages_that_troubleshooting_quotes_are_in_the_source():
    files = [*ROOT.glob("web/**/*.ts"), *ROOT.glob("py/**/*.py"), *ROOT.glob("tasks/*.py")]
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    quotes = re.findall(r"“(.*?)”", prose_of(ROOT / "docs" / "troubleshooting.md"))
    pieces = [piece.strip() for quote in quotes for piece in re.split(r"…|\d+", quote)]
    assert pieces
    assert [piece for piece in pieces if piece not in source] == []
