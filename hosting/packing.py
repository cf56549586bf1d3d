"""Runs under Pyodide while the site is built. Compiled here, a module need not be on each visitor's phone."""

import json
import marshal
import re
import sys
import zipfile
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path

# Tests, type hints, headers and tools, which nothing imports, and the faces that need a computer.
UNUSED = re.compile(
    r"(^|/)(__pycache__|tests|bin|include|[^/]*\.dist-info)/|\.(pyi|pxd|a|h|c|pyx)$"
    r"|^numpy/(f2py|_pyinstaller|random/_examples)/|^cardodds/(_cli|_web/static)/"
    r"|^(pydoc_data|_pyrepl)/"
)
REST = "/tmp/stdlib"
# With what these import, they are the part of the standard library that is loaded at the start.
COMMON = (
    *("lark", "numpy.random", "base64", "csv", "difflib", "fractions", "graphlib", "gzip"),
    *("html", "importlib.resources", "statistics", "textwrap", "urllib.parse"),
)


def compiled(name: str, content: bytes, *, keep_docstrings: bool) -> tuple[str, bytes]:
    """`a.py` and its source give `a.pyc` and its code. Any other file is left as it is."""
    if not name.endswith(".py"):
        return name, content
    code = compile(content, name, "exec", dont_inherit=True, optimize=0 if keep_docstrings else 2)
    return name + "c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def pack_folder(folder: str, target: str) -> None:
    """Write the archive that `install` in the page's site/release.js reads."""
    paths = {
        str(path.relative_to(folder)): path for path in sorted(Path(folder).rglob("*")) if path.is_file()
    }
    files = dict(
        # A calculator's docstring is its description.
        compiled(name, path.read_bytes(), keep_docstrings=name.startswith("cardodds/"))
        for name, path in paths.items()
        if not UNUSED.search(name) and ".egg-info/" not in name
    )
    sizes = json.dumps({name: len(content) for name, content in files.items()})
    Path(target).write_bytes(b"".join([sizes.encode(), b"\n", *files.values()]))


def pack_stdlib(source: str, target: str) -> None:
    """Write a zip of the modules that are commonly imported, and put the others in REST, to be fetched later.

    The zip is not compressed, since gzip does better on the whole than zip does file by file.
    """
    for name in COMMON:
        import_module(name)
    common = {name.partition(".")[0] for name in sys.modules}
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            if re.split("[./]", name)[0] in common:
                packed_name, content = compiled(name, old.read(name), keep_docstrings="pyodide" in name)
                new.writestr(zipfile.ZipInfo(packed_name), content)
            else:
                old.extract(name, REST)
