"""Gives the firmware's own names short ones, shared between names that can never meet.

A name is changed everywhere or nowhere. It is left alone if anything but a plain use in the source
could reach it: a string, a keyword argument, `__dict__`, MicroPython, or code that is not shrunk.
"""

import ast
import builtins
import io
import itertools
import re
import string
import tokenize
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

Nodes = list[ast.AST]  # all those of one file, the module itself first

# Names that the firmware defines and MicroPython has too. A test on the image finds any missing.
_PLATFORM = set(dir(builtins)).union(
    *map(dir, (str, bytearray, list, dict, set, int, io.BytesIO, (_ for _ in ""))),
    ("choice", "context", "dump", "feed", "ioctl", "label", "load", "pack", "poll", "reset"),
    ("release", "run", "select", "shift", "unpack", "waiting"),
)


def shorten_names(sources: Mapping[str, str], outside: Iterable[str]) -> dict[str, str]:
    """`sources` goes by path under lib/. `outside` is the code that runs beside it, unchanged."""
    tokens = {path: _name_tokens(source) for path, source in sources.items()}
    uses = Counter(token.string for found in tokens.values() for token in found)
    files = [list(ast.walk(ast.parse(source, path))) for path, source in sources.items()]
    modules = {part for path in sources for part in path.removesuffix(".py").split("/")}
    packages = {path.partition("/")[0] for path in sources}
    ours = {name for nodes in files for name in _defined(nodes)} - modules - _PLATFORM
    ours -= {token.string for source in outside for token in _name_tokens(source)}
    for nodes in files:
        ours.difference_update(_foreign(nodes, packages), _reached_by_text(nodes))

    rivals: defaultdict[str, set[str]] = defaultdict(set)
    for namespace in itertools.chain(*map(_scopes, files), _families(files)):
        for name in namespace & ours:
            rivals[name] |= namespace
    short: dict[str, str] = {}
    for name in sorted(ours, key=lambda name: (-uses[name], name)):
        taken = {short.get(rival) for rival in rivals[name]}
        short[name] = next(new for new in _spellings() if new not in taken and new not in uses)
    return {path: _renamed(source, tokens[path], short) for path, source in sources.items()}


def _spellings() -> Iterator[str]:
    for length in itertools.count(1):
        yield from map("".join, itertools.product(string.ascii_uppercase, repeat=length))


def _name_tokens(source: str) -> list[tokenize.TokenInfo]:
    tokens = tokenize.generate_tokens(io.StringIO(source).readline)
    return [token for token in tokens if token.type == tokenize.NAME]


def _renamed(source: str, tokens: list[tokenize.TokenInfo], short: Mapping[str, str]) -> str:
    lines = source.split("\n")
    for _, name, (number, start), (_, end), _ in reversed(tokens):
        line = lines[number - 1]
        lines[number - 1] = line[:start] + short.get(name, name) + line[end:]
    return "\n".join(lines)


# Which names are ours to change


def _defined(nodes: Nodes) -> Iterator[str]:
    for node in nodes:
        match node:
            case (
                ast.Name(name, ast.Store())
                | ast.Attribute(_, name, ast.Store())
                | ast.arg(name)
                | ast.FunctionDef(name)
                | ast.ClassDef(name)
            ) if not name.startswith("__"):
                yield name


def _foreign(nodes: Nodes, packages: set[str]) -> Iterator[str]:
    """What is taken from MicroPython's modules, such as `ticks_ms`."""
    imports = [node for node in nodes if isinstance(node, ast.Import)]
    modules = {alias.asname or alias.name for node in imports for alias in node.names}
    yield from modules
    for node in nodes:
        match node:
            case ast.ImportFrom(str(module), names, 0) if module.split(".")[0] not in packages:
                yield from (alias.name for alias in names)
            case ast.Attribute(ast.Name(module), name) if module in modules:
                yield name


def _reached_by_text(nodes: Nodes) -> Iterator[str]:
    """Names that may be looked up by a string, or that may become one."""
    unread: set[ast.AST | None] = set()  # docstrings and annotations, met before their strings
    for node in nodes:
        match node:
            case ast.Expr(other) | ast.arg(_, other) | ast.AnnAssign(_, other):
                unread.add(other)
            case ast.FunctionDef(returns=other):
                unread.add(other)
            case ast.Constant(str(text)) if node not in unread:
                yield text
            case ast.keyword(str(name)):
                yield name
            case ast.Attribute(_, "__dict__"):
                yield from _members(nodes)
            case ast.JoinedStr():  # Python 3.11 makes one token of it
                yield from re.findall(r"\w+", ast.unparse(node))


def _members(nodes: Nodes) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.Attribute):
            yield node.attr
        elif isinstance(node, ast.ClassDef):
            yield from _variables(node, deep=False)


# Which names can meet


def _variables(node: ast.AST, deep: bool) -> Iterator[str]:
    """With `deep`, those inside the node's functions too."""
    match node:
        case ast.Name(name) | ast.ClassDef(name) | ast.FunctionDef(name):
            yield name
        case ast.arg(name) | ast.ExceptHandler(_, str(name)):
            yield name
        case ast.alias(name, other):
            yield other or name
    if isinstance(node, ast.FunctionDef) and not deep:
        defaults = [*node.args.defaults, *filter(None, node.args.kw_defaults)]
        children: Iterable[ast.AST] = node.decorator_list + defaults
    else:
        children = ast.iter_child_nodes(node)
    for child in children:
        yield from _variables(child, deep)


def _scopes(nodes: Nodes) -> Iterator[set[str]]:
    """The module's variables, and each function's, with all those that it reads."""
    top = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    for node in ast.iter_child_nodes(nodes[0]):
        top.update([node.name] if isinstance(node, ast.ClassDef) else _variables(node, deep=False))
    yield top
    for node in nodes:
        if isinstance(node, ast.FunctionDef):
            yield set(_variables(node, deep=True))


def _families(files: list[Nodes]) -> Iterator[set[str]]:
    """The members of each class, with those of its bases, and any that are set from outside."""
    members: defaultdict[str, set[str]] = defaultdict(set)
    bases: defaultdict[str, set[str]] = defaultdict(set)
    planted = set()
    for node in itertools.chain(*files):
        match node:
            case ast.ClassDef(name, parents):
                bases[name].update(ast.unparse(parent).split(".")[-1] for parent in parents)
                members[name].update(_variables(node, deep=False))
                for inner in ast.walk(node):
                    match inner:
                        case ast.Attribute(ast.Name("self"), member):
                            members[name].add(member)
            case ast.Attribute(ast.Name("self")):
                pass
            case ast.Attribute(_, name, ast.Store()):
                planted.add(name)
    for name in list(members):
        line = {name}
        while more := set().union(*(bases[one] for one in line)) - line:
            line |= more
        yield planted.union(*(members[one] for one in line))
