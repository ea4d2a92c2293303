"""Writes each constant's value where it is used, and drops the constant.

A constant is a module's NAME_IN_CAPITALS for a whole number or a short string, bound once.
"""

import ast
import importlib.util
import operator
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from tminus.shrink.spans import Edit, edited
from tminus.shrink.strings import SHORT

_LARGEST_INT = (1 << 30) - 1  # a larger number, like a longer string, would be copied at each use
_OPERATORS: dict[type, Any] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.LShift: operator.lshift,
    ast.BitOr: operator.or_,
}


def inline_constants(sources: Mapping[str, str]) -> dict[str, str]:
    """`sources` goes by path under lib/. It must hold every module that uses the constants."""
    modules: dict[str, _Module] = {}
    for path, source in sources.items():
        module = _Module(path, source, modules)
        modules[module.name] = module
    edits = {module: list(module.uses(module.tree)) for module in modules.values()}
    sought = set().union(*(module.sought for module in modules.values()))
    return {
        module.path: edited(module.source, [*uses, *module.bindings(sought)])
        for module, uses in edits.items()
    }


class _Module:
    def __init__(self, path: str, source: str, modules: "Mapping[str, _Module]") -> None:
        self.path, self.source, self.tree = path, source, ast.parse(source, path)
        self.name = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        self.sought: set[str] = set()  # names looked up in something that is not a known module
        self._modules = modules
        self._imported: dict[str, tuple[str, str]] = {}
        self._assigned: dict[str, ast.expr] = {}
        nodes = list(ast.walk(self.tree))
        self._imports = [node for node in nodes if isinstance(node, ast.ImportFrom)]
        bound = Counter(map(_bound_name, nodes))
        package = path.rpartition("/")[0].replace("/", ".")
        for node in self._imports:
            origin = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                if not bound[alias.asname or alias.name]:
                    self._imported[alias.asname or alias.name] = origin, alias.name
        for statement in self.tree.body:
            for name, value in _assignments(statement):
                if name.isupper() and bound[name] == 1:
                    self._assigned[name] = value

    def constant(self, name: str) -> int | str | None:
        if name in self._imported:
            origin, theirs = self._imported[name]
            return self._modules[origin].constant(theirs) if origin in self._modules else None
        value = self._value(self._assigned[name]) if name in self._assigned else None
        return None if isinstance(value, str) and len(value) > SHORT else value

    def _value(self, node: ast.AST) -> int | str | None:
        value: Any = None
        match node:
            case ast.Constant():
                value = node.value
            case ast.Name(name, ast.Load()):
                value = self.constant(name)
            case ast.Attribute(ast.Name(name), member, ast.Load()) if name in self._imported:
                module = self._modules.get(".".join(self._imported[name]))
                value = module.constant(member) if module else None
            case ast.Call(ast.Name("const"), [argument]):
                value = self._value(argument)
            case ast.UnaryOp(ast.USub(), operand):
                value = -number if isinstance(number := self._value(operand), int) else None
            case ast.BinOp(left, sign, right):
                one, other = self._value(left), self._value(right)
                if one is not None and other is not None:
                    value = _OPERATORS.get(type(sign), lambda *_: None)(one, other)
        small = isinstance(value, int) and abs(value) <= _LARGEST_INT
        return value if small or isinstance(value, str) else None

    def uses(self, node: ast.AST) -> Iterator[Edit]:
        """Each largest expression with a known value, and the text to put there."""
        if isinstance(node, ast.Constant):
            self.sought.add(str(node.value))
        elif (value := self._value(node)) is not None:
            yield node, f"({value!a})"
        else:
            if isinstance(node, ast.Attribute):
                self.sought.add(node.attr)
            for child in ast.iter_child_nodes(node):
                yield from self.uses(child)

    def bindings(self, sought: set[str]) -> Iterator[Edit]:
        """The imports and assignments that are no longer needed, and what is left of each."""

        def needed(name: str) -> bool:
            return name != "const" and (name in sought or self.constant(name) is None)

        for node in self._imports:
            left = [alias for alias in node.names if needed(alias.asname or alias.name)]
            yield (
                node,
                ast.unparse(ast.ImportFrom(node.module, left, node.level)) if left else "pass",
            )
        for statement in self.tree.body:
            names = [name for name, _ in _assignments(statement)]
            if names and not any(map(needed, names)):
                yield statement, "pass"


def _assignments(statement: ast.stmt) -> list[tuple[str, ast.expr]]:
    match statement:
        case ast.Assign([ast.Name(name)], value):
            return [(name, value)]
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
            return list(zip(map(ast.unparse, targets), values, strict=True))
        case ast.Assign([ast.Tuple(targets)], ast.Call(ast.Name("range"), [_])):
            return [(ast.unparse(name), ast.Constant(index)) for index, name in enumerate(targets)]
    return []


def _bound_name(node: ast.AST) -> str | None:
    match node:
        case ast.Name(name, ast.Store() | ast.Del()) | ast.arg(name) | ast.FunctionDef(name):
            return name
    return None
