"""The views behind the studio's reading of a file, and behind a widget's `src` and `read`."""

import gc
import json
from html.parser import HTMLParser

import pytest

from fitscope.views.studio import dataset, lines, read
from support.replies import mismatches
from support.studio_views import as_bytes, as_text, read_file
from support.tables import sheet_xml, xlsx

SALES = "Shop sales\n\nshop,ads,sales\nA,1,13\nB,2,17\nC,4,26\nD,7,35\nE,9,46\nAll,23,137\n"


def values(contents):
    return {column["name"]: column["values"].tolist() for column in contents["columns"]}


def skipped(reply):
    return {each["reason"]: each["lines"].tolist() for each in reply["skipped"]}


@pytest.mark.parametrize(
    ("content", "cause"),
    [("x\n1\n2\n", "only one column"), ("a,b\nu,v\nw,z\n", "no column of numbers"), (b"", "empty")],
)
def test_a_file_that_can_hold_no_model_gives_no_table(content, cause):
    reply = read_file(content)
    assert "contents" not in reply
    assert cause in reply["problem"]


@pytest.mark.parametrize("content", [SALES, "when,y\n03/04/2026,1\n05/04/2026,2\n", b"%PDF-1.7"])
def test_replies_are_as_the_page_expects(content):
    assert mismatches(read_file(content), read.ReadReply) == []


def test_only_a_file_that_was_changed_in_reading_says_so():
    clean = read_file(as_text(x=[1, 2, 4], y=[2, 5, 7]))
    assert clean["contents"]["notes"] == clean["contents"]["changes"] == clean["skipped"] == []
    assert "line 9" in " ".join(read_file(SALES)["contents"]["changes"])


def test_lines_are_put_back_and_left_out_one_change_after_another():
    reply = read_file(SALES, {"keep": [9]}, {"drop": [4, 9]}, {"keep": [9]})
    assert values(reply["contents"])["ads"] == [2, 4, 7, 9, 23]
    assert reply["options"] == {"keep": [9], "drop": [4]}
    assert read_file(SALES, {"rows": [None, 7]}, keep=[9])["options"] == {"rows": [None, 7]}
    assert read_file(SALES, {"header": None, "rows": [None, None]}, header=3)["options"] == {}


def test_what_was_said_of_a_column_lasts_as_long_as_its_name():
    text = "größe,code,y\n1,7,2\n2,8,5\n4,7,7\n".encode("cp1252")
    types = [("größe", "number"), ("code", "text")]
    reply = read_file(text, {"encoding": "cp1251"}, encoding="cp1252", types=types)
    assert reply["options"] == {"encoding": "cp1251", "types": [("code", "text")]}
    assert [column["kind"] for column in reply["contents"]["columns"]][:2] == ["number", "text"]


def test_a_question_is_answered_for_its_column_or_for_all_that_raise_it():
    text = "from,to,y\n03/04/2026,04/04/2026,1\n05/04/2026,06/04/2026,2\n"
    question = read_file(text, separator=",")["question"]
    assert (question["line"], question["alike"]) == (2, ["to"])
    day_first = question["answers"][0]
    assert day_first["options"] == {"separator": ",", "types": [("from", "date:dmy")]}
    found = values(read_file(text, **day_first["options_for_all"])["contents"])
    assert (found["from"], found["to"]) == ([20546, 20548], [20547, 20549])


def test_nothing_that_a_sheet_hides_is_in_the_work_until_it_is_asked_for():
    rows = [[k, 7000 + k * k, 3 * k + k % 4] for k in range(1, 9)]
    total = [sum(column) for column in zip(*rows, strict=True)]
    sheet = sheet_xml([["x", "secret", "y"], *rows, total])
    book = xlsx({"A": sheet}, before='<cols><col min="2" max="2" hidden="1"/></cols>')
    contents = read_file(book)["contents"]
    assert list(values(contents)) == ["x", "y"]
    assert "secret" not in repr(contents)
    assert str(total[1]) not in repr(contents)
    assert "secret" in values(read_file(book, {"hidden": True})["contents"])


def test_any_lines_of_a_file_can_be_seen_and_it_is_not_kept_afterwards():
    data = as_bytes("x,y\n" + "".join(f"{k},{k % 7}\n" for k in range(5000)) + "z" * 9000)
    reply = lines.view(data, None, None, [(1, 1), (4000, 4001), (5002, 6000), (7000, 7001)])
    assert mismatches(reply, lines.LinesReply) == []
    assert reply["count"] == 5002
    assert [(line["number"], line["cells"]) for line in reply["lines"]] == [
        (1, ["x,y"]),
        (4000, ["3998,1"]),
        (4001, ["3999,2"]),
        (5002, ["z" * 400 + "…"]),
    ]
    del data
    gc.collect()
    assert not lines._opened


class Tag(HTMLParser):
    def handle_starttag(self, tag, attrs):
        self.attributes = dict(attrs)


@pytest.mark.parametrize("name", ["when", "it's &amp; <b>", 'say ""hi"" \\', "__proto__", "日付"])
def test_a_question_gives_an_attribute_that_answers_it_when_pasted(name):
    data = as_bytes(f'"{name}",y\n03/04/2026,1\n05/04/2026,-1\n07/04/2026,3\n')
    question = dataset.view(data, "a.csv", '{"missing": {"y": [-1]}}')["question"]
    days = []
    for answer in question["answers"]:
        tag = Tag()
        tag.feed(f"<fitscope-fit {answer['attribute']}>")
        assert json.loads(tag.attributes["read"])["missing"] == {"y": [-1]}
        reply = dataset.view(data, "a.csv", tag.attributes["read"])
        assert mismatches(reply, dataset.DatasetReply) == []
        days.append(reply["table"]["columns"][0]["values"][0])
    assert days == [20546, 20516]


@pytest.mark.parametrize(
    ("attribute", "cause"),
    [
        ("{", "is not JSON, from character 2"),
        ("{header: 3}", "double quotes inside"),
        ("[1]", "options by name"),
        ('{"heder": 3}', "no option “heder”"),
        ('{"progress": 3}', "no option “progress”"),
        ('{"header": "3"}', "header must be true, false or a line’s number"),
    ],
)
def test_a_bad_read_attribute_names_its_fault(attribute, cause):
    with pytest.raises(ValueError, match=cause):
        dataset.view(as_bytes(SALES), "a.csv", attribute)


def test_a_widget_says_in_brief_what_was_left_out_and_a_total_first():
    changes = dataset.view(as_bytes(SALES), "a.csv")["table"]["changes"]
    assert changes == ["Left out line 9 (a total or summary); line 1 (above the table)."]


def test_a_widget_is_told_which_columns_are_no_variables():
    text = ",x,y,dy\n2,1,12,0.5\n0,2,15,0.4\n1,4,17,0.7\n"
    asides = dataset.view(as_bytes(text), "a.csv")["table"]["asides"]
    assert asides == [("column 1", "a row counter"), ("dy", "uncertainty of y")]
