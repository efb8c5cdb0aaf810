"""Reading a teacher's lines of console, learning from the model what is to be judged, and naming their slips."""

import inspect
import io
import random
import re
import textwrap
from collections.abc import Collection, Mapping
from contextlib import redirect_stdout, suppress
from typing import Any

from hearts._support.chance import drawing_from
from hearts._support.locales import _
from hearts.coach.course import given_code, operands, slicing, transcripts
from hearts.coach.course.console import FILE, PROMPT, Console, Lines, Played, Step
from hearts.coach.course.exercise import Case, Exercise, Slip, fits_the_call, is_written_as_console
from hearts.coach.course.file_slips import call_text, on_the_model
from hearts.coach.course.values import OBJECT, Opaque, fresh, holds_an_object, leaves, plain, unchanged

DRAWS = 3  # Of the cases, in which to look for the names that the lines use.
TRIES = 8  # Of lines that draw at random, to see whether they always show the same.
UNSHOWN = re.compile(rf"{OBJECT}<(\w+)>$|<(?:\S*\.)?(\w+) object (?:\S+ )?at 0x")


def read(text: str) -> tuple[Lines, list[str]]:
    """The commands of a case, and what is written under each."""
    first, *rest = text.lstrip("\r\n").rstrip().splitlines()
    prompts = [line for line in [*rest, first] if line.lstrip().startswith(PROMPT)]
    margin = prompts[0][: prompts[0].index(PROMPT)]  # In triple quotes, the first line has none.
    if not margin and rest and rest[0].lstrip().startswith("... "):
        margin = rest[0][: rest[0].index("...")]
    commands, results = list[str](), list[list[str]]()
    for line in [first.lstrip(), *(line.removeprefix(margin) for line in rest)]:
        if line.lstrip().startswith(PROMPT):
            commands.append(line.lstrip().removeprefix(PROMPT).strip())
            results.append([])
        elif re.match(r"\.\.\.( |$)", line) and not results[-1]:
            commands[-1] += "\n" + line[4:].rstrip()
        else:
            results[-1].append(line.rstrip().replace("<BLANKLINE>", ""))
    kept = [
        (one.rstrip(), "\n".join(under).rstrip()) for one, under in zip(commands, results, strict=True) if _does(one)
    ]
    if not kept:
        raise Slip(_("A case has no command after its `>>>`."))
    return Lines.of([command for command, _result in kept]), [result for _command, result in kept]


def _does(command: str) -> bool:
    """False for an empty line or a comment."""
    try:
        return bool(slicing.parse(command).body)
    except slicing.UNREADABLE as error:
        message = _("Python cannot read `{line}` in a case: {error}. A command goes on under `...`, and not `>>>`.")
        raise Slip(message.format(line=command.split("\n")[0], error=getattr(error, "msg", error))) from None


def set_up(exercise: Exercise, earlier: Mapping[str, Any], cards: Collection[str]) -> None:
    """Make the exercise's strings into cases, and give it a console if it needs one. `earlier` holds model answers."""
    as_given = exercise.cases
    draws: list[list[Any]] = [list(as_given(random.Random(seed))) for seed in range(1 if exercise.is_listed else DRAWS)]
    exercise.as_written = list(dict.fromkeys(case for draw in draws for case in draw if is_written_as_console(case)))
    every_lines = [_complete(exercise, text)[0] for text in exercise.as_written]
    if every_lines and exercise.observe:
        raise Slip(_("Lines of console need no `observe`. Remove it, and write every case as lines."))
    if every_lines:
        exercise.cases = lambda chance: [_as_case(exercise, case) for case in as_given(chance)]
        exercise.examples = [_as_case(exercise, case) for case in exercise.examples]

    tuples = [tuple(case) for case in draws[0] if not isinstance(case, str) and fits_the_call(exercise, case)]
    console = console_for(exercise, every_lines, earlier, cards)
    if not exercise.on_paper and tuples:
        _learn_from_tuples(exercise, console, tuples)
    if not every_lines and console.watched is None:
        return
    exercise.observe = console
    if not exercise.on_paper:
        cases = [*((lines,) for lines in every_lines), *(tuples if console.watched is not None else ())]
        played = [(console.lines(case) or Lines(), plain(_play(exercise, case))) for case in cases]
        if unfit := next((lines for lines, one in played if not _is_whole(one)), None):
            raise Slip(_("`{call}` shows too much to be compared.").format(call=call_text("", (unfit,))))
        exercise.judged = transcripts.Judged.seen_in(played)


def _is_whole(transcript: Any) -> bool:
    """Of a value that is too large or too deep, only the type is kept. Of a huge number, there is also a digest."""
    is_cut = any(isinstance(part, Opaque) and "#" not in part.kind for part in leaves(transcript))
    return transcripts.is_transcript(transcript) and not is_cut


def _as_case(exercise: Exercise, case: Any) -> Any:
    return (_complete(exercise, case)[0],) if is_written_as_console(case) else case


def _complete(exercise: Exercise, text: str) -> tuple[Lines, list[str]]:
    """A case as it is read, under the statements of the file that make the values and the imports that it uses."""
    lines, results = read(text)
    first = [] if exercise.on_paper else given_code.making(exercise, _free_names(lines))
    return Lines.of([*first, *lines.commands]), [""] * len(first) + results


def console_for(exercise: Exercise, every: list[Lines], earlier: Mapping[str, Any], cards: Collection[str]) -> Console:
    """Sort out the names that the lines use: a function or a class of the file that is not given is the learner's."""
    home, given = given_code.home_of(exercise), given_code.names_given(exercise, earlier)
    used = dict.fromkeys(name for lines in every for name in _free_names(lines) if name != exercise.name)
    for name in used:
        thing = home.get(name)
        if name in earlier:
            home.setdefault(name, earlier[name])
        elif given_code.is_defined_in_the_file(thing, exercise) and name not in given:
            exercise.companions[name] = thing
    exercise.handed = given_code.cut_out(exercise, given, [*earlier, *cards])
    lent = [name for name in used if name in earlier]
    asked = {**earlier, **exercise.companions, exercise.name: exercise.model}
    classes = {name: kind.__repr__ is not object.__repr__ for name, kind in asked.items() if inspect.isclass(kind)}
    others = [*exercise.companions, *lent]
    console = Console(exercise.name, exercise.parameters, exercise.seconds, exercise.handed, others, classes)
    written = [
        thing
        for name, thing in home.items()
        if name not in given and given_code.is_defined_in_the_file(thing, exercise)
    ]
    kinds = [kind for kind in (*written, *(earlier[name] for name in lent)) if inspect.isclass(kind)]
    console.has_operators = exercise.on_paper or any(map(operands.has_operators, kinds))  # A paper has no model.
    return console


def _free_names(lines: Lines) -> list[str]:
    """Those that the lines read before they set them."""
    free, bound = list[str](), set[str]()
    for statement in slicing.statements("\n".join(lines.commands)):
        free += sorted(statement.uses - bound - statement.binds)
        bound |= statement.binds
    return free


def _learn_from_tuples(exercise: Exercise, console: Console, tuples: list[Case]) -> None:
    """A model that returns nothing is judged on what it prints, and on the arguments that it changes."""
    screen, changed, results = io.StringIO(), set[int](), []
    for case in tuples if not exercise.observe or holds_an_object(tuples) else ():
        arguments = fresh(case)
        with redirect_stdout(screen):
            results.append(on_the_model(exercise, exercise.call, arguments))
        changed |= {place for place, same in enumerate(map(unchanged, arguments, case)) if not same}
    if changed and holds_an_object(tuples):
        exercise.may_change_arguments = True
    if exercise.observe or exercise.accepts:
        return
    if all(result is None for result in results) and (changed or screen.getvalue().strip()):
        console.watched = sorted(changed)
        exercise.may_change_arguments |= bool(changed)
    elif any(isinstance(part, Opaque) and part.kind in exercise.handed.names for part in leaves(results)):
        console.watched = []  # Only a console can show an object of a given class, such as a tree.


def _play(exercise: Exercise, case: Case, seed: int = 0) -> Played:
    assert exercise.console
    with drawing_from(random.Random(seed)):
        played: Played = on_the_model(exercise, exercise.console.play, fresh(case))
    return played


def check(exercise: Exercise) -> None:
    """Raise a slip for the first case whose lines do not do under the model what the teacher meant."""
    for text in [] if exercise.on_paper else exercise.as_written:
        lines, results = _complete(exercise, text)
        played = _play(exercise, (lines,))
        for number, (step, error, written) in enumerate(zip(played[PROMPT], played.errors, results, strict=True)):
            line = lines.commands[number].split("\n")[0]
            if error and _is_unintended(error) and (not written or isinstance(error, NameError)):
                raise Slip(_about_an_error(line, step, error))
            if written and not _is_as_written(step, written, exercise):
                if not transcripts.same_text(written, _as_python_shows(exercise, lines, number), exercise.sizes):
                    message = _("Under `{line}`, a case has `{written}`, but the model answer gives `{got}`.")
                    raise Slip(message.format(line=line, written=written, got=_in_full(step) or None))
            is_last = step is played[PROMPT][-1]
            for shown in [step["printed"], *(leaves(step["value"]) if is_last else ())]:
                if found := UNSHOWN.search(str(shown)):
                    message = _("`{line}` shows a `{kind}`, which has no `__repr__`. Show its attributes, or a result.")
                    raise Slip(message.format(line=line, kind=found[1] or found[2]))
        _check_it_is_steady(exercise, lines)


def _as_python_shows(exercise: Exercise, lines: Lines, number: int) -> str:
    """The values of one command by their own `repr`, which for a card or a given class is not how they are noted."""
    before, after = (_play(exercise, (Lines.of(lines.commands[:end]),)).shown for end in (number, number + 1))
    return "\n".join(map(repr, after[len(before) :]))


def _in_full(step: Step) -> str:
    return transcripts.output(step) + (f": {step['message']}" if step["message"] else "")


def _is_unintended(error: Exception) -> bool:
    """An unknown name, or an error of the line itself and not of what it calls."""
    entry = error.__traceback__
    while entry and entry.tb_next:
        entry = entry.tb_next
    is_in_the_line = bool(entry and entry.tb_frame.f_code.co_filename == FILE)
    return isinstance(error, NameError) or (is_in_the_line and not isinstance(error, StopIteration))


def _about_an_error(line: str, step: Step, error: Exception) -> str:
    if isinstance(error, NameError):
        message = _("`{line}` does not find `{name}`. Make or import it in that case, or name it in `given`.")
        return message.format(line=line, name=error.name)
    message = _("`{line}` raises `{error}`. If that is meant, write `{kind}` under it.")
    return message.format(line=line, error=_in_full(step), kind=step["raised"][0])


def _is_as_written(step: Step, written: str, exercise: Exercise) -> bool:
    if step["raised"]:
        return any(re.search(rf"(?m)^\s*(\w+\.)*{kind}\b", written) for kind in step["raised"])
    shown, sizes = transcripts.output(step), exercise.sizes
    if any(
        transcripts.same_text(text, shown, sizes, holds_values=True) for text in (written, textwrap.dedent(written))
    ):
        return True
    with suppress(*slicing.UNREADABLE):  # A long value may be written on several lines, and `None` is not shown.
        return not step["printed"] and transcripts.same_value(
            transcripts.literal(written.strip()), step["value"], sizes
        )
    return False


def _check_it_is_steady(exercise: Exercise, lines: Lines) -> None:
    right, chance = exercise.expected((lines,)), random.Random(0)
    with drawing_from(chance):
        exercise.expected((lines,))
    for seed in range(1 if chance.getstate() == random.Random(0).getstate() else TRIES):
        if parting := transcripts.parting(plain(_play(exercise, (lines,), seed)), right, exercise.sizes):
            message = _(
                "`{line}` does not show the same each time under the model answer. "
                "Show what always holds, as in `>>> 1 <= roll() <= 6`."
            )
            raise Slip(message.format(line=lines.commands[parting.number].split("\n")[0]))
