"""Whether the attributes that an answer sets are its own, or could be those of the code around it."""

import ast
import re

from hearts.coach.course import slicing
from hearts.coach.course.answers import Answer, the_model
from hearts.coach.course.catalogue import OURS
from hearts.coach.course.mentions import (
    MAKE_CARDS,
    attributes_set,
    imported,
    names_bound,
    nodes,
    number_libraries,
    own_names,
    starred,
)
from hearts.game.ruleset import REQUIRED_RULES


def foreign_stores(answer: Answer) -> list[ast.Attribute]:
    """The attributes that it sets, if they could change what the check relies on. Anything can pass for `self`."""
    stores = [node for node in nodes(answer) if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load)]
    if not stores or answer.exercise.afresh or _hands_on_the_kits(answer) or _hands_on_an_import(answer):
        return stores
    models = attributes_set(the_model(answer.name, answer.catalogue))
    is_in_a_game = answer.name in OURS and answer.exercise.observe and not number_libraries(answer)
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
    names |= {name for name in starred(answer) if not name.isupper()}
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
