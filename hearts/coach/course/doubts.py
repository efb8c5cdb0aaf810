"""Signs that a pass was not the learner's own work. Each gives a word to show the teacher, or nothing."""

import ast
import builtins
import re

from hearts._support.files import read_text
from hearts.coach.course import forbidden, slicing
from hearts.coach.course.answers import Answer, the_model
from hearts.coach.course.everyday import NAMES, PLAIN_MODULES, PLAYS, is_everyday
from hearts.coach.course.mentions import (
    AS_CODE,
    MAKE_CARDS,
    attributes_set,
    from_libraries,
    in_the_file,
    libraries,
    modules_named,
    names_asked,
    nodes,
    own_names,
    special_names,
    words_used,
)
from hearts.game.ruleset import REQUIRED_RULES

# Any other may do forbidden work, or fetch a method whose name is spelt as a text.
HARMLESS_MODULES = PLAIN_MODULES | {"__future__", "collections", "copy", "functools", "hearts", "typing"}
CALL_BY_A_TEXT = {"agg", "aggregate", "apply", "crosstab", "pivot_table", "transform"}  # In pandas: `.agg("mean")`.
FORMATS = {"bin", "format", "hex", "oct"}  # `f"{n:b}"` does their work.
LOOPS = {"for", "while"}  # To forbid both is to ask for recursion.
TURNS = {"deepcopy", "filter", "iter", "map", "reduce", "slice", "__iter__", "__getitem__"}
HARMLESS_METHODS = {"__init__", "__str__", "__repr__", "__len__", "__iter__", "__next__", "__name__"}


def kits_insides(answer: Answer) -> str:
    """What it takes from the kit that could do the work, and that its exercise does not name."""
    kits = [path for path in from_libraries(answer) if path.split(".")[0] == "hearts"]
    kits += sorted(PLAYS & words_used(answer)) if any(path.endswith("*") for path in kits) else []
    unusual = [path for path in kits if not is_everyday(path) or path.split(".")[-1] in PLAYS]
    return next((path for path in unusual if path.split(".")[-1] not in in_the_file(answer)), "")


def look_alikes(answer: Answer) -> str:
    """Its own operator, exception or earlier question, which lines of console could take for the real one."""
    names = own_names(answer) | attributes_set(answer)
    if not answer.exercise.console:
        # It could hide a changed argument.
        return "__eq__" if "__eq__" in names and "__eq__" not in in_the_file(answer) else ""
    operators = special_names(answer) - HARMLESS_METHODS - in_the_file(answer)
    errors = {name for name in names if name.endswith(("Error", "Exception")) and hasattr(builtins, name)}
    lent = names.intersection(answer.exercise.console.others, answer.earlier) - set(answer.exercise.console.classes)
    if answer.exercise.console.has_operators:  # One that it inherits could contradict one that it defines.
        operators |= _bases(answer) - _bases(the_model(answer.name, answer.catalogue))
    operators |= libraries(answer) & {"enum"}  # It takes a method's name as a text.
    return min(operators | errors | lent, default="")


def _bases(answer: Answer) -> set[str]:
    classes = [node for node in nodes(answer) if isinstance(node, ast.ClassDef)]
    return {ast.unparse(base)[:60] for node in classes for base in node.bases} - {"object"}


def forbidden_in_doubt(answer: Answer) -> str:
    """A forbidden word that was let through as the learner's own, though it could be Python's. Or a library."""
    forbid = answer.exercise.forbid
    if not forbid:
        return ""
    has_more_names = bool(answer.modules) or any(getattr(node, "name", "") == "*" for node in nodes(answer))
    for node in nodes(answer):
        match node:
            case ast.Attribute(attr=word, ctx=ast.Load()) if word in forbid or word.strip("_") in forbid:
                return word
            case ast.Name(id=word, ctx=ast.Load()) if word in forbid and has_more_names:
                return word
            case ast.FormattedValue(format_spec=ast.JoinedStr()) if FORMATS.intersection(forbid):
                return ast.unparse(node)[:60]
            case ast.Global(names=names) if set(names).intersection(forbid):
                return min(set(names).intersection(forbid))
    taken = {path.split(".")[-1] for path in from_libraries(answer)}
    if "Counter" in taken and {"count", "max", "sorted", "sum"}.intersection(forbid):  # It does their work.
        return "Counter"
    if containers := taken & {"Mapping", "Sequence"}:  # Their methods loop, and search with `in`.
        return min(containers)
    if LOOPS.issubset(forbid) and (word := _in_place_of_recursion(answer)):
        return word
    named = _offered(answer).difference(forbid)
    if by_text := words_used(answer) & CALL_BY_A_TEXT - named:
        return min(by_text)
    lent = (names_asked(answer) | taken) & {*answer.catalogue, *NAMES["hearts"].split()}
    lent |= {node.attr for node in nodes(answer) if isinstance(node, ast.Attribute)} & REQUIRED_RULES.keys()
    if unforeseen := lent - MAKE_CARDS - named:  # No word is forbidden to the kit's code, or to a lent model.
        return min(unforeseen)
    if others := libraries(answer) - HARMLESS_MODULES:
        written = ast.walk(slicing.tree_of(read_text(answer.catalogue.entries[answer.name].path)))
        if unforeseen := others - {module.partition(".")[0] for node in written for module in modules_named(node)}:
            return min(unforeseen)
    return forbidden.in_helpers(answer)


def _offered(answer: Answer) -> set[str]:
    """What the model uses, and what the task or a hint names as code. A recursion may be asked in place of that."""
    exercise = answer.exercise
    words = words_used(the_model(answer.name, answer.catalogue))
    words.update(exercise.console.others if exercise.console else ())
    if LOOPS.issubset(exercise.forbid):
        return words
    told = [edition for text in (exercise.task, *exercise.hints) for edition in text.editions.values()]
    return words.union(re.findall(r"\w+", " ".join(AS_CODE.findall("\n".join(told)))))


def _in_place_of_recursion(answer: Answer) -> str:
    """What turns without a loop, as `max` does when it is handed a function, and that the model does without."""

    def means(code: Answer) -> set[str]:
        words = words_used(code) & TURNS | libraries(code) - {"__future__", "functools", "hearts", "typing"}
        words |= {"key" for node in nodes(code) if isinstance(node, ast.keyword) and node.arg in ("key", None)}
        words |= {"[::]" for node in nodes(code) if isinstance(node, ast.Slice) and node.step}
        words |= {"**" for node in nodes(code) if isinstance(node, ast.Pow)}  # `forbid` can name neither sign.
        return words | special_names(code) - {"__init__"}  # `str` calls the `__repr__` of each item of a list.

    return min(means(answer) - means(the_model(answer.name, answer.catalogue)), default="")
