from fractions import Fraction as F

import oracles
import sympy
from hypothesis import given
from hypothesis import strategies as st

import exactgames as eg
from exactgames.games import symbolic


@st.composite
def games(draw, largest=3, payoffs=st.integers(-20, 20)):  # noqa: B008
    m, n = draw(st.integers(1, largest)), draw(st.integers(1, largest))
    matrix = st.lists(st.lists(payoffs, min_size=n, max_size=n), min_size=m, max_size=m)
    return eg.Game(A=draw(matrix), B=draw(st.none() | matrix))


@given(games())
def test_the_numeric_route_agrees_with_sympy(game):
    found = [each.strategies for each in game.equilibria()]
    assert found and all(oracles.is_equilibrium(*game.matrices, *each) for each in found)
    if eg.solve(game)["complete"]:
        assert sorted(found) == sorted(each.strategies for each in symbolic.equilibria(*game.matrices, ())[0])


@given(games(), st.sampled_from(["en", "de"]))
def test_every_game_is_derived(game, lang):
    assert eg.derive(game, lang).steps[-1].role == "answer"


def test_symbols_give_the_general_mix():
    (only,) = eg.Game(A=[["s", 1], [1, 0]], assume=["0 < s < 1"]).equilibria()
    assert sympy.simplify(only.strategies[0][0] - 1 / (2 - sympy.Symbol("s"))) == 0
    assert only.strategies[0][0].subs("s", F(1, 2)) == F(2, 3) and only.conditions == []


def test_a_matrix_may_be_one_string():
    assert (
        eg.Game(A="50% 100%; 100% 0%").A
        == eg.Game(A="0,5 1; 1 0").A
        == eg.Game(A="[[1/2, 1], [1, 0]]").A
        == ((F(1, 2), 1), (1, 0))
    )
