"""Runs the examples in the README and the docs.

A `pycon` block is a doctest. In a `console` block, the lines under each `$ cardodds` command must appear
in its output in that order, white space aside; `...` matches anything.
"""

import doctest
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


def commands():
    for page in PAGES:
        for block in blocks(page, "console"):
            for example in re.split(r"^\$ ", block.replace("\\\n", " "), flags=re.MULTILINE)[1:]:
                line, *shown = example.splitlines()
                yield pytest.param(line, shown, id=f"{page.name}: {line[:60]}")


@pytest.mark.parametrize(("line", "shown"), list(commands()))
def test_command(command, line, shown):
    program, *arguments = shlex.split(line)
    assert program == "cardodds"
    done = command(*arguments, cwd=ROOT)
    assert done.returncode == (2 if shown and shown[0].startswith("error:") else 0), done.stderr
    output = rest = " ".join((done.stdout + done.stderr).split())
    for piece in re.split(r"\n|\.\.\.", "\n".join(shown)):
        if piece := " ".join(piece.split()):
            _, found, rest = rest.partition(piece)
            assert found, f"{piece!r} is not in: {output}"


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name
)
def test_python(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, None, 0)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert doctest.DocTestRunner(optionflags=flags).run(examples).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if heading:
            titles = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8").lower(), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]
