"""What scripts rely on.

To freeze a release's public names:  python -m tests.test_api > tests/saves/vFORMAT.names.json
"""

import ast
import inspect
import json
import re
import subprocess
import sys
from enum import Enum
from importlib import import_module
from pathlib import Path

import pytest

import vptracker
from tests.processes import environment

ROOT = Path(__file__).parents[1]
FROZEN = [
    pytest.param(module, names, id=f"{path.stem}-{module}")
    for path in sorted(ROOT.glob("tests/saves/*.names.json"))
    for module, names in json.loads(path.read_bytes()).items()
]


def python(script, folder):
    command = [sys.executable, "-c", script]
    return subprocess.check_output(command, cwd=folder, env=environment(), encoding="utf-8")


@pytest.mark.parametrize("example", [0, 1])
def test_the_manuals_examples_print_what_they_say_and_load_no_qt(tmp_path, example):
    page = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    script, printed = re.findall(r"```\w+\n(.*?)```", page, re.DOTALL)[2 * example :][:2]
    script += "import sys\nfrom vptracker import *\nprint('PySide6' in sys.modules)"
    assert python(script, tmp_path) == printed + "False\n"


def test_importing_the_package_imports_none_of_its_modules(tmp_path):
    script = "import sys, vptracker\nprint(*[name for name in sys.modules if 'vptracker.' in name])"
    assert python(script, tmp_path).strip() == ""


def test_a_type_checker_sees_the_names_that_a_script_gets():
    tree = ast.parse(Path(vptracker.__file__).read_bytes())
    (checked,) = (node.body for node in tree.body if isinstance(node, ast.If))
    seen = {}
    exec(compile(ast.Module(checked, []), "the imports under TYPE_CHECKING", "exec"), {}, seen)
    assert seen == {name: getattr(vptracker, name) for name in vptracker.__all__}
    assert set(seen) <= set(dir(vptracker))
    assert not hasattr(vptracker, "Mach")


@pytest.mark.parametrize(("module", "names"), FROZEN)
def test_released_names_keep_their_paths_and_arguments(module, names):
    broken = {}
    for name, then in names.items():
        try:
            now = arguments_of(find(module, name))
        except AttributeError:
            broken[name] = "it is gone"
        else:
            if then is None:
                continue
            if not still_takes(now, then):
                broken[name] = f"it took {then}, and takes {now}"
            elif len(getattr(find(module, name), "_fields", ())) > len(then.split()):
                broken[name] = "it no longer unpacks as it did"
    assert broken == {}


@pytest.mark.parametrize(
    ("now", "verdict"),
    [
        ("a b=", True),
        ("a b= c=", True),
        ("a= b=", True),
        ("a b", False),
        ("b a=", False),
        ("a", False),
        ("a b= *c", False),
        ("a *b=", False),
    ],
)
def test_what_counts_as_the_same_arguments(now, verdict):
    assert still_takes(now, "a b=") is verdict


def still_takes(now, then):
    """Whether every call that fitted then fits now."""
    if now is None:
        return False
    new, old = now.split(), then.split()
    kept = all(one in (other, f"{other}=") for one, other in zip(new, old, strict=False))
    return kept and len(new) >= len(old) and all(each.endswith("=") for each in new[len(old) :])


def arguments_of(thing):
    """Such as "a b= *c=", where "=" marks an optional one and "*" a keyword. None for a plain value."""
    if isinstance(thing, type) and issubclass(thing, Enum):
        return None
    if isinstance(thing, type) and inspect.isfunction(thing.__init__):
        thing = thing.__init__  # A Qt class hides this signature behind its own.
    if not (isinstance(thing, type) or inspect.isroutine(inspect.unwrap(thing))):
        return None
    try:
        parameters = inspect.signature(thing).parameters.values()
    except ValueError:  # An exception that inherits its arguments from Python's own.
        return None
    return " ".join(
        "*" * (each.kind is each.KEYWORD_ONLY) + each.name + "=" * (each.default is not each.empty)
        for each in parameters
    )


def find(module, name):
    thing = import_module(module)
    for part in name.split("."):
        thing = getattr(thing, part)
    return thing


def defined_in(body, prefix=""):
    """The public names that these statements define, with their classes' members."""
    for node in body:
        if isinstance(node, ast.If):
            yield from defined_in(node.body, prefix)
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            if node.name[0] != "_":
                yield prefix + node.name
                if isinstance(node, ast.ClassDef):
                    yield from defined_in(node.body, f"{prefix}{node.name}.")
        elif isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            names = (each.id for each in ast.walk(target) if isinstance(each, ast.Name))
            yield from (prefix + name for name in names if name[0] != "_")


def public_names():
    package = Path(vptracker.__file__).parent
    for path in sorted(package.rglob("[!_]*.py")):
        parts = path.relative_to(package.parent).with_suffix("").parts
        if parts[1] != "ui":
            module, names = ".".join(parts), defined_in(ast.parse(path.read_bytes()).body)
            yield module, {name: arguments_of(find(module, name)) for name in names}


if __name__ == "__main__":
    print(json.dumps(dict(public_names()), indent=1))
