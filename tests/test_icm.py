from fractions import Fraction as F

import oracles
from hypothesis import given
from hypothesis import strategies as st

import exactgames as eg

stacks = st.lists(st.integers(1, 10**6) | st.integers(1, 5), min_size=1, max_size=6)
payouts = st.lists(st.fractions(0, 1000, max_denominator=4), min_size=1, max_size=7)


@given(stacks, payouts)
def test_closed_form_is_the_sum_over_all_orders(stacks, payouts):
    table, finish = eg.Tournament(stacks=stacks, payouts=payouts), oracles.finish_by_orders(stacks)
    assert table.finish() == finish
    assert table.equity() == oracles.expected_prizes(finish, payouts)
    assert sum(table.difference()) == 0


def test_prizes_that_fall_by_one_count_the_players_beaten():
    chips = [7919 * i**2 + i for i in range(1, 13)]
    equities = eg.Tournament(stacks=chips, payouts=range(12, 0, -1)).equity()
    assert equities == [F(1, 2) + sum(F(mine, mine + theirs) for theirs in chips) for mine in chips]


@given(stacks, payouts, st.sampled_from(["en", "de"]))
def test_every_table_is_derived(stacks, payouts, lang):
    assert eg.derive(eg.Tournament(stacks=stacks, payouts=payouts), lang).steps[-1].role == "answer"


def test_a_changed_answer_does_not_change_the_problem():
    table = eg.Tournament(stacks=[3, 1], payouts=[1])
    table.equity().clear()
    assert table.equity() == [F(3, 4), F(1, 4)]
