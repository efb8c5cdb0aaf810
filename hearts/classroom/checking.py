"""Checking one learner's answers outside a notebook."""

from dataclasses import replace
from pathlib import Path

from hearts.checker.running import SEEDS
from hearts.checker.verdict import Verdict, note_what_needs_mending, todo
from hearts.classroom.archives import File, on_disk
from hearts.classroom.reading import Work, read_work
from hearts.classroom.runner import Runner
from hearts.course import catalogue
from hearts.workspace.on_paper import with_earlier_answers


def workspace_files(folder: Path) -> list[File]:
    """What counts in a workspace: the package, the records and the notebooks. The rest is the learner's business."""
    paths = [path for path in folder.iterdir() if path.name in ("my_hearts", ".hearts") or path.suffix == ".ipynb"]
    return [
        replace(file, parts=(path.name, *file.parts) if path.is_dir() else (path.name,))
        for path in sorted(paths)
        if path.name == ".hearts" or not path.name.startswith(".")
        for file in on_disk(path)
        if not (path.name == ".hearts" and file.parts[0] == "history")
    ]


def read_own(path: Path) -> Work:
    """The submission in a workspace, a `my_hearts` folder, any other folder, or a file."""
    path = path.resolve()
    if (path / "my_hearts").is_dir():
        return read_work(workspace_files(path))
    if path.name == "my_hearts":
        return read_work(file for file in workspace_files(path.parent) if file.parts[0] in ("my_hearts", ".hearts"))
    return read_work(on_disk(path))


def check_work(work: Work, names: list[str] | None = None) -> dict[str, Verdict]:
    """A verdict for these exercises or all, and for any other that was attempted, on the cases that a learner sees."""
    verdicts = {name: todo(name) for name in names or catalogue.names()}
    if work.attempts:
        with Runner(SEEDS) as runner:
            runner.try_models(catalogue.names(catalogue.EXTRA))
            answers = {name: version.answer for name, version in work.attempts.items()}
            jobs = {name: runner.start(with_earlier_answers(answer, answers.get)) for name, answer in answers.items()}
            verdicts |= {name: runner.verdict(job) for name, job in jobs.items()}
    if any(verdict.status in ("failed", "error") for verdict in verdicts.values()):
        for name, version in work.attempts.items():
            note_what_needs_mending(verdicts[name], version.answer, lambda one: verdicts.get(one, todo(one)).status)
    return verdicts
