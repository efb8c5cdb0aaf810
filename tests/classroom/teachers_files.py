"""A teacher's exercise in a line or two."""

from handed_in import write

from hearts.coach.course.answers import Answer
from hearts.coach.course.catalogue import OURS

HEAD = "from hearts.coach.authoring import Exercise\n"


def answers_to(folder, name, model, details):
    write(folder, {f"{name}.py": f"{HEAD}{model}\nexercise = Exercise({name}, task='Do it.', {details})\n"})
    catalogue = OURS.plus(folder / f"{name}.py")
    return lambda source: Answer(name, source, catalogue=catalogue)
