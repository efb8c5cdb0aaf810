"""The gates that every exercise goes through."""

import pytest

from hearts._support.locales import LANGUAGES, speaking
from hearts.coach.checker.verdict import check
from hearts.coach.course.answers import Answer
from hearts.coach.course.catalogue import COURSE, OURS
from hearts.coach.teaching import gates
from hearts.game.ruleset import REQUIRED_RULES

every_exercise = pytest.mark.parametrize("name", list(OURS.entries))


@every_exercise
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_starter_is_todo(name, language):
    with speaking(language):
        assert list(gates.starter_is_todo(name, OURS)) == []


@every_exercise
def test_the_model_answer_passes_on_other_seeds_too(name):
    assert list(gates.model_passes(name, OURS)) == []


@every_exercise
def test_right_answers_in_other_styles_pass(name):
    assert len(OURS.exercise(name).other_answers) >= 2
    assert list(gates.other_right_answers_pass(name, OURS)) == []


@every_exercise
def test_every_known_mistake_fails_with_its_own_message(name):
    mistakes = OURS.exercise(name).mistakes.values()
    assert len(mistakes) >= (3 if name in REQUIRED_RULES else 2)
    assert len({str(mistake.advice) for mistake in mistakes}) == len(mistakes)
    assert list(gates.known_mistakes_get_their_advice(name, OURS)) == []


@every_exercise
def test_calling_the_kit_is_borrowing(name):
    source = f"from hearts.coach.authoring import earlier\n{name} = earlier({name!r})"
    assert check(Answer(name, source)).status == "borrowed"


@every_exercise
def test_all_words_exist_in_every_language(name):
    exercise = OURS.exercise(name)
    assert exercise.name == name
    assert len(exercise.hints) >= 2
    texts = [exercise.task, *exercise.hints, *(mistake.advice for mistake in exercise.mistakes.values())]
    texts += [tip for mistake in exercise.mistakes.values() for tip in mistake.tips.values()]
    texts += [exercise.starter] if exercise.starter else []
    if exercise.prediction:
        texts += [exercise.prediction.question, exercise.prediction.because]
        texts += [exercise.scene(*exercise.prediction.case)] if exercise.scene else []
    for text in texts:
        assert set(text.editions) == set(LANGUAGES), str(text)
        assert len(set(text.editions.values())) == len(LANGUAGES), str(text)


@every_exercise
def test_each_rule_has_a_prediction_that_can_be_got_right_and_wrong(name):
    assert OURS.exercise(name).prediction or name not in REQUIRED_RULES
    assert list(gates.prediction_can_be_got_right_and_wrong(name, OURS)) == []


def test_every_rule_is_an_exercise_and_names_are_unique():
    assert [name for name in OURS.names() if name in REQUIRED_RULES] == list(REQUIRED_RULES)
    assert len(list((COURSE / "exercises").glob("*/*.py"))) == len(OURS.entries)


def test_an_error_of_pandas_keeps_its_own_name():
    verdict = check(Answer("queen_share", "def queen_share(table):\n    return 1 if table['took_queen'] else 0"))
    assert verdict.mistake == "column_tested" and verdict.error.startswith("ValueError: The truth value")
