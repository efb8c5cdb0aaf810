"""How far an answer's code could reach in the process that runs it, as its text shows.

These choose when to ask the teacher about a pass, and when a process may serve again.
No list of words is complete, so they only narrow what can be hidden from a check that watches from within.
"""

import ast
import re
import unicodedata
from functools import lru_cache
from importlib import import_module
from typing import Any

from hearts._support.files import read_text
from hearts.coach.course import slicing
from hearts.coach.course.answers import Answer, the_model
from hearts.coach.course.catalogue import OURS
from hearts.coach.course.everyday import NAMES, NUMBER_LIBRARIES, PLAIN_MODULES, WHOLE_MODULES, is_everyday
from hearts.game.ruleset import REQUIRED_RULES

RUNS_OR_READS = re.compile(r"eval|exec|compile|open|vars|globals|locals|breakpoint|help|dir|(get|set|del)attr")
TWO_SPELLINGS = re.compile(r"(_\w*)?__\w+")  # Python's own, or private: in a class `K`, `__x` is the variable `_K__x`.
LEADS_INSIDE = re.compile(  # As an attribute, or as a name that is imported.
    r"_\w+|sys|os|inspect|builtins|bltns|types|importlib|ctypes\w*|pickle|modules|checker|classroom"
    r"|(gi|cr|ag)_(frame|code)|tb_frame|f_(back|globals|locals|builtins|code)|cell_contents|mro|obj|eval|exec|open"
    r"|attrgetter|methodcaller|format|format_map|read_pickle|query|wraps|import_module|vars|(get|set|del)attr"
)
MAKE_CARDS = {"Card", "parse_card", "parse_cards", *(name for name in NAMES["hearts"].split() if name.isupper())}
PLAIN_PATTERNS = {"Card", "bool", "dict", "float", "int", "list", "set", "str", "tuple"}  # Another may read anything.
AS_CODE = re.compile(r"`[^`]*`|\bimport .*|\w+(?=\()|\w*_\w*")
MAKE_CLASSES = {"abc", "dataclasses", "enum", "typing"}
COMPARES = re.compile(r"__(eq|ne|[lg][te]|contains)__")
OPERATORS = re.compile(  # The special names that an answer may define. Python acts on the others in less plain ways.
    r"__(init|post_init|slots|str|repr|bool|hash|len|iter|next|contains|[gs]etitem|eq|ne|[lg][te]|neg|abs|int|float"
    r"|[ri]?(add|sub|mul|truediv|floordiv|mod|pow))__"
)
EVERYDAY = re.compile(r"_(replace|fields|asdict)|__(future|init|name|class|len|str|repr|eq|lt|iter|next|\w+item)__")


@lru_cache(maxsize=256)
def nodes(answer: Answer) -> list[ast.AST]:
    """Those of the very text that runs, and of its own modules. Comments have none."""
    found: list[ast.AST] = []
    for text in (slicing.only(answer.source, answer.statements()), *dict(answer.modules).values()):
        try:
            found += ast.walk(slicing.parse(text))
        except slicing.UNREADABLE:
            found.append(ast.Name("__unreadable__", ast.Load()))  # A newer Python, in a sandbox, may yet run it.
    changed: list[Any] = [node.target for node in found if isinstance(node, ast.AugAssign)]  # `x += 1` reads `x` too.
    return found + [type(node)(**vars(node) | {"ctx": ast.Load()}) for node in changed]


def imported(answer: Answer) -> set[str]:
    """The packages that it imports, other than the learner's own modules."""
    own = {name.partition(".")[0] for name, _text in answer.modules} - {"my_hearts"}
    return {module.partition(".")[0] for node in nodes(answer) for module in modules_named(node)} - own


def names_asked(answer: Answer) -> set[str]:
    """The names that it could ask the kit for: those that it uses, or that its imports could name."""
    words = set(answer.uses)
    if answer.modules or "my_hearts" in imported(answer):
        words |= words_used(answer)
        words |= {word for node in nodes(answer) if isinstance(node, ast.MatchClass) for word in node.kwd_attrs}
    return words


def own_names(answer: Answer) -> set[str]:
    """Those to which it gives a value, anywhere."""
    return {name for node in nodes(answer) for name in names_bound(node)}


def attributes_set(answer: Answer) -> set[str]:
    return {node.attr for node in nodes(answer) if isinstance(node, ast.Attribute) and type(node.ctx) is ast.Store}


def special_names(answer: Answer) -> set[str]:
    """Those that it defines and that Python acts on, such as `__eq__`."""
    return {name for name in own_names(answer) | attributes_set(answer) if re.fullmatch(r"__\w+__", name)}


def words_used(answer: Answer) -> set[str]:
    return {getattr(node, part, "") for node in nodes(answer) for part in ("id", "attr", "name")}


def libraries(answer: Answer) -> set[str]:
    """`my_hearts` is none: the checker serves it, with what any answer is given."""
    return imported(answer) - {"my_hearts"}


@lru_cache(maxsize=256)
def way_inside(answer: Answer, allowed: frozenset[str] = frozenset()) -> str:
    """A word by which the answer could read or change the checker that runs beside it, but for these libraries."""
    used = libraries(answer) - allowed
    others = used - WHOLE_MODULES - NAMES.keys()
    if others and (answer.exercise.forbid or others - _number_libraries(answer)):
        return min(others)
    has_a_module = bool(imported(answer) or answer.modules)
    plain = {node.func for node in nodes(answer) if isinstance(node, ast.Call) and _is_plain_call(node)}
    plain |= set() if has_a_module else _own_attributes(answer)  # A module could pass for `self`.
    patterns = PLAIN_PATTERNS - own_names(answer)
    has_a_class = any(isinstance(node, ast.ClassDef) for node in nodes(answer))
    if has_a_class or answer.modules or "my_hearts" in imported(answer):  # These can bind a name out of sight.
        patterns = set()
    if stores := _foreign_stores(answer):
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
    doubts += sorted(types_at_work(answer))
    doubts += sorted(used - PLAIN_MODULES - {"hearts"}) if answer.exercise.afresh else []  # Some can keep a note.
    return doubts[0] if doubts else ""


def could_read_code(answer: Answer) -> bool:
    return bool(libraries(answer) - PLAIN_MODULES or way_inside(answer))


def is_tame(answer: Answer) -> bool:
    """Whether the code shows no way to change what outlives it: it imports nothing, and sets no attribute."""
    sets = any(isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load) for node in nodes(answer))
    return not (sets or answer.modules or libraries(answer) or way_inside(answer))


def modules_named(node: ast.AST) -> list[str]:
    if isinstance(node, ast.ImportFrom):
        return ["my_hearts" if node.level else str(node.module)]
    return [alias.name for alias in node.names] if isinstance(node, ast.Import) else []


def in_the_file(answer: Answer) -> frozenset[str]:
    """The names in its exercise's file. A word of a sentence is one only if it is written as code."""
    return _names_in(read_text(answer.catalogue.entries[answer.name].path))


@lru_cache(maxsize=128)
def _names_in(text: str) -> frozenset[str]:
    names = []
    for node in ast.walk(slicing.tree_of(text)):
        if isinstance(node, ast.Constant):
            names += AS_CODE.findall(str(node.value))
        else:
            names += [str(getattr(node, part, "")) for part in ("id", "attr", "name", "module")]
    return frozenset(re.findall(r"\w+", " ".join(names)))


def _number_libraries(answer: Answer) -> set[str]:
    """Those that its exercise is about."""
    words = in_the_file(answer)
    return NUMBER_LIBRARIES & words | ({"numpy", "pandas"} if {"dataframes", "pandas"} & words else set())


def from_libraries(answer: Answer) -> list[str]:
    """The full name of each thing that it takes from a library, such as `collections.deque`."""
    found, paths = nodes(answer), []
    outer = {node.value: node for node in found if isinstance(node, ast.Attribute)}
    for name, start in _imports(answer):
        uses = [node for node in found if isinstance(node, ast.Name) and node.id == name]
        if answer.modules or not uses:  # Another text could use it under any name.
            paths.append(start)
        for use in uses:
            path, place = start, outer.get(use)
            while place and not is_everyday(path):
                path, place = f"{path}.{place.attr}", outer.get(place)
            paths.append(path)
    return paths


def _imports(answer: Answer) -> list[tuple[str, str]]:
    """Each name that an import of a library binds, and what it stands for."""
    bound = []
    for node in nodes(answer):
        if isinstance(node, ast.ImportFrom):
            bound += [(one.asname or one.name, f"{modules_named(node)[0]}.{one.name}") for one in node.names]
        elif isinstance(node, ast.Import):
            for one in node.names:
                package = one.name.partition(".")[0]
                bound.append((one.asname, one.name) if one.asname else (package, package))
    used = libraries(answer) if bound else ()
    return [(name, path) for name, path in bound if path.partition(".")[0] in used]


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
    deep = {"deepcopy", *(name for name, path in _imports(answer) if path == "copy.deepcopy")}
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


def types_at_work(answer: Answer) -> set[str]:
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
    return are_types or is_identity or not any(map(COMPARES.fullmatch, own_names(answer) | attributes_set(answer)))


def _local_names(function: ast.FunctionDef) -> set[str]:
    """Its parameters, and what its own statements plainly assign. A class inside it could read past them."""
    if any(isinstance(node, ast.ClassDef) for node in ast.walk(function)):
        return set()
    targets = [node.target for node in function.body if isinstance(node, ast.For)]
    targets += [target for node in function.body if isinstance(node, ast.Assign) for target in node.targets]
    return {one.arg for one in function.args.args} | {one.id for one in targets if isinstance(one, ast.Name)}


def names_bound(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Name):
        return [] if isinstance(node.ctx, ast.Load) else [node.id]
    is_given = isinstance(node, ast.alias) and node.name == "Card" and not node.asname
    return [] if is_given else [str(getattr(node, part, "")) for part in ("name", "asname", "arg", "rest")]


def _foreign_stores(answer: Answer) -> list[ast.Attribute]:
    """The attributes that it sets, if they could change what the check relies on. Anything can pass for `self`."""
    stores = [node for node in nodes(answer) if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load)]
    if not stores or answer.exercise.afresh or _hands_on_the_kits(answer) or _hands_on_an_import(answer):
        return stores
    models = attributes_set(the_model(answer.name, answer.catalogue))
    is_in_a_game = answer.name in OURS and answer.exercise.observe and not _number_libraries(answer)
    if is_in_a_game and not models:  # It is handed parts of the very game that judges it.
        return stores
    guarded = _methods_and_counters(answer) - models
    if patches := [node for node in stores if node.attr in guarded or node.attr.endswith("__")]:
        return patches
    if not imported(answer) and not answer.modules:
        return []
    renames = any("self" in names_bound(node) for node in nodes(answer) if not isinstance(node, ast.arg))
    return [node for node in stores if renames or ast.unparse(node.value) != "self"]


def _methods_and_counters(answer: Answer) -> set[str]:
    """Those of the code that it is given or lent. Lines of console may read them afterwards."""
    lent = [the_model(name, answer.catalogue).source for name in answer.earlier if name in answer.catalogue.teachers]
    names = set(REQUIRED_RULES)
    for node in ast.walk(slicing.tree_of("\n".join([answer.exercise.handed.text, *lent]))):
        if isinstance(node, ast.FunctionDef) and node.name != "__init__":
            attributes = [part for part in ast.walk(node) if isinstance(part, ast.Attribute)]
            names |= {node.name, *(part.attr for part in attributes if isinstance(part.ctx, ast.Store))}
    return names


def _hands_on_an_import(answer: Answer) -> bool:
    """Whether it does more with what it imports than call it, or use it to make a class or a constant."""
    found, harmless = nodes(answer), set[ast.AST]()
    for node in found:
        harmless.update(getattr(node, "decorator_list", ()), getattr(node, "bases", ()))
        if isinstance(node, ast.Call):
            harmless.add(node.func)
        if annotation := getattr(node, "annotation", None) or getattr(node, "returns", None):
            harmless.update(ast.walk(annotation))
    aliases = [node for node in found if isinstance(node, ast.alias)]
    names = {node.asname or node.name.partition(".")[0] for node in aliases if not node.name.isupper()}
    if "*" in names:  # Any name could then be an import.
        names |= {name for library in libraries(answer) & WHOLE_MODULES for name in dir(import_module(library))}
    harmless |= {node.value for node in found if isinstance(node, ast.Attribute)}  # The whole name is looked at.
    handed = [node for node in found if isinstance(node, ast.Name | ast.Attribute) and node not in harmless]
    paths = [path for path in map(ast.unparse, handed) if not re.fullmatch(r"(math\.)?(e|inf|nan|pi|tau)", path)]
    return any(path.partition(".")[0] in names for path in paths)


def _hands_on_the_kits(answer: Answer) -> bool:
    """Whether it does more with `Card` or an earlier exercise than call it, or have Python call it."""
    found, harmless, own = nodes(answer), set[ast.AST](), own_names(answer)
    for node in found:
        match node:
            case ast.Call(ast.Name("isinstance"), [_, kind]) if "isinstance" not in own:
                harmless.add(kind)
            case ast.Call(ast.Name("max" | "min" | "sorted" as name)) if name not in own:
                harmless.update(one.value for one in node.keywords if one.arg == "key")
            case ast.Call(func=called):
                harmless.add(called)
    shared = {name for name in answer.uses if name in OURS or name in MAKE_CARDS and not name.isupper()}
    return any(isinstance(node, ast.Name) and node.id in shared and node not in harmless for node in found)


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
