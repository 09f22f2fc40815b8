"""Runs in the notebook's kernel as it starts, under the name `lab_notebook`."""

import importlib
import importlib.util
import json
import os
import re
import sys
from pathlib import Path
from types import TracebackType
from typing import Any
from urllib.parse import quote, urljoin

_MAIN = ("lab_core", "numpy", "scipy", "matplotlib", "pandas", "patsy")


def start() -> None:
    shell = importlib.import_module("IPython").get_ipython()
    shell.config.InlineBackend.figure_formats = {"retina"}
    shell.set_custom_exc((ModuleNotFoundError, NameError), _explain)

    # Every way to install is closed, so that no name is ever asked of a package index.
    shell.kernel.lite_transform_manager.line_transforms.clear()
    for magic in ("pip", "conda", "mamba", "micromamba", "uv"):
        shell.register_magic_function(lambda line: print(_no_installing()), magic_name=magic)
    for installer in ("micropip", "piplite"):
        vars(importlib.import_module(installer))["install"] = _install
    shell.system = shell.getoutput = _no_shell

    if not Path.cwd().is_relative_to("/drive"):
        _link_data()


def _packages() -> dict[str, list[str]]:
    """What the lessons can import, by package."""
    return {"lab_core": ["lab_core"], **json.loads(os.environ["LAB_PACKAGES"])}


def _no_installing() -> str:
    others = ", ".join(name for name in _packages() if name not in _MAIN)
    return (
        "Nothing can be installed in this notebook. These are ready to import: "
        f"the standard library, {', '.join(_MAIN)} (also {others}). "
        "Your instructor can add others to the course."
    )


async def _install(*_: object, **__: object) -> None:
    print(_no_installing())


def _no_shell(command: str, *_: object, **__: object) -> None:
    if re.search(r"\b(pip3?|conda|mamba|uv)\b", command):
        print(_no_installing())
    else:
        print("Python runs inside your browser here, so there is no shell to run `!` commands.")


def _explain(
    shell: Any, kind: type, error: ImportError | NameError, trace: TracebackType, tb_offset: Any
) -> None:
    name = error.name or ""
    if isinstance(error, NameError):
        if re.fullmatch("_{4,}", name):
            error.add_note("That is a blank. Replace it with your answer, then run the cell again.")
        else:
            error.add_note("If a cell above makes it, run that cell first (Run > Run All Above).")
    elif any(name in imports for imports in _packages().values()):
        error.add_note(
            f"{name} has not been downloaded. Run `import {name}` in a cell to fetch it."
        )
    elif "." not in name:
        notes = [f"{name} is not part of this course.", _no_installing()]
        error.__notes__ = notes  # in place of Pyodide's advice to install it
    shell.showtraceback((kind, error, trace), tb_offset=tb_offset)


def _link_data() -> None:
    """With no service worker Jupyter's files are out of reach, so fetch each as it is read."""
    pyodide = sys.modules["pyodide_js"]
    for name in json.loads(os.environ["LAB_DATA"]):
        path = Path(name).absolute()
        path.parent.mkdir(parents=True, exist_ok=True)
        url = urljoin(pyodide.lockfileBaseUrl, f"../files/{quote(name)}")
        pyodide.FS.createLazyFile(str(path.parent), path.name, url, True, False)
