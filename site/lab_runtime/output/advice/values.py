"""Help with an operation that does not suit its values."""

import ast
import builtins
import inspect
import re
from types import ModuleType
from typing import Any

from lab_runtime.output.advice import vocabulary as usual
from lab_runtime.output.advice.names import did_you_mean, from_r
from lab_runtime.output.advice.slip import Slip, quoted
from lab_runtime.output.markup import listing

_BY_MESSAGE = {
    r"bitwise_(and|or)'|for [&|]:|'r(and|or)_'": "`&` and `|` join comparisons, each in brackets "
    "of its own: `(x > 0) & (x < 5)`.",
    r"truth value of an? (array|Series)": "A comparison of arrays gives one answer for each "
    "element. Combine them as in `(x > 0) & (x < 5)`, or reduce them with `.all()` or `.any()`.",
    r"matmul: .*enough dimensions": "`@` is for arrays, and one side here is a single number. If "
    "it should be an array, see how it was computed. To multiply by a number, write `*`.",
    r"(sort|output) array is read-only|destination is read-only": "This array cannot be changed in "
    "place. Work on its `.copy()`, or make a new one, as `np.sort(x)` does.",
    r"array element with a sequence\.$": "Several numbers were given where there is room for one.",
    r"same (size|first dimension)|must match exactly|same number of dimensions": "These arrays "
    "differ in shape. Print each `.shape` to see which is the odd one.",
    r"(function|method|Dispatcher|ufunc)' object is not subscriptable": "A function takes "
    "round brackets. Square ones pick an element.",
    r"(operand|argument).*'(builtin_function_or_)?method'": "A method needs brackets to run, as "
    "in `y.mean()`.",
    r"operand.*'NoneType'|'NoneType' object is not|passed to NoneType": "One of these values is "
    "`None`, which is what a function gives when it has no `return`.",
    r"format string passed to (numpy|Series|list)": "This format is for one number, not an array. "
    "Use `np.round(values, 2)`, or take the number out of an array of one with `.item()`.",
    r"ndarray doesn't define __round__": "For an array, write `np.round`.",
    r"Singular matrix": "This matrix has no inverse: some column is a combination of the others.",
    r"operand.*'(list|range)'|concatenate list \(not \"(int|float)": "A list does no arithmetic, "
    "and nor does a range. Make it an array with `np.array(...)`.",
    r"multiply sequence": "A list, a tuple or a text cannot be multiplied by this. For numbers, "
    "make an array with `np.array(...)`.",
    r"concatenate str \(not|for \+: '(int|float)' and 'str'": "`+` cannot join text and a number. "
    'Write `f"n = {n}"`, or give both to `print` with a comma between them.',
    r"float\d*' object cannot be interpreted as an integer|indices must be.*not (numpy.)?float": (
        "This needs a whole number, and has a float. `/` always gives a float; `//` between whole "
        "numbers does not, and `int(...)` converts one."
    ),
    r"too many indices for array: array is 1-d": "This array is flat, so it takes one index, as in "
    "`x[0]`. `x[:, None]` makes a column of it.",
    r"invalid index to scalar|'(int|float)' object is not (subscriptable|iterable)|"
    r"'(int|float|numpy.float64)' has no len": "This is a single number, where several are needed.",
}
_NOT_A_PRODUCT = "`*` multiplies element by element. For the matrix product, write `@`."
_JOINING = ("column_stack", "vstack", "hstack")
_OF_NUMBERS = ("array", "mean", "median", "sum", "std", "var")


def advise(slip: Slip) -> str | None:
    match slip.error, slip.node:
        case MemoryError(), _:
            return "Python ran out of memory and has restarted. Look for an array far too large."
        case RecursionError(), _:
            return "A function keeps calling itself and never reaches a case that returns."
        case TypeError() | IndexError(), ast.Call() as call if found := _call(slip, call):
            return found
        case _, ast.Subscript() as lookup if found := _lookup(slip, lookup):
            return found
        case KeyError(args=(str(key),)), ast.Call(func=ast.Attribute(value=owner)):
            if not isinstance(slip.error, ValueError):  # as in `frame.groupby("Cyl")`
                return did_you_mean(key, getattr(slip.value(owner), "columns", ()))
    if shapes := slip.says(r"broadcast together with shapes \(([\d,]*)\) \(([\d,]*)\)"):
        left, right = ([int(x) for x in each.split(",") if x] for each in shapes.groups())
        return _elementwise(slip, left, right)
    if slip.says("matmul: .*mismatch|not aligned"):
        return _product(slip)
    return next((advice for pattern, advice in _BY_MESSAGE.items() if slip.says(pattern)), None)


def _elementwise(slip: Slip, left: list[int], right: list[int]) -> str:
    if isinstance(node := slip.node, ast.BinOp):
        sides = sorted([(left, node.left), (right, node.right)], key=lambda side: len(side[0]))
        (flat, operand), (matrix, table) = sides
        if isinstance(table, ast.BinOp) and isinstance(table.op, ast.Mult):
            a, b = (getattr(slip.value(x), "shape", ()) for x in (table.left, table.right))
            if (a, b) == (tuple(matrix), tuple(matrix[1:])) and flat == matrix[:1]:
                return f"In {quoted(table)}, {_NOT_A_PRODUCT}"
        if (len(flat), len(matrix)) == (1, 2) and flat[0] == matrix[0]:
            column = ast.parse("_[:, None]", mode="eval").body
            vars(column)["value"] = operand
            return (
                f"A flat array is matched with a matrix's columns. To give each of the {flat[0]} "
                f"rows its own number, make it a column: {quoted(column)}."
            )
        if isinstance(node.op, ast.Mult) and len(flat) == len(matrix) == 2 and left[1] == right[0]:
            return _NOT_A_PRODUCT
    return (
        f"Arithmetic goes element by element, so the shapes must agree. Here they are "
        f"{tuple(left)} and {tuple(right)}."
    )


def _product(slip: Slip) -> str:
    rule = "In `A @ B`, `A` needs as many columns as `B` has rows."
    if isinstance(node := slip.node, ast.BinOp):
        left, right = (getattr(slip.value(x), "shape", ()) for x in (node.left, node.right))
        if left and right:
            rule += f" Here {quoted(node.left)} has shape {left}, and {quoted(node.right)} {right}."
            if len(left) == 2 and left[0] == right[0]:
                return f"{rule} They fit if you transpose the first, with `.T`."
            fits = len(right) == 2 and left[-1] == right[1]
            return f"{rule} They fit if you transpose the second, with `.T`." if fits else rule
    return f"{rule} Print each `.shape` to see where they differ."


def _call(slip: Slip, call: ast.Call) -> str | None:
    function, it = slip.value(call.func), quoted(call.func)
    name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
    if slip.says("object is not callable"):
        return _not_a_function(slip, call, function, name)
    if getattr(function, "__module__", "") == "math" and slip.says("scalars|not (list|Series)"):
        there = usual.FUNCTIONS.get(name)
        return there and f"{it} takes one number. For an array, write `{there}`."
    if getattr(function, "__module__", "") == "numpy" and len(call.args) > 1:
        if name in ("zeros", "ones", "empty") and slip.says("as a data type"):
            return f"The shape is one argument, in brackets of its own: `{it[1:-1]}((3, 2))`."
        has_a_number = type(slip.value(call.args[0])) in (int, float)
        if name in _JOINING or (name in _OF_NUMBERS and has_a_number):
            together = ast.Call(call.func, [ast.List(call.args)], [])
            return f"To give it these together, put them in a list: {quoted(together)}."
    if function and (wrong := slip.says(r"unexpected keyword argument '(\w+)'$")):
        taken = inspect.signature(function).parameters.values()
        is_complete = all(each.kind != each.VAR_KEYWORD for each in taken)
        if is_complete and wrong[1] in (each.arg for each in call.keywords):
            return f"{it} takes {listing([each.name for each in taken], 8) or 'no arguments'}."
    return None


def _not_a_function(slip: Slip, call: ast.Call, value: Any, name: str) -> str | None:
    it, owner = quoted(call.func), slip.value(getattr(call.func, "value", None))
    # By now the module has been put back as it was.
    if isinstance(owner, ModuleType) and slip.says("'str' object") and callable(value):
        return f"{it} has been set to a text with `=`. Delete that line, and only call it."
    if callable(value):
        return None
    if isinstance(value, ModuleType):
        return f"{it} is a module. Name one of its functions, after a dot."
    if isinstance(call.func, ast.Name) and hasattr(builtins, name):
        return (
            f"`{name}` has been given a value, which hides Python's function. Rename it or, if an "
            f"earlier run did that, run `del {name}`."
        )
    if isinstance(call.func, ast.Name) and name in usual.R_FUNCTIONS:
        return f"Here `{name}` is a variable, not a function. {from_r(slip, name)}"
    if isinstance(call.func, ast.Attribute):
        if hasattr(owner, f"set_{name}"):
            return f"Did you mean `set_{name}`?"
        if not call.args:
            return f"{it} is a value, not a function. Leave out the `()`."
    return (
        f"{it} is not a function, and round brackets call one. To multiply, write `*`; to take "
        "an element, use square brackets."
    )


def _lookup(slip: Slip, lookup: ast.Subscript) -> str | None:
    value, key, it = slip.value(lookup.value), slip.value(lookup.slice), quoted(lookup.value)
    kind = type(value).__name__
    if kind == "DataFrame" and (isinstance(lookup.slice, ast.Tuple) or type(key) is int):
        texts = [x for x in getattr(lookup.slice, "elts", ()) if type(slip.value(x)) is str]
        if texts[1:]:
            return "For several columns, give a list: two pairs of square brackets."
        return f"{it} is indexed by its columns' names. For positions, use `.iloc[row, column]`."
    if isinstance(slip.error, KeyError) and not isinstance(slip.error, ValueError):
        if not (kind in ("dict", "DataFrame", "Series") and isinstance(key, str)):
            return None
        keys = list(value.keys())[:1000]
        return did_you_mean(key, keys) or f"{it} has {listing([*map(str, keys)], 12) or 'no keys'}."
    if not isinstance(slip.error, IndexError):
        return None
    if slip.says("only integers, slices"):
        if isinstance(key, str):
            return f"{it} is an array, which has positions but no names."
        return "A position is a whole number. `/` always gives a float: use `//` or `int(...)`."
    size = slip.says(r"out of bounds for axis \d+ with size (\d+)")
    count = int(size[1]) if size else len(value) if kind in ("list", "tuple", "str") else 0
    if count and re.search("out of (bounds|range)", slip.message):
        return f"Python counts from 0, so the last of these {count:,} is number {count - 1}."
    return "Python counts from 0, so the last of n is number n - 1." if slip.says("range") else None
