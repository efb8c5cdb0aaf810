"""A model answer with one small change must fail, unless the change makes no difference in any game."""

import ast
import copy
import random
from functools import partial

import pytest

from hearts import Game, Round, Rules, house_rules
from hearts.bots import make, play_game, play_round
from hearts.checker.diagnosis import failures
from hearts.checker.guard import Guard
from hearts.checker.running import attempt, cases, load, run
from hearts.course import catalogue, situations
from hearts.course.answers import Answer, model_answer
from hearts.course.values import fresh
from hearts.game.ruleset import REQUIRED_RULES

ORDERINGS = [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq]
OPPOSITES = {ast.In: ast.NotIn, ast.NotIn: ast.In, ast.Is: ast.IsNot, ast.IsNot: ast.Is}
OPERATORS = {ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Add, ast.Mod: ast.FloorDiv, ast.Div: ast.Mult}
FAMILIES = [
    ["CLUBS", "DIAMONDS", "HEARTS", "SPADES"],
    ["JACK", "QUEEN", "KING", "ACE"],
    ["TWO_OF_CLUBS", "QUEEN_OF_SPADES"],
    ["min", "max"],
    ["any", "all"],
]


def variants(node):
    """What could stand in this node's place."""
    match node:
        case ast.Compare(ops=[operator]):
            kinds = ORDERINGS if type(operator) in ORDERINGS else [OPPOSITES[type(operator)]]
            yield from (
                ast.Compare(node.left, [kind()], node.comparators) for kind in kinds if kind is not type(operator)
            )
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Constant(value=None):
            yield ast.Constant(0)
        case ast.Constant(value=str(value)) if " " not in value:
            yield ast.Constant(value + "x")
        case ast.Name(id=name, ctx=ast.Load()):
            yield from (ast.Name(other) for family in FAMILIES if name in family for other in family if other != name)
        case ast.BoolOp(op=operator, values=values):
            yield ast.BoolOp(ast.Or() if isinstance(operator, ast.And) else ast.And(), values)
            yield from values
        case ast.UnaryOp():
            yield node.operand
        case ast.BinOp(op=operator) if type(operator) in OPERATORS:
            yield from (ast.BinOp(node.left, OPERATORS[type(operator)](), node.right), node.left)
        case ast.If() | ast.IfExp():
            for test in (ast.Constant(True), ast.Constant(False), ast.UnaryOp(ast.Not(), node.test)):
                yield type(node)(test, node.body, node.orelse)
        case ast.comprehension(ifs=[_]):
            yield ast.comprehension(node.target, node.iter, [], 0)
        case ast.Expr(value=ast.Call()) | ast.AugAssign():
            yield ast.Pass()
        case ast.Call(func=ast.Name(id="len" | "sorted" | "list" | "count_points"), args=[argument]):
            yield argument
            yield ast.Call(node.func, [without_first(argument)], node.keywords)
            if node.keywords:
                yield ast.Call(node.func, node.args, [])
        case ast.For():
            yield ast.For(node.target, without_first(node.iter), node.body, node.orelse)


def without_first(items):
    return ast.parse(f"[*({ast.unparse(items)})][1:]", mode="eval").body


def mutants(source):
    tree = ast.parse(source)
    for node in ast.walk(tree):
        for variant in variants(node):
            yield ast.unparse(ast.fix_missing_locations(copy.deepcopy(tree, {id(node): copy.deepcopy(variant)})))


@pytest.mark.parametrize("name", list(catalogue.entries()))
def test_every_model_answer_has_a_mutant(name):
    model = model_answer(name)
    assert any(source != ast.unparse(ast.parse(model)) for source in mutants(model))


@pytest.fixture(scope="module")
def seen_in_games():
    """The arguments that each rule gets in real play: a referee that owes nothing to the exercises' cases."""
    seen = {name: [] for name in REQUIRED_RULES}

    def record(name, rule, *arguments):
        seen[name].append(fresh(arguments))
        return rule(*arguments)

    rules = Rules().replace(**{name: partial(record, name, rule) for name, rule in REQUIRED_RULES.items()})
    chance = random.Random(0)
    players = [make("random", 0)] * 4
    for seed in range(12):
        table = house_rules(rules, moon=("add", "subtract")[seed % 2], target=(100, 50, 26)[seed % 3])
        play_game(Game(table, seed), players)
        for _ in range(8):
            play_round(Round(situations.hands(chance), rules=table), players)
    return {name: chance.sample(found, min(len(found), 1500)) for name, found in seen.items()}


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=() if name in REQUIRED_RULES else pytest.mark.slow) for name in catalogue.entries()],
)
def test_no_mutant_that_behaves_differently_passes(name, seen_in_games):
    exercise = catalogue.exercise(name)
    survivors = []
    sources = list(mutants(model_answer(name)))
    for source in sources:
        trial = run(Answer(name, source))
        if not trial.crash and not failures(exercise, trial.outcomes, cases(exercise)):
            survivors.append(source)
    assert len(survivors) < len(sources), "no mutant fails"
    in_games = [(case, exercise.expected(case)) for case in seen_in_games.get(name, [])]
    for source in survivors:
        further = cases(exercise, (1, 2, 3)) + in_games
        guard = Guard(exercise.seconds)
        mutant = load(Answer(name, source), guard)[name]
        assert not failures(exercise, [attempt(exercise, mutant, case, guard) for case, _ in further], further), source
