from fractions import Fraction as F
from itertools import islice

import oracles
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

import exactgames as eg
from exactgames.exact import reals
from exactgames.ruin import reflection
from exactgames.ruin.spectral import Series
from exactgames.ruin.walk import Walk

chances = st.sampled_from([F(0), F(1, 2), F(1), F(18, 37)]) | st.fractions(0, 1, max_denominator=12)


@st.composite
def tables(draw, largest=14):
    target = draw(st.integers(2, largest))
    return draw(st.integers(1, target - 1)), target


@st.composite
def simple_walks(draw):
    up, tie, down = draw(st.integers(1, 5)), draw(st.integers(0, 3)), draw(st.integers(1, 5))
    return Walk.of({step: F(weight, up + tie + down) for step, weight in ((1, up), (0, tie), (-1, down))})


@given(tables(), chances, st.sampled_from(["constant", "bold"]))
def test_agrees_with_a_plain_linear_solve(table, p, strategy):
    (start, target), steps = table, {1: p, -1: 1 - p}
    problem = eg.Ruin(start=start, target=target, p=p, strategy=strategy)
    stake = (lambda x: min(x, target - x)) if strategy == "bold" else (lambda x: 1)
    assert (
        problem.win()
        == oracles.first_step(steps, target, stake, lambda x: 0, lambda x: x > 0)[start]
        == 1 - problem.ruin()
    )
    assert problem.duration() == oracles.first_step(steps, target, stake, lambda x: 1)[start]
    assert problem.wagered() == oracles.first_step(steps, target, stake, stake)[start]
    assert problem.loss() == problem.loss_from_stakes()
    assert problem.median() == next(
        n for n, ends in enumerate(oracles.endings(steps, start, target, stake)) if 2 * sum(ends) >= 1
    )
    assert eg.derive(problem).steps[-1].role == "answer"


@given(simple_walks(), tables(), st.integers(0, 60), st.booleans())
def test_reflection_and_cosine_series_agree_with_stepping(walk, table, games, unlimited):
    start, target = table[0], None if unlimited else table[1]
    ruin, _ = next(islice(oracles.endings(walk.steps, start, target), games, None))
    assert reflection.ruin_within(walk, start, target, games) == ruin
    if games:
        enclosure = reals.from_ball(Series(walk, start, target, games, 60).ruin(), 80)
        assert ruin in enclosure and enclosure.error < 1e-15


@given(simple_walks(), st.integers(1, 150), st.sampled_from([None, 151, 400, 10**9]), st.integers(500, 3000))
def test_a_shortened_series_still_encloses_the_exact_value(walk, start, target, games):
    enclosure = reals.from_ball(Series(walk, start, target, games, 60).ruin(), 80)
    assert reflection.ruin_within(walk, start, target, games) in enclosure and enclosure.error < 1e-15


@pytest.mark.parametrize("p", [F(1, 2), F(2, 5), F(9, 10)])
def test_formulas_in_symbols_give_the_numbers(p):
    general, numeric = eg.Ruin(start="a", target="N", p="p"), eg.Ruin(start=3, target=8, p=p)
    for name in ("win", "ruin", "duration", "wagered", "loss", "loss_from_stakes"):
        assert getattr(general, name)().subs({"a": 3, "N": 8, "p": sympy.Rational(p)}) == getattr(numeric, name)()


def test_an_assumption_removes_the_fair_case():
    assert not eg.Ruin(start="a", target="N", p="p", assume=["p < 1/2"]).win().has(sympy.Piecewise)


@pytest.mark.parametrize(
    ("start", "target", "p", "chance"),
    [
        ("a", "2*a", "18/37", "1e-6"),
        ("a", 100, "0.49", "1/2"),
        (10, "a", "1/2", "1/7"),
        ("a", "3*a", "0.6", "0.99"),
        ("a", "a + 5", "0.4", "0.1"),
    ],
)
def test_the_threshold_lies_just_past_the_chance(start, target, p, chance):
    problem = eg.Ruin(start=start, target=target, p=p, solve_for="a", chance=chance)

    def gap(a):
        fortunes = {key: int(sympy.S(getattr(problem, key)).subs("a", a)) for key in ("start", "target")}
        return eg.Ruin(**fortunes, p=p).win() - problem.chance

    assert gap(problem.threshold() - 1) != 0 and gap(problem.threshold() - 1) * gap(problem.threshold()) <= 0
    assert "boxed" in eg.derive(problem, "de").latex()


def test_long_fractions_print_in_full(run):
    top, bottom = (
        run("ruin", "--start", 1000, "--target", 4000, "--game", "european-roulette", "--ask", "win", "--json")
        .json["answers"]["win"]["exact"]
        .split("/")
    )
    assert len(top) > 3000 and len(bottom) > 3000
    win = eg.solve(eg.Ruin(start=1001, target=4000, p="18/37"), ["win"])["answers"]["win"]["exact"]
    assert len(win.split("/")[1]) > 4300
    assert win in run("ruin", "--start", 1001, "--target", 4000, "--p", "18/37", "--ask", "win").out
    assert eg.verify(eg.Ruin(start=1001, target=4000, p="18/37"), {"win": win}).claims[0].verdict == "exact"
