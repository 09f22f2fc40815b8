"""The static answers to Jupyter's contents API, from which its file browser lists the course."""

import json
from collections import defaultdict
from pathlib import Path, PurePosixPath
from typing import Any

LISTING = "all.json"
# Fixed, so that a build is reproducible, and older than whatever a student has saved.
DATE = "1980-01-01T00:00:00.000Z"


def served(files: dict[str, bytes | Path]) -> dict[str, bytes | Path]:
    """The files, and a listing of each of their folders, where JupyterLite looks for them."""
    folders: dict[PurePosixPath, dict[str, Any]] = defaultdict(dict)
    for name, content in files.items():
        path = PurePosixPath(name)
        size = len(content) if isinstance(content, bytes) else content.stat().st_size
        kind = "notebook" if path.suffix == ".ipynb" else "file"
        folders[path.parent][path.name] = _entry(path, kind, size)
        for folder in path.parents[:-1]:
            folders[folder.parent][folder.name] = _entry(folder, "directory", 0)
    listings = {
        str("api/contents" / folder / LISTING): json.dumps({"content": [*each.values()]}).encode()
        for folder, each in folders.items()
    }
    return {**{f"files/{name}": content for name, content in files.items()}, **listings}


def _entry(path: PurePosixPath, kind: str, size: int) -> dict[str, Any]:
    return {
        "name": path.name,
        "path": str(path),
        "type": kind,
        "size": size,
        # What JupyterLite takes for text it decodes as UTF-8, which would spoil any other CSV.
        "mimetype": "application/octet-stream" if kind == "file" else None,
        "writable": True,
        "created": DATE,
        "last_modified": DATE,
    }
