import json

import pytest

from stet.core.conversations.comments import UNCOMMENTED
from stet_cli.errors import CommandError
from stet_cli.files.comments import read_comments

COMMENTS = [
    {"text": "Too long, and “cold”", "exchange": {"user": "Hi; there", "assistant": 'Say "hello"\nagain'}},
    {"text": "Wrong price"},
]
ROWS = '"Too long, and “cold”","Hi; there","Say ""hello""\nagain"\nWrong price,,\n'
HEADER = "comment,user,assistant\n"
LINES = [json.dumps(comment, ensure_ascii=False) for comment in COMMENTS]


@pytest.fixture
def read(tmp_path):
    def read(content, name="comments.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_comments(tmp_path / name)

    return read


@pytest.mark.parametrize(
    "content",
    [
        HEADER + ROWS,
        "\ufeff" + HEADER + ROWS,
        HEADER + ROWS.replace(",,\n", ""),
        " Comment , USER MESSAGE,Assistant_Reply\n" + ROWS,
        "Feedback\nExported on Monday, by the team\n,,\n\n" + HEADER + ROWS + ",,\n\n",
        HEADER + ROWS.replace("Wrong", HEADER + "Wrong"),
        'sep=;\r\ntext;user;reply\r\nToo long, and “cold”;"Hi; there";"Say ""hello""\nagain"\r\nWrong price;;\r\n',
        'assistant\tuser\ttext\r"Say ""hello""\nagain"\tHi; there\tToo long, and “cold”\r\t\tWrong price\r',
    ],
    ids=["clean", "mark", "short row", "other names", "title", "header again", "semicolons", "tabs"],
)
def test_a_spreadsheet_reads_the_same_however_it_was_saved(read, content):
    assert read(content).comments == COMMENTS


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", "\ufeff" + "\r\n\r\n".join(LINES)),
        ("a.json", "\n".join(LINES)),
        ("a.jsonl", "\r".join(LINES)),
        ("a.jsonl", json.dumps(COMMENTS)),
        ("a.json", json.dumps({"comments": COMMENTS}, indent=2)),
        ("a.txt", "\n".join(LINES)),
        ("a.json", json.dumps(COMMENTS, indent=2)),
        ("a.JSON", json.dumps({"comments": COMMENTS})),
    ],
)
def test_json_reads_as_lines_or_as_a_list(read, name, content):
    assert read(content, name).comments == COMMENTS


TABLE = """\
| **Comment** | User | Assistant |
|:---|---|--:|
| Too long, and “cold” | Hi; there | Say "hello"<br>again |
| Wrong price | | |
"""


@pytest.mark.parametrize(
    ("content", "notices"),
    [
        (TABLE, 0),
        (TABLE.replace("\n", "\r\n"), 0),
        (TABLE.replace("\n|", "\n").replace("|\n", "\n")[1:], 0),
        (f"# Feedback\n\n{TABLE}\nThat is all, thanks.\n", 2),
        (TABLE.replace("| Wrong", "\n## Tuesday\n\n" + "".join(TABLE.splitlines(True)[:2]) + "| Wrong"), 1),
        (f"```markdown\n{TABLE}```", 0),
        (f"```csv\n{HEADER}{ROWS}```\n", 0),
        (f"~~~\r\n{HEADER}{ROWS}", 0),
        (f"## Feedback\nComments:\n```csv\n{HEADER}{ROWS}```\nAnything else?", 1),
        (f"```json\n{json.dumps(COMMENTS, indent=2)}\n```", 0),
        (f"{HEADER}---,---,---\n{ROWS}", 0),
    ],
)
def test_a_markdown_table_or_a_code_fence_is_never_part_of_a_comment(read, content, notices):
    found = read(content, "comments.md")
    assert (found.comments, len(found.notices)) == (COMMENTS, notices)


@pytest.mark.parametrize("cell", ["Use\n```py\nx = 1\n```\nhere", TABLE.replace('"', "").strip(), "---x"])
def test_markdown_inside_a_cell_stays_there(read, cell):
    for content in (f'comment\n"{cell}"\nRude\n', f'id,comment\n1,"{cell}"\n2,Rude\n'):
        assert read(content).comments == [{"text": cell}, {"text": "Rude"}]


def test_a_pipe_in_a_markdown_cell_is_escaped_or_named(read):
    assert read("|comment|\n|-|\n|a \\| b|").comments == [{"text": "a | b"}]
    with pytest.raises(CommandError, match=r"line 3: there are more cells .* Write a \|"):
        read("|comment|\n|-|\n|a | b|")


def test_a_second_code_block_is_named(read):
    with pytest.raises(CommandError, match="line 4: a code fence"):
        read("```\ncomment\nRude\n```\nAnd:\n```\nSlow\n```")


@pytest.mark.parametrize("cell", ["Reply;answer;text", "Reply|answer|text", "Reply"])
@pytest.mark.parametrize("others", [[], ["Rude"], ["Rude", "Slow; dear", "Cold"]])
def test_a_comment_that_looks_like_a_header_is_a_comment(read, cell, others):
    texts = [cell, *others]
    for header, row in [("comment", "{}"), ("id,comment", "1,{}"), ("id,comment", '1,"{}"'), ("text,id", "{},1")]:
        found = read("\n".join([header, *map(row.format, texts)]))
        assert found.comments == [{"text": text} for text in texts]


def test_a_line_separator_inside_json_does_not_end_the_line(read):
    assert read('{"text": "one\u2028two"}', "a.jsonl").comments == [{"text": "one\u2028two"}]


def test_a_single_column_keeps_its_unquoted_commas(read):
    found = read('Feedback\n\ncomment\nToo long, too cold; sorry\n"Two\nlines"\n').comments
    assert found == [{"text": "Too long, too cold; sorry"}, {"text": "Two\nlines"}]


def test_whatever_is_left_out_is_named(read):
    found = read("Round two\nrating,comment\n5,\n1,Rude\n")
    assert found.comments == [{"text": "Rude"}]
    assert [notice.rpartition(" ")[2] for notice in found.notices] == ["2.", "3.", "'rating'."]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "comment\nCafé".encode("cp1252"), r"not UTF-8 text \(line 2\)"),
        ("a.csv", "comment\nRude".encode("utf-16"), "not UTF-8"),
        ("a.csv", "comment\nRude".encode("utf-16-le"), "NUL character on line 1"),
        ("a.csv", "", "needs a header row"),
        ("a.csv", "Too long\nToo short\n", "needs a header row"),
        ("a.csv", HEADER, "has no comments"),
        ("a.csv", "id,comment\n1,Long, and cold\n", "line 2: there are more cells"),
        ("a.csv", 'id,comment\n1,Fine\n2,"Never closed\n3,Swallowed\n', "line 3: a double quote"),
        ("a.csv", "text,comment\nA reply,A comment\n", '"text" and "comment" mean the same'),
        ("a.csv", "user,comment\ntester-1,Rude\n", '"user" is read as what the agent was asked'),
        ("a.csv", "comment\nFine\n" + "é" * 2501, 'line 3: "text" is longer than 5,000 bytes'),
        ("a.jsonl", '{"text": "Fine"}\n\n{"text": ', "line 3, column 10: this is not JSON"),
        ("a.jsonl", '{"text": "Fine"}\n{"note": "Rude"}', 'line 2: there is no "comment"'),
        ("a.jsonl", '{"text": 5}', '"text" must be text'),
        ("a.jsonl", '{"text": "a", "text": "b"}', '"text" twice'),
        ("a.jsonl", '{"text": "\\ud83d"}', "surrogate"),
        ("a.json", "[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_file_that_could_be_misread_is_refused_with_its_cause(read, name, content, cause):
    with pytest.raises(CommandError, match=cause):
        read(content, name)


CASE = {"comment": "It is 30.", "user": "Returns?", "assistant": "14 days."}


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(CASE | {"expect": {"contains": ["30"]}}),
        'comment,user,assistant,Expect\nIt is 30.,Returns?,14 days.,"{""contains"": [""30""]}"\n',
    ],
)
def test_an_expectation_needs_no_pin_beside_it(read, content):
    (comment,) = read(content).comments
    assert (list(comment["afterwards"]), comment["afterwards"]["expect"]["contains"]) == (["expect"], ["30"])


def test_a_sheet_can_pin_its_rows_and_another_tools_status_is_left_out(read):
    found = read("comment,user,assistant,pinned\nA,Hi,Yo,TRUE\nB,Hi,Yo,\nC,Hi,Yo,no\n").comments
    assert [each.get("afterwards") for each in found] == [{"pinned": True}, None, None]
    assert read("comment,status\nA,resolved\n").comments == [{"text": "A"}]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (CASE | {"expect": {"contains": "30"}}, "contains"),
        (CASE | {"expect": {"says": ["30"]}}, "says"),
        (CASE | {"expect": "Thirty days"}, "JSON object"),
        (CASE | {"expect": {"contains": ["30 days"], "notContains": ["30"]}}, "nothing could pass"),
        (CASE | {"pinned": "perhaps"}, "true or false"),
        (CASE | {"pinned": False, "status": "done"}, "open, addressed or closed"),
        (CASE | {"rating": "so-so"}, "not a rating"),
        ({"comment": "In general.", "pinned": True}, "needs the reply"),
    ],
)
def test_a_bad_pin_expectation_or_rating_is_refused_before_any_row_is_sent(read, row, cause):
    rows = [CASE | {"rating": "down"}] * 8 + [row]
    with pytest.raises(CommandError, match=f"line 9: .*{cause}"):
        read("\n".join(map(json.dumps, rows)), "cases.jsonl")


def test_a_neutral_rating_is_none_and_costs_no_other_row_its_own(read):
    found = read("comment,rating\nA,up\nB,Neutral\nC,down\n").comments
    assert [each.get("rating") for each in found] == ["up", None, "down"]


@pytest.mark.parametrize("asked", ["user", "input"])
def test_a_sheet_of_replies_needs_no_column_of_comments(read, asked):
    exchange = {"user": "How?", "assistant": "So:\n```\ncomment\nx = 1\n```\nDone."}
    row = f'How?,"{exchange["assistant"]}"'
    assert read(f"{asked},assistant,rating\n{row},down").comments == [{"rating": "down", "exchange": exchange}]
    assert read(f"{asked},assistant\n{row}").comments == [{"text": UNCOMMENTED, "exchange": exchange}]


@pytest.mark.parametrize("rows_above", [0, 70])
def test_a_table_in_a_reply_is_not_the_files_header(read, rows_above):
    reply = "| Text | Price |\n|-|-|\n| Hi | 3 |"
    found = read("user,assistant,rating\n" + "Hi,Yo,up\n" * rows_above + f'How much?,"{reply}",down\n').comments
    assert (len(found), found[-1]["exchange"]["assistant"]) == (rows_above + 1, reply)
