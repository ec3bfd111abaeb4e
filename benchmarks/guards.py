"""Switch off each of the checker's guards in turn, and see that a test in tests/check fails.

    python benchmarks/guards.py

A guard is an `if` or a `for` whose body does nothing but refuse.
"""

from __future__ import annotations

import ast
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
REFUSES = ("raise Refusal", "raise _Uncovered", "raise Illegal", "return None", "return False", "return 'stuck'")
TESTS = ("test_refusals.py", "test_endings.py", "test_induction.py", "test_states.py")


def guards_in(tree: ast.Module) -> Iterator[ast.If | ast.For]:
    for node in ast.walk(tree):
        if isinstance(node, ast.If | ast.For) and ast.unparse(node.body[0]).startswith(REFUSES):
            yield node


def is_noticed(folder: Path) -> bool:
    command = [sys.executable, "-m", "pytest", "-x", *(f"tests/check/{name}" for name in TESTS)]
    env = os.environ | {"PYTHONPATH": str(folder)}
    try:
        return subprocess.run(command, cwd=folder, env=env, capture_output=True, timeout=120).returncode != 0
    except subprocess.TimeoutExpired:
        return True


def main() -> None:
    tried = missed = 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(shutil.copytree(ROOT, Path(name, "copy"), ignore=shutil.ignore_patterns(".*")))
        for path in sorted((folder / "loopfinder/check").glob("*.py")):
            if sys.argv[1:] and path.stem not in sys.argv[1:]:
                continue
            source = path.read_text("utf-8")
            for number in range(len(list(guards_in(ast.parse(source))))):
                guard = list(guards_in(tree := ast.parse(source)))[number]
                guard.body = [ast.Pass()]
                path.write_text(ast.unparse(tree), "utf-8")
                tried += 1
                if not is_noticed(folder):
                    missed += 1
                    print(f"not noticed: {path.name}:{guard.lineno}", flush=True)
            path.write_text(source, "utf-8")
    print(f"{tried - missed} of {tried} guards have a test that fails without them")
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
