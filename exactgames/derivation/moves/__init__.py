"""The worked solution of a `moves` problem."""

from collections.abc import Iterator
from typing import Any

from exactgames.derivation.moves import bots, order, rates
from exactgames.derivation.moves.record import SHARE, Record
from exactgames.derivation.writer import Writer
from exactgames.document.expressions import Sym
from exactgames.problems.moves import Moves

METHODS = ("counting",)
_PRINTED = 120  # the most moves that the problem lists
_SETTINGS = {
    "penalty": ("A player takes {n|penalty|penalties}.", "Jemand schießt {n|Elfmeter|Elfmeter}."),
    "rock-paper-scissors": (
        "Someone plays {n|round|rounds} of rock-paper-scissors.",
        "Jemand spielt {n|Runde|Runden} Schere, Stein, Papier.",
    ),
    None: ("A player makes {n|move|moves}.", "Ein Spieler macht {n|Zug|Züge}."),
}
# Each part has `steps` and `conclude`, and is written if one of its answers is asked for.
_PARTS = (
    (order, {"runs", "expected_runs", "runs_p", "runs_p_few", "runs_p_many"}),
    (rates, {"success_rates", "equal_rates_p"}),
    (bots, {"bot_score"}),
)


def _listing(record: Record) -> Iterator[list[list[str]]]:
    """The moves and their results, in as many tables as the line needs."""
    w, problem = record.w, record.problem
    across = max(1, min(15, 50 // (2 + max(map(len, record.marks)))))
    rows = [[w.label("Move", "Zug"), *(record.marks[move] for move in problem.sequence)]]
    if problem.successes:
        rows.append([w.label("Result", "Ausgang"), *("+" if each else "–" for each in problem.successes)])
    for start in range(1, len(rows[0]), across):
        yield [
            [row[0], *row[start : start + across], *[""] * (start + across - len(row)) * (start > 1)] for row in rows
        ]


def _state(record: Record) -> None:
    w, problem = record.w, record.problem
    w.say(*_SETTINGS[problem.played], n=len(problem.moves))
    w.also(
        "Good mixing leaves an opponent nothing to learn. Does this record show anything that could be exploited?",
        "Wer gut mischt, verrät dem Gegner nichts. Zeigen diese Züge etwas, das sich ausnutzen ließe?",
    )
    if len(problem.moves) > _PRINTED:
        w.also("The moves are too many to list here.", "Die Folge ist zu lang, um sie hier abzudrucken.")
        return
    if problem.played:
        legend = (f"{mark} {w.label('for', 'für')} {name}" for mark, name in zip(record.marks, record.names))
        w.also("We write {legend}.", "Wir schreiben {legend}.", legend=w.listed(legend))
    if problem.successes:
        w.also("A plus marks a success.", "Ein Plus steht für einen Erfolg.")
    w.table([], [row for rows in _listing(record) for row in rows], align="lc")


def _count(record: Record) -> None:
    w, n = record.w, record.n
    w.step("Count the moves", "Züge zählen")
    w.say(
        "Of the $n$ moves, $n_i$ are of kind $i$. A preference is no fault in itself, since the best mix need not be "
        "even.",
        "Von den $n$ Zügen entfallen $n_i$ auf die Möglichkeit $i$. Eine Vorliebe allein ist noch kein Fehler, denn "
        "die "
        "beste Mischung muss nicht gleichmäßig sein.",
    )
    w.table(
        [Sym("i"), w.label("Move", "Zug"), Sym("n_i"), w.label("Share", "Anteil")],
        (
            [str(i + 1), name, w.brief(count), *w.column([count / n], SHARE)]
            for i, (name, count) in enumerate(zip(record.names, record.counts))
        ),
        [["", w.label("Total", "Summe"), w.brief(n), *w.column([n / n], SHARE)]],
        align="llr",
    )


def write(w: Writer, problem: Moves, answers: dict[str, Any], method: str | None) -> None:
    w.problem("Are the moves well mixed?", "Sind die Züge gut gemischt?")
    record = Record(w, problem, answers)
    _state(record)
    _count(record)
    parts = [part for part, names in _PARTS if names & answers.keys()]
    for part in parts:
        part.steps(record)
    order.check(record)
    rates.check(record)
    w.answer()
    if answers.keys() & {"counts", "frequencies"}:
        shares = [
            w.words(
                "{name} {count} ({share})",
                "{name} {count} ({share})",
                name=name,
                count=w.brief(count),
                share=w.number(count / record.n, SHARE),
            )
            for name, count in zip(record.names, record.counts)
        ]
        w.say("The moves divide into {shares}.", "Die Züge verteilen sich so: {shares}.", shares=w.listed(shares))
    for part in parts:
        part.conclude(record)
