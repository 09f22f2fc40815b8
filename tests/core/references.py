"""Reference results that are kept beside the repository, not in it."""

import json
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3] / "shared" / "reference"


def cases(file, pick):
    """Test parameters from a reference file, or one skipped test where it is absent."""
    if not (ROOT / file).exists():
        reason = f"../shared/reference/{file} is absent"
        return [pytest.param(None, marks=pytest.mark.skip(reason=reason))]
    found = pick(json.loads((ROOT / file).read_text(encoding="utf-8")))
    return [pytest.param(case, id=name) for name, case in found.items()]
