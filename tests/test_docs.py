"""The manual is run, page by page, in an empty folder.

A block with title="NAME" is written to that file (or, if a diff, applied to it), and a python block
without one is run. In a console block each `$ starkeel` line is run (`# exits N` if it does not
succeed; `> FILE` saves its output), and the lines under it must be in its output, apart from `...`.
Blocks marked sh are not run.
"""

import re
import runpy
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]
pytestmark = pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.stem)


def test_examples_run(page, run, run_apart, write):
    text = page.read_text("utf-8")
    for language, title, body in re.findall(
        r'^```(\w+)(?: title="(.*?)")?\n(.*?)^```', text, re.DOTALL | re.MULTILINE
    ):
        if language == "diff":
            old, new = (
                "".join(row[1:] or row for row in body.splitlines(True) if row[0] != sign)
                for sign in "+-"
            )
            before = Path(title).read_text("utf-8")
            assert before.count(old) == 1, old
            write(title, before.replace(old, new))
        elif title:
            write(title, body)
        elif language == "python":
            exec(body, {})
        elif language == "console":
            for line, shown in re.findall(
                r"^\$ starkeel (.*)\n((?:(?!\$ ).*\n)*)", body, re.MULTILINE
            ):
                command, _, status = line.partition("# exits ")
                command, _, file = command.partition(" > ")
                ran = (run_apart if "ruleset" in command else run)(
                    *shlex.split(command, comments=True)
                )
                assert ran.status == int(status or 0), line + ran.err
                output = " ".join((ran.out + ran.err).split())
                for expected in shown.splitlines():
                    assert all(
                        " ".join(part.split()) in output for part in expected.split("...")
                    ), ran.out
                if file:
                    write(file.strip(), ran.out)


def test_generated_tables_are_current(page):
    assert runpy.run_path(str(ROOT / "docs/generate.py"))["regenerated"](page) == page.read_text(
        "utf-8"
    ), "make docs"


def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]
