"""One plain sentence for each way an answer can crash."""

import builtins
import difflib
import re
from collections.abc import Collection

from hearts.checker.running import Crash
from hearts.course import catalogue
from hearts.course.answers import Answer
from hearts.game import View
from hearts.locales import N_, _

# The first pattern that matches "Kind: Python's message", with the learner's line under it, wins.
# Its groups fill in the sentence.
SENTENCES = [
    ("endless_loop", r"^loop:", N_("This loop never ends, so it was stopped. What has to change at each turn for it to finish?")),
    ("too_slow", r"^slow:", N_("Your code was still running when its time ran out. Look for a loop that never ends, or that does far too much.")),
    ("print_flood", r"^flood:", N_("Your code prints without end, so it was stopped. Look for a `print` inside a loop that runs too long.")),
    ("asks_input", r"^input:", N_("`input()` waits for a person, and nobody is there: all that your function needs arrives in its parameters.")),
    ("exits", r"^exit:", N_("`exit()` ends the whole program. To leave a function, use `return`.")),
    (None, r"^killed:", N_("Your code took too long, or brought Python down, and had to be stopped from outside.")),
    (None, r"^MemoryError", N_("Your code filled the memory. Look for a list that keeps growing.")),
    ("endless_recursion", r"^RecursionError", N_("Your function calls itself without end. It needs a case where it returns at once, and each call must get closer to that case.")),
    ("else_if", r"^SyntaxError.*\n\s*else +if\b", N_("In Python, “else if” is one word: `elif`.")),
    ("other_operators", r"^SyntaxError.*\n[^#]*(&&|\|\||=>|=<|=!)", N_("Python writes these `and`, `or`, `>=`, `<=` and `!=`.")),
    ("missing_colon", r"^SyntaxError: expected ':'", N_("A line that starts with `def`, `if`, `elif`, `else`, `for` or `while` ends with a colon, and `else` takes no condition.")),
    ("single_equals", r"^SyntaxError: (.*Maybe you meant '=='|invalid syntax\n\s*(return|if|elif|while)\b[^#(]*[^=!<>]=[^=])", N_("One `=` stores a value. To compare two values, write `==`.")),
    ("unbalanced", r"^SyntaxError: .*(never closed|unmatched|does not match)", N_("The brackets do not pair up: each `(`, `[` or `{{` needs its closing twin.")),
    ("open_quote", r"^SyntaxError: unterminated", N_("A text opens with a quote that is never closed.")),
    ("odd_character", r"^SyntaxError: invalid (non-printable )?character", N_('Python does not know a character on this line. Type the line again with plain quotes and spaces; a card goes in quotes, as in `parse_card("Q♠")`.')),
    ("indentation", r"^SyntaxError: 'return' outside", N_("This `return` is outside the function. Indent it by four spaces, under the `def`.")),
    ("indentation", r"^IndentationError: expected", N_("After a line that ends with a colon, the next line moves four spaces to the right.")),
    ("indentation", r"^(Indentation|Tab)Error", N_("This line does not line up with its neighbours. The lines of one block all start with the same number of spaces.")),
    (None, r"^SyntaxError", N_("Python cannot read this line. Check its spelling and punctuation, and the line above it.")),
    ("hides_function", r"^UnboundLocalError: .*?'(?P<name>\w+)'.*\n.*\b(?P=name)\(", N_("`{name}` is the name of a function, and your variable of the same name hides it. Give the variable another name.")),
    ("unset_variable", r"^UnboundLocalError: .*?'(?P<name>\w+)'", N_("`{name}` is used before it has a value. Give it a starting value earlier, inside the function.")),
    ("list_for_card", r"^AttributeError: 'list' object has no attribute '(?P<name>rank|suit)'", N_("A list has no `.{name}`: only one card has. Take a card out of the list first, with a loop or an index.")),
    ("number_for_card", r"^AttributeError: '(int|str)' object has no attribute '(?P<name>rank|suit)'", N_("What stands before `.{name}` is a number or a text here, not a card. Look at what that variable really holds.")),
    ("unknown_attribute", r"^AttributeError: 'Card' object has no attribute '(?P<name>\w+)'", N_("A card has no `.{name}`. It has a `.rank` and a `.suit`, and nothing else.")),
    ("none_used", r"'NoneType'", N_("A value on this line is `None`. That is what a function without `return` gives, and so do `.append()`, `.sort()`, `.remove()` and `shuffle()`.")),
    ("class_for_object", r"^AttributeError: type object '(?P<name>\w+)'", N_("`{name}` is a class. To make an object of it, add brackets: `{name}()`.")),
    ("unknown_attribute", r"^AttributeError: '(?P<kind>\w+)' object has no attribute '(?P<name>\w+)'", N_("The value before `.{name}` is of type `{kind}`, which has no `.{name}`.")),
    ("index_out_of_range", r"^IndexError", N_("This line asks for an item that the list does not have. Indexes start at 0, and an empty list has no item at all.")),
    ("missing_key", r"^KeyError: (?P<key>.*)", N_("The key `{key}` is not there. Check its spelling, and that every possible key has its entry.")),
    ("not_an_index", r"^TypeError: .*(indices must be|cannot be interpreted as an integer)", N_("A whole number is needed here. A loop such as `for card in hand` gives the items themselves, not their positions, and `/` gives a decimal where `//` gives a whole number.")),
    ("not_callable", r"^TypeError: .*not callable", N_("Brackets `( )` follow something that is not a function. An attribute such as `.rank` takes none, an index takes `[ ]`, and a variable can hide a function of the same name.")),
    ("not_called", r"^TypeError: .*'(function|builtin_function_or_method|method)'", N_("A function is named here but not called. To call it, put its arguments in brackets `( )` after it.")),
    ("not_a_list", r"^TypeError: .*(not iterable|not subscriptable|has no len)", N_("This line treats a single value as if it were a list. To count up to a number, use `range`.")),
    ("wrong_arguments", r"^TypeError: .*(positional argument|keyword argument|takes (exactly|no|at most))", N_("A function on this line is not given the right number of arguments.")),
    ("caret_for_power", r"^TypeError: .*(for \^|bitwise_xor|'xor')", N_("In Python a power is written `**`, not `^`.")),
    ("mixed_types", r"^TypeError: .*(unsupported operand|not supported between|can only concatenate)", N_("This line adds or compares two things of different kinds, such as a card and a number, or a list and one item.")),
    ("unhashable", r"^TypeError: .*unhashable", N_("A list cannot go into a set, or be the key of a dictionary.")),
    ("empty_list", r"^ValueError: (max|min)\(\)", N_("The list given to `max` or `min` is empty here. Deal with that case first.")),
    ("not_in_list", r"^ValueError: .*not in list", N_("This line looks for an item that is not in the list.")),
    ("false_assert", r"^AssertionError", N_("What this `assert` claims is false here. Work the example out by hand: is the value that it expects the right one?")),
    ("illegal_move", r"^IllegalMove", N_("The round refuses this move. Play a card that is legal in that very position, and only while the round is not over.")),
    (None, r"^ZeroDivisionError", N_("This line divides by zero.")),
    (None, r"^(ModuleNotFound|Import)Error", N_("This import does not work. The cards, the constants and your earlier answers need no import.")),
    (None, r"", N_("Python stopped on this line with the error above. Read the line again with this situation in mind.")),
]  # fmt: skip

IMPORTS = {"pd": "import pandas as pd", **{name: f"import {name}" for name in ("math", "random", "statistics")}}
IN_FRENCH = {
    **{"trèfle": "CLUBS", "carreau": "DIAMONDS", "coeur": "HEARTS", "cœur": "HEARTS", "pique": "SPADES"},
    **{"valet": "JACK", "dame": "QUEEN", "roi": "KING", "as": "ACE", "vrai": "True", "faux": "False"},
}
UNKNOWN_NAME = re.compile(r"NameError: name '(\w+)'")


def explain(crash: Crash, answer: Answer) -> tuple[str | None, str]:
    """The id of the mistake, if it is a known one, and what to say."""
    if crash.inside and not crash.is_runaway:
        advice = _(
            "The error happened inside `{name}`, which this line calls. Check each value that you give it, and their order."
        )
        return "wrong_call", advice.format(name=crash.inside)
    line = answer.line(crash.line) or ""
    text = f"{crash.kind}: {crash.detail}\n{line}"
    unset = re.match(r"(NameError|UnboundLocalError): .*?'(\w+)'", text)
    if unset and re.search(rf"\bself\.{unset[2]}\b", answer.source):
        advice = _("An object's attribute is always written with `self.` in front: `self.{name}`.")
        return "self_forgotten", advice.format(name=unset[2])
    if unknown := UNKNOWN_NAME.match(text):
        return "unknown_name", _unknown_name(unknown[1], answer)
    return next(
        (mistake, _(sentence).format(**match.groupdict()))
        for mistake, pattern, sentence in SENTENCES
        if (match := re.search(pattern, text))
    )


def from_another_cell(error: str, notebook: Collection[str]) -> str | None:
    """What to say when the unknown name exists in the notebook, unless `_unknown_name` has a better explanation."""
    unknown = UNKNOWN_NAME.match(error)
    if not unknown or unknown[1] not in notebook or unknown[1] in ("card", *IMPORTS, *catalogue.entries()):
        return None
    return _(
        "`{name}` comes from another cell, and only this cell is saved. "
        "Use your function's parameters, or write `{name}` in this cell too."
    ).format(name=unknown[1])


def _unknown_name(name: str, answer: Answer) -> str:
    if name in catalogue.entries():
        return _("`{name}` comes later in the course. An answer can only call the exercises before it.").format(
            name=name
        )
    if name in ("rank", "suit"):
        return _("`{name}` alone means nothing here. It belongs to a card: `card.{name}`.").format(name=name)
    if name in View._fields and "view" in catalogue.exercise(answer.name).parameters:
        return _("Did you mean `{name}`?").format(name=f"view.{name}")
    if name in IMPORTS:
        return _("Each exercise needs its own imports. Add `{line}` above your function.").format(line=IMPORTS[name])
    if name == "card":
        return _(
            "`card` has no value here: it must be a parameter, or the variable of a loop. And after `key=`, name the function without brackets."
        )
    known = [*answer.given, "True", "False", "None", *catalogue.exercise(answer.name).parameters]
    known += [*re.findall(r"(\w+)(?= *=[^=]| in |\(.*\):)", answer.source), *dir(builtins)]
    spellings = IN_FRENCH | {other.lower(): other for other in reversed(known) if other != name}
    sentence = _("Python does not know the name `{name}`.").format(name=name)
    for close in difflib.get_close_matches(name.lower(), spellings, n=1, cutoff=0.8):
        return sentence + " " + _("Did you mean `{name}`?").format(name=spellings[close])
    return (
        sentence
        + " "
        + _("A word needs quotes; a variable must be defined in this cell, since other cells are not saved.")
    )
