import pytest
import tomlkit
from hypothesis import given
from hypothesis import strategies as st

from starkeel import Unusable
from starkeel.files.loading import Loader
from starkeel.files.toml.line_numbers import line_of
from starkeel.files.toml.source import decode, parse, read_source
from starkeel.files.toml.writing import to_toml

CLEAN = """name = "Bob’s # 1"
fast = true
parts = [
  { part = "Gun", count = 2 },
]
"""
LAID_OUT = '''# a = 1
notes = """one [
two = 2"""
when = 1979-05-27 07:32:00
"odd.key" . inner = 'x#'
parts = [  # ]
  "Gun",
  [],
  { part = "Gun",
    options = { a = [1,
      2] }, },
]

[rulings]
[[crew]]
name = "A"
[[crew]]
[[crew.kit]]

item = 3
[parts_of."Siege Lance".levels]
damage = 1'''

keys = st.text(max_size=4)
leaves = st.booleans() | st.integers(-(2**63), 2**63 - 1) | st.text(max_size=8)
values = st.recursive(
    leaves, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3)
)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace('"Gun"', "“Gun”").replace('"Bob’s # 1"', "„Bob’s # 1“"),
        CLEAN.replace('"Gun"', '“Gun"'),
        CLEAN.replace("  {", "\N{NO-BREAK SPACE} {").replace(
            " = ", "\N{NO-BREAK SPACE}=\N{ZERO WIDTH SPACE}"
        ),
        CLEAN.replace('"Bob’s # 1"', "“Bob’s # 1”  # or “Rob’s”"),
        CLEAN.replace('"Bob’s # 1"', '“Bob’s # 1”  # with a 5" gun'),
        CLEAN.replace("true", "True"),
        CLEAN.replace("true", "True  # " + "1. " * 200),
        CLEAN.replace("2 }", "2, }"),
        CLEAN.replace(", count", ",  # the big one\n    count").replace("2 }", "2,\n  }"),
        CLEAN.replace("\n", "\r"),
    ],
)
def test_what_phones_and_forums_do_to_a_file_is_undone(text):
    assert parse(text, "").data == {
        "name": "Bob’s # 1",
        "fast": True,
        "parts": [{"part": "Gun", "count": 2}],
    }


def test_text_in_quotes_is_never_straightened():
    notes = "“True”\N{NO-BREAK SPACE}{ a, }"
    assert parse(f'fast = True\nnotes = "{notes}"', "").data["notes"] == notes


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('# 1"', "# 1", "line 1: .*closing quote"),
        ('"Gun"', '"Big\nGun"', "line 4: .*closing quote"),
        ('"Gun"', "Gun", "line 4: .*Text needs quotes"),
        ('"Gun"', "‘Gun’", "line 4: .*straight quotes"),
        ('"Gun"', '"Gun”', "line 4: .*straight quotes"),
        ('"Bob’s # 1"', "“The “#1” Ship”", "line 1: .*straight quotes"),
        ('"Bob’s # 1"', '“The 5" #2 Gun”', "line 1: .*straight quotes"),
        ('"Gun"', '"The "Big" Gun"', "line 4: .*quote inside text"),
        ('"Gun"', '"ships\\gun.toml"', "line 4: .*Write / in place"),
        ("= 2", "= 2x", "line 4: .*plain digits"),
        ("true", "1,200", "line 2: .*plain digits"),
        ("true", "–5", "line 2: .*minus sign"),
        ("true", "", "line 2: .*Give a value"),
        ("true", "true,", "line 2: .*no comma after it"),
        ("fast =", "fast:", "line 2: .*not a colon"),
        ("fast", "very fast", "line 2: .*key with spaces"),
        ("fast", "name", "line 2: .*given twice"),
        ("fast", "> fast", "line 2: .*quote marks"),
        ("},", '}\n  "Shield"', "line 5: .*comma between the entries"),
        ("},", ',\n  { part = "Shield" },', "line 4: .*end the table with }"),
        ("]\n", "", "line 4: .*End the list"),
        ("]\n", "]\nWhat do you think?", "line 6: .*In a post"),
        ("]\n", "]\n[hulls.Siege Tower]", "line 6: .*name with spaces"),
        ("2 },\n]\n", "2\n  },\n]\nx = y", "line 7: .*Text needs quotes"),
    ],
)
def test_a_slip_gets_its_line_and_what_would_mend_it(old, new, message):
    with pytest.raises(Unusable, match="a.toml, " + message):
        parse(CLEAN.replace(old, new), "a.toml")


@pytest.mark.parametrize(
    ("path", "line"),
    [
        ((), 0),
        (("absent",), 0),
        (("notes",), 2),
        (("when",), 4),
        (("odd.key",), 5),
        (("parts",), 6),
        (("parts", 0, "part"), 7),
        (("parts", 1), 8),
        (("parts", 2, "absent"), 9),
        (("parts", 2, "options", "a", 1), 11),
        (("parts", 3), 6),
        (("rulings",), 14),
        (("crew",), 15),
        (("crew", 1), 17),
        (("crew", 1, "kit", 0, "item"), 20),
        (("parts_of", "Siege Lance"), 21),
        (("parts_of", "Siege Lance", "levels", "damage"), 22),
    ],
)
def test_a_value_is_found_on_its_line(path, line):
    assert line_of(parse(LAID_OUT, "").text, path) == line


@pytest.mark.parametrize(
    ("start", "end"), [("[", "]"), ("{a=", "}"), ("{a.a.a.a=", "}"), ('{"\\u0000"=', "}")]
)
def test_a_nest_of_any_depth_is_refused(start, end):
    for depth in range(2, 520):
        with pytest.raises(Unusable, match=r"line 2|far too long"):
            Loader().pasted(f'ruleset = "proposed"\nlength = {start * depth}1{end * depth}')


@given(st.dictionaries(keys, values, max_size=4))
def test_what_is_written_reads_back_here_and_in_the_library_that_amends_files(data):
    text = to_toml(data)
    assert parse(text, "").data == tomlkit.parse(text).unwrap() == data
    assert parse(f"{text}tidied = True", "").data == data | {"tidied": True}


@given(
    st.integers(0, len(LAID_OUT)), st.integers(0, 9), st.text("\"'“”[]{},=#.\n 0a\\", max_size=4)
)
def test_a_mangled_text_is_refused_or_has_a_line_for_each_key(place, cut, inserted):
    text = LAID_OUT[:place] + inserted + LAID_OUT[place + cut :]
    try:
        source = parse(text, "")
    except Unusable as error:
        assert 1 <= error.line <= text.count("\n") + 1
    else:
        assert all(line_of(source.text, [key]) for key in source.data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Zoë", "Señor’s €", "ÅÄÖ", "£5", "½", "×2", "“Ægir”…"])
def test_a_file_reads_the_same_however_windows_saved_it(tmp_path, encoding, name):
    (tmp_path / "a.toml").write_bytes(f'name = "{name}"\r\n'.encode(encoding))
    assert read_source(tmp_path / "a.toml").data == {"name": name}


@pytest.mark.parametrize("text", ["x\n−5\n", "name\nα-Centauri\n", "🚀", "# coding: cp1252\né", ""])
def test_a_short_utf_8_file_is_not_taken_for_a_windows_one(text):
    assert decode(text.encode(), "a.csv") == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\ufeff\x00")))
def test_any_text_comes_back_from_utf_8_and_utf_16(text):
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert decode(text.encode(encoding), "a.toml") == text
    assert decode(f"\ufeff{text}".encode("utf-16-be"), "a.toml") == text


def test_bytes_that_are_no_text_are_refused_by_name():
    with pytest.raises(Unusable, match=r"a\.png cannot be read as text"):
        decode(b"\x89PNG\r\n\x1a\n\x81\x00", "a.png")
