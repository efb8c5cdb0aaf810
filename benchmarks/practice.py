"""How long a learner waits for a question of practice, in processor time, when every exercise has passed.

Each run has a new process, in which no exercise has been checked: the worst case, as on coming back to practise.
"""

import tempfile
import time
from concurrent.futures import ProcessPoolExecutor

from hearts.coach.course.answers import model_answer, the_model
from hearts.coach.course.catalogue import OURS
from hearts.coach.practice import memory
from hearts.coach.practice.choosing import Chooser
from hearts.coach.practice.widget import Practice
from hearts.coach.workspace.folder import Attempt, Workspace
from hearts.coach.workspace.saved_answers import SavedAnswers

TARGET = 0.3
REACTION = 0.25  # Seconds from a verdict to the click on "Next question". The kernel makes that question meanwhile.
SEEDS = 5
QUESTIONS = 5 * memory.SERIES


def waits(folder: str, lesson: str, seed: int) -> list[float]:
    """From the click to the page that is sent to the browser, for a learner who does not stop to read the verdict."""
    saved = SavedAnswers(Workspace(folder), checking=False)
    chooser = Chooser(saved, OURS.names(lesson) + OURS.challenges(lesson), answers=True, seed=seed)
    started = time.process_time()
    question = chooser.next()
    assert question
    practice = Practice(chooser, question)
    times, verdicts = [time.process_time() - started], []
    practice.sheet.observe(lambda _change: verdicts.append(time.process_time()), "said")
    while len(times) < QUESTIONS:
        practice.receive({"turn": practice.turn, "do": "reply", "reply": practice.question.key})
        clicked = min(verdicts[-1] + REACTION, time.process_time())
        practice.receive({"turn": practice.turn, "do": "next"})
        times.append(time.process_time() - clicked)
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        workspace = Workspace(folder)
        for name in OURS:
            workspace.save(the_model(name), Attempt(model_answer(name), "passed"))
        for lesson in (f"{number:02}" for number in range(1, 11)):
            runs = [pool.submit(waits, folder, lesson, seed).result() for seed in range(SEEDS)]
            times = [one for run in runs for one in run]
            print(
                f"Lesson {lesson}: first {max(run[0] for run in runs):.3f} s at worst, "
                f"worst {max(times):.3f} s, {sum(one > TARGET for one in times)} of {len(times)} over {TARGET} s"
            )


if __name__ == "__main__":
    main()
