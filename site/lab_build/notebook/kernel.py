"""The kernel's Python: the wheels that it can load, and a Pyodide lock that names those alone."""

import functools
import hashlib
import io
import json
import zipfile
from pathlib import Path
from typing import Any

from packaging.utils import parse_wheel_filename

from lab_build import packages
from lab_build.downloads import Pinned, pinned_wheel
from lab_build.locations import LAB_CORE, LAB_RUNTIME, digest, files_in
from lab_build.notebook import application

_HERE = Path(__file__).parent
_SITE_PACKAGES = "/lib/python3.14/site-packages/"
_OURS = "regression-lab"
_KERNEL_OWN = ("ipykernel", "piplite", "pyodide_kernel")
# JupyterLite installs each of these in turn, unless it is asked to load them with Pyodide.
_KERNEL_NEEDS = ("micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython")
# The kernel loads what a cell imports, but not what that imports in turn, inside a function.
_STANDARD = (*packages.LOCKED, *(pin.name for pin in packages.PINNED))


def extra_wheels() -> dict[str, Path]:
    lines = (_HERE / "pins.txt").read_text(encoding="utf-8").splitlines()
    pins = (Pinned(*line.split()) for line in lines if not line.startswith("#"))
    return {pin.name: pinned_wheel(pin) for pin in pins}


def environment(
    wheels: dict[str, Path], data: list[str]
) -> tuple[dict[str, bytes | Path], dict[str, Any]]:
    """The files to serve beside the interpreter, and the options that start it on them."""
    bundled = application.folder() / "extensions" / application.KERNEL_EXTENSION / "static/pypi"
    own = {
        name.replace("_", "-"): next(bundled.glob(f"{name}-*.whl"))  #
        for name in _KERNEL_OWN
    }
    shipped = extra_wheels() | own | wheels
    name, content, entry = own_wheel(
        {
            "lab_notebook.py": _HERE / "guest.py",
            "lab_notebook.mplstyle": LAB_RUNTIME / "lab.mplstyle",
        }
    )
    locked = lock(shipped, entry)
    lock_name = f"pyodide/lock-{digest([locked])}.json"
    files: dict[str, bytes | Path] = {f"pyodide/{each.name}": each for each in shipped.values()}
    return files | {f"pyodide/{name}": content, lock_name: locked}, {
        "lockFileURL": lock_name,
        "packages": [*_KERNEL_NEEDS, *_STANDARD, _OURS],
        "env": {
            "PYTHONSTARTUP": f"{_SITE_PACKAGES}lab_notebook_start.py",
            "MATPLOTLIBRC": f"{_SITE_PACKAGES}lab_notebook.mplstyle",
            "LAB_DATA": json.dumps(data),
            "LAB_PACKAGES": json.dumps({name: _entry(wheels[name])["imports"] for name in wheels}),
        },
    }


def lock(wheels: dict[str, Path], *others: dict[str, Any]) -> bytes:
    entries = [*map(_entry, wheels.values()), *others]
    by_name = {entry["name"]: entry for entry in entries}
    return json.dumps({"info": _pyodide_lock()["info"], "packages": by_name}).encode()


def own_wheel(beside: dict[str, Path]) -> tuple[str, bytes, dict[str, Any]]:
    """The file name, content and lock entry of a wheel that holds lab_core and these files."""
    sources = {f"lab_core/{name}": path for name, path in files_in(LAB_CORE).items()} | beside
    files = {name: path.read_bytes() for name, path in sources.items()}
    files["lab_notebook_start.py"] = b'__import__("lab_notebook").start()\n'
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # the same bytes on Windows
            archive.writestr(member, content)
    content = buffer.getvalue()
    name = f"regression_lab-0-0{digest([content])}-py3-none-any.whl"
    return name, content, _describe(name, content, ["lab_core"], list(_STANDARD))


_pyodide_lock = functools.cache(packages.lock)


@functools.cache
def _entry(wheel: Path) -> dict[str, Any]:
    for entry in _pyodide_lock()["packages"].values():
        if entry["file_name"] == wheel.name and "wasm32" in wheel.name:
            return entry | {"name": parse_wheel_filename(wheel.name)[0]}  # type: ignore[no-any-return]
    with zipfile.ZipFile(wheel) as archive:
        modules = (name for name in archive.namelist() if name.endswith(".py"))
        tops = {name.partition("/")[0].removesuffix(".py") for name in modules}
    imports = sorted(filter(str.isidentifier, tops))
    return _describe(wheel.name, wheel.read_bytes(), imports, packages.requirements(wheel))


def _describe(file: str, content: bytes, imports: list[str], needs: list[str]) -> dict[str, Any]:
    name, version, *_ = parse_wheel_filename(file)
    return {
        "name": name,
        "version": str(version),
        "file_name": file,
        "sha256": hashlib.sha256(content).hexdigest(),
        "imports": imports,
        "depends": needs,
        "install_dir": "site",
        "package_type": "package",
    }
