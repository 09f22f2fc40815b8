"""Layers: the heavy things that cells import, each defined by a few lines that use it.

The build runs each layer's code in a fresh interpreter and packs together the files that the same
layers read. Packs thus do not depend on any lesson's text, and outlast every correction to it. The
course decides which of them a page fetches, and when.
"""

import functools
from typing import NamedTuple


class Layer(NamedTuple):
    name: str
    modules: tuple[str, ...]  # a cell that asks for one of these, or a submodule, needs the layer
    imports: tuple[str, ...]  # in short pieces, between which the page can answer a click
    rehearsal: tuple[str, ...] = ()  # fills the library's caches while the student reads


def _run(code: str) -> str:
    return f"from lab_runtime.running.cells import rehearse; rehearse({code!r})"


_PLOT = """
import matplotlib.pyplot as plt
fig, ax = plt.subplots()
ax.scatter([0, 1], [0, 1], label="data")
ax.plot([0, 1], [-1, 1], "--")
ax.fill_between([0, 1], 0, 1, alpha=0.2)
ax.hist([0.0, 1.0])
ax.set(xlabel="x", ylabel="y", title="Fit")
ax.legend()
"""

BOOT = Layer("Python", (), ("import lab_runtime.running.cells",), (_run("print(1)"),))
FITTING = _run("from lab_core import load, ols; print(ols('mpg ~ wt', load('mtcars')).summary())")
"""For a snapshot that holds patsy and scipy.special."""
HELP = Layer(
    "help",
    (),
    (
        "import lab_runtime.output.errors, lab_runtime.output.advice",
        "import lab_runtime.checking.questions, lab_runtime.running.completion",
    ),
)
CHECK = Layer("the check", (), ("import lab_runtime.checking.exercises",))
CORE = Layer(
    "lab_core",
    ("lab_core",),
    ("from lab_core import load",),
    (_run("from lab_core import load; print(load('mtcars')); load('mtcars')"),),
)
LAYERS = (
    BOOT,
    Layer(
        "numpy",
        ("numpy", "lab_core"),
        ("import numpy",),
        (_run("import numpy as np; print(np.linalg.inv(np.eye(2)), np.median([1.0]))"),),
    ),
    HELP,
    CHECK,
    CORE,
    Layer(
        "patsy",
        ("patsy",),
        ("import patsy",),
        (_run("import patsy; patsy.dmatrices('y ~ x', {'x': [1.0], 'y': [1.0]})"),),
    ),
    Layer("numpy.random", ("numpy.random",), ("import numpy.random",)),
    Layer("scipy.special", ("scipy.special",), ("import scipy", "import scipy.special")),
    Layer(
        "matplotlib",
        ("matplotlib", "mpl_toolkits", "pylab"),
        tuple(f"import matplotlib{part}" for part in ("", ".text", ".axes", ".figure", ".pyplot")),
        (_run(_PLOT), "import lab_runtime.running.explorables"),
    ),
    Layer(
        "scipy.optimize",
        ("scipy.optimize",),
        tuple(f"import scipy.{part}" for part in ("linalg", "sparse", "special", "optimize")),
    ),
    Layer("scipy.stats", ("scipy.stats",), ("import scipy.optimize", "import scipy.stats")),
    Layer("pandas", ("pandas",), ("import pandas",)),
)


def needed_by(modules: list[str]) -> list[Layer]:
    """The layers that these modules call for, in the order that they were asked for."""
    return list(dict.fromkeys(layer for module in modules for layer in _holding(module)))


@functools.cache
def _holding(module: str) -> list[Layer]:
    return [x for x in LAYERS if any(f"{module}.".startswith(f"{each}.") for each in x.modules)]
