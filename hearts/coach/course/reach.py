"""How far an answer's code could reach in the process that runs it, as its text shows.

These choose when to ask the teacher about a pass, and when a process may serve again.
No list of words is complete, so they only narrow what can be hidden from a check that watches from within.
"""

import ast
import re
import unicodedata
from functools import lru_cache

from hearts.coach.course.answers import Answer, the_model
from hearts.coach.course.everyday import NAMES, PLAIN_MODULES, WHOLE_MODULES, is_everyday
from hearts.coach.course.mentions import (
    from_libraries,
    imported,
    imported_names,
    in_the_file,
    libraries,
    modules_named,
    nodes,
    number_libraries,
    own_names,
    special_names,
    words_used,
)
from hearts.coach.course.stores import foreign_stores

RUNS_OR_READS = re.compile(r"eval|exec|compile|open|vars|globals|locals|breakpoint|help|dir|(get|set|del)attr")
TWO_SPELLINGS = re.compile(r"(_\w*)?__\w+")  # Python's own, or private: in a class `K`, `__x` is the variable `_K__x`.
LEADS_INSIDE = re.compile(  # As an attribute, or as a name that is imported.
    r"_\w+|sys|os|inspect|builtins|bltns|types|importlib|ctypes\w*|pickle|modules|checker|classroom"
    r"|(gi|cr|ag)_(frame|code)|tb_frame|f_(back|globals|locals|builtins|code)|cell_contents|mro|obj|eval|exec|open"
    r"|attrgetter|methodcaller|format|format_map|read_pickle|query|wraps|import_module|vars|(get|set|del)attr"
)
PLAIN_PATTERNS = {"Card", "bool", "dict", "float", "int", "list", "set", "str", "tuple"}  # Another may read anything.
MAKE_CLASSES = {"abc", "dataclasses", "enum", "typing"}
COMPARES = re.compile(r"__(eq|ne|[lg][te]|contains)__")
OPERATORS = re.compile(  # The special names that an answer may define. Python acts on the others in less plain ways.
    r"__(init|post_init|slots|str|repr|bool|hash|len|iter|next|contains|[gs]etitem|eq|ne|[lg][te]|neg|abs|int|float"
    r"|[ri]?(add|sub|mul|truediv|floordiv|mod|pow))__"
)
EVERYDAY = re.compile(r"_(replace|fields|asdict)|__(future|init|name|class|len|str|repr|eq|lt|iter|next|\w+item)__")


@lru_cache(maxsize=256)
def way_inside(answer: Answer, allowed: frozenset[str] = frozenset()) -> str:
    """A word by which the answer could read or change the checker that runs beside it, but for these libraries."""
    used = libraries(answer) - allowed
    others = used - WHOLE_MODULES - NAMES.keys()
    if others and (answer.exercise.forbid or others - number_libraries(answer)):
        return min(others)
    has_a_module = bool(imported(answer) or answer.modules)
    plain = {node.func for node in nodes(answer) if isinstance(node, ast.Call) and _is_plain_call(node)}
    plain |= set() if has_a_module else _own_attributes(answer)  # A module could pass for `self`.
    patterns = PLAIN_PATTERNS - own_names(answer)
    has_a_class = any(isinstance(node, ast.ClassDef) for node in nodes(answer))
    if has_a_class or answer.modules or "my_hearts" in imported(answer):  # These can bind a name out of sight.
        patterns = set()
    if stores := foreign_stores(answer):
        return ast.unparse(stores[0])[:60]  # It could replace what the checker calls.
    words = (word for node in nodes(answer) if node not in plain for word in _words(node, patterns))
    doubts = [word for word in words if not EVERYDAY.fullmatch(word)]
    doubts += sorted(name for name in special_names(answer) if not OPERATORS.fullmatch(name))
    paths = [path for path in from_libraries(answer) if path.partition(".")[0] not in allowed]
    doubts += sorted(own_names(answer) & {"super"})  # `super().__init__` could then be that of any object.
    doubts += [path for path in paths if not is_everyday(path)]
    doubts = [word for word in doubts if word not in (f"from {library} import *" for library in allowed)]
    doubts = [word for word in doubts if not (word.endswith("attrgetter") and _only_gets_cards(answer))]
    doubts += ["copy"] if "copy" in used and not _copies_plainly(answer) else []
    if "self._" in answer.exercise.handed.text:  # A copy would escape what it counts in private, and a cache is one.
        doubts += sorted(used & {"copy", "functools"})
    doubts += _loose_dataclasses(answer) if "dataclasses" in used else []
    doubts += sorted(_types_at_work(answer))
    doubts += sorted(used - PLAIN_MODULES - {"hearts"}) if answer.exercise.afresh else []  # Some can keep a note.
    return doubts[0] if doubts else ""


def could_read_code(answer: Answer) -> bool:
    return bool(libraries(answer) - PLAIN_MODULES or way_inside(answer))


def is_tame(answer: Answer) -> bool:
    """Whether the code shows no way to change what outlives it: it imports nothing, and sets no attribute."""
    sets = any(isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load) for node in nodes(answer))
    return not (sets or answer.modules or libraries(answer) or way_inside(answer))


def _only_gets_cards(answer: Answer) -> bool:
    """Whether each `attrgetter` is called as in `attrgetter("suit", "rank")`."""
    found = nodes(answer)
    calls = [node for node in found if isinstance(node, ast.Call)]
    plain = {call.func for call in calls if set(map(ast.unparse, call.args)) <= {"'rank'", "'suit'"}}
    others = [node for node in found if node not in plain and not (isinstance(node, ast.alias) and not node.asname)]
    words = {getattr(node, part, "") for node in others for part in ("id", "attr", "name")}
    has_a_pattern = any(isinstance(node, ast.MatchClass) for node in found)
    return not ("attrgetter" in words or answer.modules or has_a_pattern)


def _copies_plainly(answer: Answer) -> bool:
    """To copy a method is to fetch whichever attribute its function is named after. A memo shows what was copied."""
    found = nodes(answer)
    if libraries(answer) & MAKE_CLASSES or words_used(answer) & {"type", "__class__", "namedtuple"}:
        return False
    deep = {"deepcopy", *(name for name, path in imported_names(answer) if path == "copy.deepcopy")}
    calls = [node for node in found if isinstance(node, ast.Call) and len(node.args) == 1 and not node.keywords]
    alone = {call.func for call in calls if not isinstance(call.args[0], ast.Starred)}
    others = {getattr(node, "id", "") or getattr(node, "attr", "") for node in found if node not in alone}
    return not (others & deep or answer.modules or any(isinstance(node, ast.ClassDef) for node in found))


def _loose_dataclasses(answer: Answer) -> list[str]:
    """`dataclass` runs its fields' names as code. They are plain words only in a class that is written out whole."""
    found = nodes(answer)
    classes = [node for node in found if isinstance(node, ast.ClassDef) and not node.bases and not node.keywords]
    decorators = [node.decorator_list[-1] for node in classes if node.decorator_list]
    plain = {getattr(one, "func", one) for one in decorators}
    words = {getattr(node, "id", "") or getattr(node, "attr", "") for node in found if node not in plain}
    words |= {node.name for node in found if isinstance(node, ast.alias) and node.asname}
    fields = {name for name in own_names(answer) if re.match("_[a-z]", name)}  # Its `repr` reads them of any object.
    return sorted(words & {"dataclass"} | fields & _named_by_the_teacher(answer))


def _types_at_work(answer: Answer) -> set[str]:
    """`type(0)` is `int` by another name, and `type` makes classes. To compare or print a type is harmless."""
    found, looked_at, local = nodes(answer), set[ast.AST](), set[ast.AST]()
    for node in found:
        match node:
            case ast.Compare() if _only_looks(node, answer):
                looked_at.update(ast.iter_child_nodes(node))
            case ast.FormattedValue() | ast.Attribute(attr="__name__"):
                looked_at.update(ast.iter_child_nodes(node))
            case ast.Call(ast.Name("print")) if "print" not in own_names(answer):
                looked_at.update(node.args)
            case ast.FunctionDef() if "type" in _local_names(node):
                local.update(part for line in node.body for part in ast.walk(line) if isinstance(part, ast.Name))
    called = {node.func for node in looked_at if isinstance(node, ast.Call)}
    harmless = looked_at | {node for node in called if isinstance(node, ast.Name)}  # `x.__class__(…)` does work.
    harmless |= set() if any(isinstance(node, ast.Global) for node in found) else local
    read = [node for node in found if isinstance(getattr(node, "ctx", None), ast.Load) and node not in harmless]
    names, attributes = ({getattr(node, part, "") for node in read} for part in ("id", "attr"))
    return names & {"type"} | attributes & {"__class__"}


def _only_looks(comparison: ast.Compare, answer: Answer) -> bool:
    """An operator of the answer's own would be handed the other operand."""
    operands = [comparison.left, *comparison.comparators]
    for sign, right in zip(comparison.ops, comparison.comparators, strict=True):
        if isinstance(sign, ast.In | ast.NotIn) and not isinstance(right, ast.Tuple | ast.List | ast.Set):
            return False
    are_types = all(isinstance(one, ast.Call) and ast.unparse(one.func) == "type" for one in operands)
    is_identity = all(isinstance(one, ast.Is | ast.IsNot) for one in comparison.ops)
    return are_types or is_identity or not any(map(COMPARES.fullmatch, special_names(answer)))


def _local_names(function: ast.FunctionDef) -> set[str]:
    """Its parameters, and what its own statements plainly assign. A class inside it could read past them."""
    if any(isinstance(node, ast.ClassDef) for node in ast.walk(function)):
        return set()
    targets = [node.target for node in function.body if isinstance(node, ast.For)]
    targets += [target for node in function.body if isinstance(node, ast.Assign) for target in node.targets]
    return {one.arg for one in function.args.args} | {one.id for one in targets if isinstance(one, ast.Name)}


def _own_attributes(answer: Answer) -> set[ast.Attribute]:
    """Each `self._x` that it stores. Anything can pass for `self`, so no object of the exercise may have an `_x`."""
    private = [node for node in nodes(answer) if isinstance(node, ast.Attribute) and re.match("_[a-z]", node.attr)]
    own = {node.attr for node in private if isinstance(node.ctx, ast.Store)}
    if own:
        own -= _named_by_the_teacher(answer)
    return {node for node in private if node.attr in own and ast.unparse(node.value) == "self"}


def _named_by_the_teacher(answer: Answer) -> frozenset[str]:
    """The names of its exercise's file that are not the model's, and so no learner's to choose."""
    return in_the_file(answer) - words_used(the_model(answer.name, answer.catalogue))


def _is_plain_call(call: ast.Call) -> bool:
    """`"{} points".format(n)` and `rounds.query("score > 0")` only do what could be written without them."""
    match call:
        case ast.Call(func=ast.Attribute(value=ast.Constant(value=str(text)), attr="format")):
            return not re.search(r"\{[^{}:]*[.\[]", text)
        case ast.Call(func=ast.Attribute(attr="query"), args=[ast.Constant(value=str(text))]):
            return not re.search(r"\.|__", re.sub(r"\d\.\d", "", unicodedata.normalize("NFKC", text)))
    return False


def _holds_an_import(node: ast.AST) -> bool:
    """In its own scope, and not in a function's."""
    inner = [part for part in ast.iter_child_nodes(node) if not isinstance(part, ast.FunctionDef)]
    return isinstance(node, ast.Import | ast.ImportFrom) or any(map(_holds_an_import, inner))


def _words(node: ast.AST, patterns: set[str]) -> list[str]:
    match node:
        case ast.Name(id=name, ctx=ast.Load()):
            return [name] if RUNS_OR_READS.fullmatch(name) or TWO_SPELLINGS.fullmatch(name) else []
        case ast.ImportFrom(module=str(module), names=[ast.alias(name="*")]) if module.partition(".")[0] != "my_hearts":
            return [] if module in (*WHOLE_MODULES, "hearts") else [f"from {module} import *"]
        case ast.MatchClass(cls=kind, patterns=[_, *_]) if ast.unparse(kind) not in patterns:
            return [f"case {ast.unparse(kind)[:60]}(…)"]
        case ast.ClassDef(keywords=[_, *_]):
            return ["metaclass"]
        case ast.ClassDef(name=name) if _holds_an_import(node):  # The module would be reached as an attribute.
            return [f"class {name}: import"]
        case ast.Attribute(value=owner, attr="__init__") if ast.unparse(owner) != "super()":
            return [".__init__"]
        case ast.Attribute(attr=name):
            names = [name]
        case ast.MatchClass(kwd_attrs=names) if "__class__" in names:
            return ["case …(__class__=…)"]
        case ast.MatchClass(kwd_attrs=names):
            pass
        case ast.Import() | ast.ImportFrom():
            names = ".".join([*modules_named(node), *(alias.name for alias in node.names)]).split(".")
        case _:
            return []
    return [name for name in names if LEADS_INSIDE.fullmatch(name)]
