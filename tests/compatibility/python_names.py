"""Lists a release's importable names, with their arguments. The parts of pages are left out.

mkdir /tmp/release && git archive COMMIT | tar -x -C /tmp/release
python tests/compatibility/python_names.py /tmp/release > tests/compatibility/names/VERSION.txt
"""

import ast
import sys
from pathlib import Path

APPS = ("brawlboard", "fighters", "games", "tournaments")
PAGES = {"views", "forms", "listings", "templatetags", "urls", "migrations", "__main__"}


def names_in(folder):
    for path in sorted(path for app in APPS for path in (folder / app).rglob("*.py")):
        parts = path.relative_to(folder).with_suffix("").parts
        if not PAGES & set(parts):
            module = ".".join(parts).removesuffix(".__init__")
            lines = (
                line for node in ast.parse(path.read_text("utf-8")).body for line in _defined(node)
            )
            yield from (f"{module}:{line}" for line in lines if not line.startswith("_"))


def _defined(node):
    if isinstance(node, ast.FunctionDef):
        by_position = [each.arg for each in (*node.args.posonlyargs, *node.args.args)]
        by_name = [f"{each.arg}=" for each in node.args.kwonlyargs]
        # A decorator may change how a function is called.
        yield " ".join([node.name, *([] if node.decorator_list else by_position), *by_name])
    elif isinstance(node, ast.ClassDef):
        yield node.name
    elif isinstance(node, ast.Assign | ast.AnnAssign):
        for name in ast.walk(node):
            if isinstance(name, ast.Name) and name.col_offset == 0:
                yield name.id


if __name__ == "__main__":
    print(*names_in(Path(sys.argv[1])), sep="\n")
