"""The chances of the places under Malmuth-Harville: one branch in full."""

from exactgames.derivation.numbers import CHANCE
from exactgames.derivation.tournament.seats import Seats
from exactgames.derivation.writer import Writer
from exactgames.document.expressions import Expr, Sym, product, total

BY_ORDERS = 11  # the most players for whom the orders are added up


def order_chance(seats: Seats, players: list[int]) -> Expr:
    """The chance that these players take the top places in this order."""
    return product(seats.s(i) / total([seats.T, *(-seats.s(j) for j in players[:k])]) for k, i in enumerate(players))


def _first(w: Writer, seats: Seats, hero: int) -> None:
    w.step("First place", "Der erste Platz")
    w.say(
        "Let {P_ik} be the chance that player $i$ finishes in place $k$. The model takes every chip to be equally "
        "likely to end up winning, so the chance of first place is the share of the chips. For {name}:",
        "{P_ik} sei die Wahrscheinlichkeit, dass Spieler $i$ Platz $k$ belegt. Im Modell hat jeder Chip dieselbe "
        "Siegchance; die Wahrscheinlichkeit für den ersten Platz ist also der Anteil an den Chips. Für {name} gilt:",
        name=seats.name(hero),
    )
    w.calculate(seats.P(hero, 0), order_chance(seats, [hero]), look=CHANCE)


def _second(w: Writer, seats: Seats, hero: int) -> None:
    w.step("Second place", "Der zweite Platz")
    w.say(
        "Once the winner is known, the same rule is applied to the others and their chips. So {name} is second if "
        "someone else wins and {name} is the best of the rest.",
        "Steht der Sieger fest, gilt dieselbe Regel für die übrigen Spieler und ihre Chips. {name} belegt also Platz "
        "zwei, wenn jemand anderes gewinnt und {name} unter den Übrigen vorn liegt.",
        name=seats.name(hero),
    )
    others = [i for i in seats.alive if i != hero]
    ways = [order_chance(seats, [i, hero]) for i in others]
    if len(others) <= 4:
        w.also("There is one term for each possible winner:", "Jeder mögliche Sieger liefert einen Summanden:")
        w.calculate(seats.P(hero, 1), total(ways), look=CHANCE)
        return
    w.also(
        "With {name} as the winner, the chance is",
        "Mit {name} als Sieger beträgt die Wahrscheinlichkeit dafür",
        name=seats.name(others[0]),
    )
    w.calculate(None, ways[0], look=CHANCE)
    if len(others) > 13:
        w.say(
            "The sum of {n} such terms, one for each possible winner, is",
            "Die Summe von {n} solchen Termen, einem je möglichem Sieger, ist",
            n=len(others),
        )
        w.let(seats.P(hero, 1), total(ways))
        w.show(w.chain(seats.P(hero, 1), w.number(seats.P(hero, 1), CHANCE)))
        return
    w.say(
        "The other winners, in the order of the table, give terms of the same form:",
        "Die anderen Sieger liefern, in der Reihenfolge der Tabelle, Summanden derselben Form:",
    )
    terms = [Sym(f"t_{{{k}}}'''") for k in others]
    for term, way in zip(terms, ways):
        w.let(term, way)
    w.calculate(seats.P(hero, 1), total(terms), look=CHANCE, general=False)


def branch(w: Writer, seats: Seats) -> None:
    hero = seats.by_size[-1]
    _first(w, seats, hero)
    if len(seats.alive) > 1:
        _second(w, seats, hero)
    w.step("All places", "Alle Plätze")
    if len(seats.alive) > 3:
        order = [*seats.by_size[:2], hero]
        w.say(
            "Each further place adds a factor. For example, the order {order} at the top has the chance",
            "Mit jedem weiteren Platz kommt ein Faktor hinzu. Die Reihenfolge {order} an der Spitze hat zum Beispiel "
            "die Wahrscheinlichkeit",
            order=", ".join(map(seats.name, order)),
        )
        w.calculate(None, order_chance(seats, order), look=CHANCE)
    if seats.count <= BY_ORDERS:
        w.say(
            "Adding up all the orders in which a player takes a given place yields the {P_ik}.",
            "Addiert man alle Reihenfolgen, in denen ein Spieler einen bestimmten Platz belegt, erhält man die {P_ik}.",
        )
        return
    w.say(
        "There are too many orders to add up. But the model is the same as a race in which each player's clock rings "
        "at a random time $t$, at a rate equal to the stack, and the order of ringing is the order of the places. "
        "Hence",
        "Es gibt zu viele Reihenfolgen, um sie zu addieren. Das Modell entspricht aber einem Rennen, in dem die Uhr "
        "jedes Spielers zu einer zufälligen Zeit $t$ klingelt, mit dem Stack als Rate; wer früher klingelt, liegt "
        "weiter vorn. Daher gilt",
    )
    chance, stack = w.terms["P_ik"].tex, w.terms["s_i"].tex
    w.quote(rf"{chance} = \int_0^\infty {stack}\,\mathrm{{e}}^{{-{stack} t}}\,Q_i(k-1, t)\,\mathrm{{d}}t")
    w.say(
        "where $Q_i(j, t)$ is the chance that exactly $j$ of the others have rung by then. A program evaluates this "
        "integral, with a proven error far below the digits shown.",
        "wobei $Q_i(j, t)$ die Wahrscheinlichkeit ist, dass bis dahin genau $j$ der anderen geklingelt haben. Ein "
        "Programm wertet dieses Integral aus, mit einem bewiesenen Fehler weit unterhalb der gezeigten Stellen.",
    )
