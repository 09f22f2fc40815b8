import ast

import pytest

from lab_build.locations import CHECKOUT


@pytest.mark.parametrize(
    ("package", "allowed"),
    [("lab_core", set()), ("site/lab_runtime", set()), ("site/lab_build", {"lab_runtime"})],
)
def test_dependencies_run_one_way(package, allowed):
    imported = set()
    for path in (CHECKOUT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module or "")
    ours = {name.partition(".")[0] for name in imported if name.startswith("lab_")}
    assert ours - {package.rpartition("/")[2]} == allowed
