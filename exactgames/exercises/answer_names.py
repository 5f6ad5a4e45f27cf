"""What each answer is called in a question about a lecturer's own problem.

Each name opens with its article, in the nominative. `{0}` and `{1}` stand for the labels along the answer's axes, and
what stands in square brackets is left out where there are none. An answer that is not listed takes its name from its
declaration.
"""

import re
from collections.abc import Sequence

from exactgames.exercises.model import Plan, Words
from exactgames.problems.base import Problem

NAMES: dict[str, dict[str, Words]] = {
    "icm": {
        "equity": ("the equity of {0}", "die Equity von {0}"),
        "finish": ("the chance that {0} finishes in place {1}", "die Wahrscheinlichkeit, dass {0} Platz {1} belegt"),
        "chip_equity": ("the share of {0} in proportion to chips", "der Anteil von {0} bei Aufteilung nach Chips"),
        "difference": (
            "the equity of {0} less the share by chips",
            "die Equity von {0} abzüglich des Anteils nach Chips",
        ),
        "comparison": ("the equity of {1} in the {0} model", "die Equity von {1} im {0}-Modell"),
        "bubble_factor": ("the bubble factor of {0} against {1}", "der Bubble-Faktor von {0} gegen {1}"),
        "risk_premium": ("the risk premium of {0} against {1}", "die Risikoprämie von {0} gegen {1}"),
        "deal": ("the share of {0} in a deal by equity", "der Anteil von {0} bei einem Deal nach Equity"),
        "chip_chop": ("the share of {0} in a chip chop", "der Anteil von {0} bei einem Chip-Chop"),
    },
    "all-in": {
        "if_fold": ("the equity after a fold", "die Equity nach dem Passen"),
        "if_win": ("the equity after calling and winning", "die Equity nach Mitgehen und Sieg"),
        "if_lose": ("the equity after calling and losing", "die Equity nach Mitgehen und Niederlage"),
        "if_tie": ("the equity after calling and splitting the pot", "die Equity nach Mitgehen und geteiltem Pot"),
        "break_even": (
            "the chance of winning at which a call breaks even in money",
            "die Siegchance, ab der sich das Mitgehen in Geld lohnt",
        ),
        "chip_break_even": (
            "the chance of winning at which a call breaks even in chips",
            "die Siegchance, ab der sich das Mitgehen in Chips lohnt",
        ),
        "risk_premium": ("the risk premium of the call", "die Risikoprämie für das Mitgehen"),
        "showdown": ("the chance of {0} at showdown", "die Wahrscheinlichkeit für {0} im Showdown"),
        "if_call": ("the expected equity after a call", "die erwartete Equity nach dem Mitgehen"),
        "decision": ("the better decision", "die bessere Entscheidung"),
    },
    "fgs": {
        "equity": (
            "the equity of {0} with the next hands played",
            "die Equity von {0} mit Blick auf die nächsten Hände",
        ),
        "static_equity": ("the equity of {0} with no hand played", "die Equity von {0} ohne weitere Hand"),
        "cost": ("the cost of the given ranges to {0}", "der Verlust von {0} durch die gegebenen Ranges"),
        "ranges": ("the range that {0} pushes", "die Push-Range von {0}"),
        "push_share": ("the share of hands that {0} pushes", "der Anteil der Hände, die {0} pusht"),
        "call_share": (
            "the share of hands with which {0} calls {1}",
            "der Anteil der Hände, mit denen {0} gegen {1} mitgeht",
        ),
        "regret": ("the most that {0} can gain by deviating", "der größte Gewinn, den {0} durch Abweichen erzielt"),
        "exploitability": (
            "the most that anyone can gain by deviating",
            "der größte Gewinn, den jemand durch Abweichen erzielt",
        ),
    },
    "ruin": {
        "win": ("the chance of success", "die Erfolgswahrscheinlichkeit"),
        "ruin": ("the chance of ruin", "die Ruinwahrscheinlichkeit"),
        "odds": ("the ratio of the chance of ruin to that of success", "das Verhältnis der Ruin- zur Erfolgschance"),
        "edge": ("the house edge", "der Bankvorteil"),
        "duration": ("the expected number of games", "die erwartete Zahl der Spiele"),
        "wagered": ("the expected sum of all stakes", "die erwartete Summe aller Einsätze"),
        "loss": ("the expected loss", "der erwartete Verlust"),
        "loss_from_stakes": (
            "the product of the house edge and the expected sum of all stakes",
            "das Produkt aus Bankvorteil und erwarteter Summe aller Einsätze",
        ),
        "variance": ("the variance of the number of games", "die Varianz der Zahl der Spiele"),
        "duration_if_win": ("the expected number of games, given success", "die erwartete Zahl der Spiele bei Erfolg"),
        "duration_if_ruin": ("the expected number of games, given ruin", "die erwartete Zahl der Spiele bei Ruin"),
        "median": ("the median number of games", "der Median der Zahl der Spiele"),
        "quantile": (
            "the least number of games within which play ends with the given chance",
            "die kleinste Zahl von Spielen, nach der mit der gegebenen Wahrscheinlichkeit Schluss ist",
        ),
        "ruin_within": (
            "the chance of ruin within the given number of games",
            "die Wahrscheinlichkeit für einen Ruin innerhalb der gegebenen Zahl von Spielen",
        ),
        "ended_within": (
            "the chance that play ends within the given number of games",
            "die Wahrscheinlichkeit für ein Ende innerhalb der gegebenen Zahl von Spielen",
        ),
        "optimal_stakes": (
            "the optimal first stake (number {0}, counted from the smallest)",
            "der optimale erste Einsatz (Nummer {0}, vom kleinsten an gezählt)",
        ),
        "comparison": ("the {1} from a bankroll of {0}", "die {1} bei einem Startkapital von {0}"),
        "root": (
            "the value of the unknown that gives exactly the required chance",
            "der Wert der Unbekannten, der genau die verlangte Wahrscheinlichkeit ergibt",
        ),
        "threshold": (
            "the value of the unknown for the required chance, rounded up to a whole number",
            "der ganzzahlig aufgerundete Wert der Unbekannten für die verlangte Wahrscheinlichkeit",
        ),
        "supremum": (
            "the least upper bound of the chance of success",
            "die kleinste obere Schranke der Erfolgswahrscheinlichkeit",
        ),
    },
    "chain": {
        "absorption": ("the chance of ending in {0}", "die Wahrscheinlichkeit für ein Ende in {0}"),
        "duration": ("the expected number of steps", "die erwartete Zahl der Schritte"),
        "variance": ("the variance of the number of steps", "die Varianz der Zahl der Schritte"),
        "visits": (
            "the expected number of visits to {0} (counting the start)",
            "die erwartete Zahl der Besuche in {0} (Start mitgezählt)",
        ),
        "fundamental": (
            "the expected number of visits to {1} from {0} (counting the start)",
            "die erwartete Zahl der Besuche in {1} von {0} aus (Start mitgezählt)",
        ),
    },
    "game": {
        "equilibria": ("the number of extreme Nash equilibria", "die Zahl der extremen Nash-Gleichgewichte"),
        "equilibrium": (
            "the chance that {0} plays {1} in equilibrium",
            "die Wahrscheinlichkeit, mit der {0} im Gleichgewicht {1} spielt",
        ),
        "pure": ("the number of equilibria in pure strategies", "die Zahl der Gleichgewichte in reinen Strategien"),
        "components": (
            "the number of connected sets of equilibria",
            "die Zahl der zusammenhängenden Mengen von Gleichgewichten",
        ),
        "value": ("the value of the game", "der Wert des Spiels"),
        "dominance": (
            "the number of strategies that iterated strict dominance eliminates",
            "die Zahl der Strategien, die durch wiederholte strikte Dominanz wegfallen",
        ),
        "correlated": (
            "the highest total payoff of a correlated equilibrium",
            "die höchste Gesamtauszahlung eines korrelierten Gleichgewichts",
        ),
        "payoffs": ("the expected payoff of {0}", "die erwartete Auszahlung von {0}"),
        "best_responses": ("the set of best pure replies of {0}", "die Menge der besten reinen Antworten von {0}"),
        "regret": ("the most that {0} can gain by deviating", "der größte Gewinn, den {0} durch Abweichen erzielt"),
        "guarantee": (
            "the payoff that the mix of {0} guarantees",
            "die Auszahlung, die die Mischung von {0} garantiert",
        ),
    },
    "lottery": {
        "mean": ("the expected net gain[ of {0}]", "der erwartete Nettogewinn[ bei {0}]"),
        "variance": ("the variance of the net gain[ of {0}]", "die Varianz des Nettogewinns[ bei {0}]"),
        "expected_utility": ("the expected utility[ of {0}]", "der erwartete Nutzen[ bei {0}]"),
        "certainty_equivalent": ("the certainty equivalent[ of {0}]", "das Sicherheitsäquivalent[ bei {0}]"),
        "risk_premium": ("the risk premium[ of {0}]", "die Risikoprämie[ bei {0}]"),
        "best": ("the best option", "die beste Möglichkeit"),
    },
    "moves": {
        "counts": ("the number of times that {0} is played", "die Anzahl der Züge {0}"),
        "frequencies": ("the share of {0} among all moves", "der Anteil von {0} an allen Zügen"),
        "runs": ("the number of runs", "die Zahl der Serien"),
        "expected_runs": (
            "the expected number of runs in a random order",
            "die erwartete Zahl der Serien bei zufälliger Reihenfolge",
        ),
        "runs_p": ("the two-sided p-value of the runs test", "der zweiseitige p-Wert des Runs-Tests"),
        "runs_p_few": (
            "the chance of at most this many runs in a random order",
            "die Wahrscheinlichkeit für höchstens so viele Serien bei zufälliger Reihenfolge",
        ),
        "runs_p_many": (
            "the chance of at least this many runs in a random order",
            "die Wahrscheinlichkeit für mindestens so viele Serien bei zufälliger Reihenfolge",
        ),
        "success_rates": ("the success rate of {0}", "die Erfolgsquote von {0}"),
        "equal_rates_p": (
            "the two-sided p-value of Fisher's exact test for equal success rates",
            "der zweiseitige p-Wert des exakten Tests nach Fisher auf gleiche Erfolgsquoten",
        ),
        "bot_score": (
            "the expected share of rounds won by the opponent who {0}",
            "der erwartete Anteil gewonnener Runden für den Gegner, der {0}",
        ),
    },
}
# Labels of our own, by axis. Those on other axes are the user's, and are printed as given.
OUR_LABELS: dict[str, dict[str, Words]] = {
    "outcome": {
        "win": ("a win", "einen Sieg"),
        "tie": ("a tie", "ein Unentschieden"),
        "lose": ("a loss", "eine Niederlage"),
    },
    "opponent": {
        "frequency": ("counts the moves", "die Züge zählt"),
        "pattern": ("looks for patterns", "nach Mustern sucht"),
    },
    "model": {name.lower(): (name, name) for name in ("Harville", "Weitzman", "Roberts")}
    | {"random-walk": ("random-walk", "Irrfahrt")},
    "quantity": {
        "target": ("target", "Zielsumme"),
        "constant": ("chance of success at a constant stake", "Erfolgschance mit festem Einsatz"),
        "bold": ("chance of success with bold play", "Erfolgschance mit kühnem Spiel"),
        "martingale": ("chance of success with the martingale", "Erfolgschance mit dem Martingal"),
        "optimal": ("chance of success with optimal stakes", "Erfolgschance mit optimalen Einsätzen"),
    },
}


def _declared(plan: Plan, problem: Problem, answer: str) -> str:
    """The opening phrase of the answer's help, if that is a name. The help is in English, so German quotes the key."""
    phrase = re.split(r"[,;:]\s|\.(?:\s|$)", " ".join(problem.answers[answer].help.split()))[0].replace("`", "")
    english = f"the {phrase[4:]}" if phrase.startswith("The ") else f"the value of “{answer}”"
    return plan.label(english, f"der Wert von «{answer}»" if plan.locale == "de-CH" else f"der Wert von „{answer}“")


def name_of(plan: Plan, problem: Problem, answer: str, labels: Sequence[str] = ()) -> str:
    if answer not in NAMES.get(problem.kind, {}):
        return _declared(plan, problem, answer) + f" ({', '.join(labels)})" * bool(labels)
    template = re.sub(r"\[(.*)\]", r"\1" if labels else "", plan.label(*NAMES[problem.kind][answer]))
    return template.format(*labels)
