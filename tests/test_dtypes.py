"""numpy's default integer has 32 bits in a browser, where an array without a dtype overflows in silence."""

import ast
from pathlib import Path

import pytest

import cardodds

# Where each function takes its dtype, if that is not given by name.
MAKERS = {
    **dict.fromkeys(("array", "asarray", "zeros", "ones", "empty", "fromiter", "frombuffer", "indices"), 1),
    **dict.fromkeys(("full", "cumsum", "cumprod", "sum", "prod"), 2),
    **dict.fromkeys(("arange", "eye", "identity", "linspace", "tri"), 9),
}


def lacks_dtype(call):
    function = call.func
    if not isinstance(function, ast.Attribute) or any(keyword.arg == "dtype" for keyword in call.keywords):
        return False
    if ast.unparse(function.value) not in ("np", "numpy"):
        return function.attr in ("cumsum", "cumprod", "integers")
    if function.attr == "where":
        return len(call.args) == 3 and all(map(is_plain_number, call.args[1:]))
    if function.attr == "asarray" and isinstance(call.args[0], ast.Call | ast.BinOp | ast.Subscript):
        # This only tells the type checker that the result of array arithmetic is an array.
        return False
    return function.attr in MAKERS and len(call.args) <= MAKERS[function.attr]


def is_plain_number(node):
    return not any(isinstance(part, ast.Name) for part in ast.walk(node))


def faults(source):
    return [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call) and lacks_dtype(node)]


def test_every_array_in_the_source_has_its_dtype():
    package = Path(cardodds.__file__).parent
    found = [
        f"{path.relative_to(package)}:{call.lineno}: {ast.unparse(call)}"
        for path in sorted(package.rglob("*.py"))
        for call in faults(path.read_text(encoding="utf-8"))
    ]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("bare", "typed"),
    [
        ("np.array(x)", "np.array(x, np.int64)"),
        ("np.asarray([1, 2])", "np.asarray([1, 2], np.int64)"),
        ("np.arange(1, 9)", "np.arange(1, 9, dtype=np.int64)"),
        ("np.full(3, 7)", "np.full(3, 7, np.int64)"),
        ("np.where(x, 1, -1)", "np.where(x, np.int64(1), -1)"),
        ("x.cumsum()", "x.cumsum(dtype=np.int64)"),
        ("random.integers(9)", "random.integers(9, dtype=np.int64)"),
    ],
)
def test_the_scan_finds_what_it_should(bare, typed):
    assert (len(faults(bare)), len(faults(typed))) == (1, 0)
