import json
import runpy

import pytest


def cases(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("game", ["crush", "crane"])
def test_the_game_reads_cases_back_and_gives_their_answers(tilefall, game):
    made = tilefall("generate", game, "--count", 60, "--seed", 5)
    answers = cases(tilefall(game, stdin=made.stdout))
    assert len(answers) == 60
    assert answers == [case["expected"] for case in cases(made)]


def test_answers_agree_with_the_example_solutions(tilefall, root):
    crush = runpy.run_path(root / "examples/solutions/crush.py")["Solution"]().candyCrush
    for case in cases(tilefall("generate", "crush", "--count", 40)):
        assert list(case) == ["board", "expected"]
        assert crush(case["board"]) == case["expected"]
    crane = runpy.run_path(root / "examples/solutions/crane.py")["solution"]
    for case in cases(tilefall("generate", "crane", "--count", 40)):
        assert crane(case["board"], case["moves"]) == case["expected"]


def test_a_seed_names_one_sequence(tilefall):
    ten = cases(tilefall("generate", "crush", "--seed", 3))
    assert len(ten) == 10
    assert cases(tilefall("generate", "crush", "--seed", 3, "--count", 4)) == ten[:4]
    assert cases(tilefall("generate", "crush", "--seed", 4)) != ten


@pytest.mark.parametrize(
    ("arguments", "shape"),
    [
        (["crush", "--rows", 60, "--cols", 2], (60, 2, 0)),
        (["crush", "--size", 4], (4, 4, 0)),
        (["crane", "--rows", 40, "--moves", 1500], (40, 40, 1500)),
        (["crane", "--rows", 2, "--cols", 9, "--moves", 3], (2, 9, 3)),
    ],
)
def test_given_sizes_override_the_judges_limits(tilefall, arguments, shape):
    made = cases(tilefall("generate", *arguments))
    assert {(len(c["board"]), len(c["board"][0]), len(c.get("moves", []))) for c in made} == {shape}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--count", "-1"], "--count"),
        (["--rows", "0"], "from 1 to 100000"),
        (["--size", "100000"], "100,000,000"),
        (["--moves", "4"], "--moves"),
    ],
)
def test_bad_sizes_are_named(tilefall, arguments, words):
    assert words in tilefall("generate", "crush", *arguments, status=2).stderr


def test_the_picture_shows_each_case_with_its_answer(tilefall):
    arguments = ["generate", "crane", "--count", 2]
    second = cases(tilefall(*arguments))[1]
    picture = tilefall(*arguments, "--format", "grid").stdout.split("Case 2")[1]
    moves = ",".join(map(str, second["moves"]))
    assert f"Moves: [{moves}]\nExpected: {second['expected']}\n" in picture
