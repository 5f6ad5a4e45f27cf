"""Pictures of a ruin problem."""

from collections.abc import Sequence
from fractions import Fraction

from exactgames.derivation.ruin.setting import Setting
from exactgames.derivation.writer import Writer
from exactgames.document.blocks import Curve, Figure
from exactgames.exact import reals
from exactgames.exact.values import Value
from exactgames.ruin.moivre import TimidPlay
from exactgames.ruin.walk import Over, Play


def percent(chance: Value) -> float:
    return float(reals.rounded_at(chance, -6)) * 100


def chance_against_bankroll(w: Writer, s: Setting) -> None:
    if not s.numeric or s.case or not 4 <= s.play.target <= 2000:
        return
    target, walk = int(s.play.target), s.play.walk
    fortunes = sorted({round(k * target / 100) for k in range(101)} | {int(s.play.start)})

    def curve(label: str, plays: Sequence[Play], style: str) -> Curve:
        return Curve(label, tuple((float(play.start), percent(play.win())) for play in plays), style)  # type: ignore[arg-type]

    timid = [(TimidPlay if 0 < x < target else Over)(walk, Fraction(x), Fraction(target)) for x in fortunes]
    curves = [curve(w.label("one chip a game", "ein Jeton je Spiel"), timid, "line")]
    if s.problem.strategy == "bold":
        curves.append(
            curve(
                w.label("bold play", "kühnes Spiel"),
                [s.problem.play_for(walk, Fraction(x), Fraction(target)) for x in fortunes],
                "dashed",
            )
        )
    curves.append(curve(w.label("this problem", "diese Aufgabe"), [s.play], "dots"))
    caption = w.words(
        "The chance of reaching the target, for each starting fortune.",
        "Die Wahrscheinlichkeit, das Ziel zu erreichen, je nach Startkapital.",
    )
    w.add(Figure(caption, w.label("starting fortune", "Startkapital"), w.label("percent", "Prozent"), tuple(curves)))
