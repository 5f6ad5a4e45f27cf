"""Slow, plain definitions, against which the fast methods are tested."""

from collections import Counter
from fractions import Fraction
from itertools import permutations
from math import prod

from flint import fmpq, fmpq_mat


def solve_linear(rows, right):
    """The solution of a square system, or None."""

    def matrix(table):
        return fmpq_mat([[fmpq(*Fraction(x).as_integer_ratio()) for x in row] for row in table])

    try:
        solution = matrix(rows).solve(matrix([[x] for x in right]))
    except ZeroDivisionError:
        return None
    return [Fraction(int(x.p), int(x.q)) for x in solution.entries()]


# Tournaments


def order_chance(stacks, order):
    """Malmuth-Harville: each place goes to one of those left, in proportion to their chips."""
    return prod(Fraction(stacks[i]) / sum(stacks[j] for j in order[k:]) for k, i in enumerate(order))


def finish_by_orders(stacks, chance=order_chance):
    """The chance of each place, from all n! finishing orders."""
    table = [[Fraction(0)] * len(stacks) for _ in stacks]
    for order in permutations(range(len(stacks))):
        weight = chance(stacks, order)
        for place, player in enumerate(order):
            table[player][place] += weight
    return table


def expected_prizes(finish, payouts):
    return [sum(chance * prize for chance, prize in zip(row, payouts)) for row in finish]


# Gambler's ruin


def first_step(steps, target, stake, reward, at_end=lambda x: 0):
    """f on 0 < x < target, where f(x) = reward(x) + E f(next), and f is `at_end` once play is over."""
    inner = range(1, target)
    rows = [[int(x == y) - sum(c for s, c in steps.items() if x + s * stake(x) == y) for y in inner] for x in inner]
    right = [
        reward(x) + sum(c * at_end(y) for s, c in steps.items() if (y := x + s * stake(x)) not in inner) for x in inner
    ]
    return dict(zip(inner, solve_linear(rows, right)))


def endings(steps, start, target, stake=lambda x: 1):
    """After 0, 1, 2, ... games: the chances of ruin and of the target so far."""
    fortunes, ruin, win = {start: Fraction(1)}, Fraction(0), Fraction(0)
    while True:
        ruin += sum(c for x, c in fortunes.items() if x <= 0)
        win += sum(c for x, c in fortunes.items() if target is not None and x >= target)
        yield ruin, win
        following = Counter()
        for x, chance in fortunes.items():
            if x > 0 and (target is None or x < target):
                for step, c in steps.items():
                    following[x + step * stake(x)] += chance * c
        fortunes = following


# Games


def is_equilibrium(a, b, x, y):
    """No pure strategy earns more than the mix."""
    rows = [sum(p * q for p, q in zip(row, y)) for row in a]
    columns = [sum(p * q for p, q in zip(column, x)) for column in zip(*b)]
    return all(
        min(mix) >= 0 and sum(mix) == 1 and sum(p * u for p, u in zip(mix, payoffs)) == max(payoffs)
        for mix, payoffs in ((x, rows), (y, columns))
    )
