"""The problem in words, and which states are of which sort."""

from exactgames.derivation.chain.setting import SHOWN, Setting
from exactgames.derivation.numbers import EXACT
from exactgames.derivation.writer import Writer
from exactgames.document.blocks import Notation, joined, text
from exactgames.exact.values import has_symbols

_WANTED = {
    "absorption": ("the chances of absorption", "die Absorptionswahrscheinlichkeiten"),
    "duration": ("the expected number of steps", "die erwartete Schrittzahl"),
    "variance": ("the variance of the number of steps", "die Varianz der Schrittzahl"),
    "visits": ("the expected number of visits to each state", "die erwartete Zahl der Besuche in jedem Zustand"),
    "fundamental": ("the fundamental matrix", "die Fundamentalmatrix"),
}


def _transitions(w: Writer, s: Setting) -> None:
    rows, states = s.problem.transitions, list(s.problem.states)
    if len(states) <= SHOWN:
        w.also(
            "The table gives the probability {p} of a step from state $i$ (row) to state $j$ (column).",
            "Die Tabelle nennt die Wahrscheinlichkeit {p} für einen Schritt vom Zustand $i$ (Zeile) zum Zustand $j$ "
            "(Spalte).",
        )
        body = ([s.name(i), *(s.number(s.chain.rows[i].get(j, 0)) for j in states)] for i in s.chain.rows)
        w.table(["", *map(s.name, states)], body, align="lc")
        return
    w.also(
        "It steps from state $i$ to state $j$ with probability {p}.",
        "Vom Zustand $i$ geht sie mit der Wahrscheinlichkeit {p} in den Zustand $j$ über.",
    )
    listed = list(s.chain.rows)
    if len(listed) > 2 * SHOWN:
        listed = listed[:4]
        w.also("These are the first rows:", "Dies sind die ersten Zeilen:")
    lines = []
    for i in listed:
        steps = [text(s.name(j), ": ", EXACT.brief(rows[i][j])) for j in list(s.chain.rows[i])[:SHOWN]]
        lines.append([s.name(i), joined([*steps, *["…"] * (len(s.chain.rows[i]) > SHOWN)], "; ")])
    header = [w.label("State", "Zustand"), w.label("Next state: probability", "Folgezustand: Wahrscheinlichkeit")]
    w.table(header, lines, align="ll")


def state(w: Writer, s: Setting) -> None:
    w.terms |= {"start": s.name(s.start), "p": Notation(f"{s.p}_{{i,j}}")}
    w.say(
        "A Markov chain with {n|state|states} starts in state {start}.",
        "Eine Markow-Kette mit {n|Zustand|Zuständen} startet im Zustand {start}.",
        n=len(s.problem.states),
    )
    if s.numbered:
        w.also(
            "In formulas, a state goes by the number in brackets.",
            "In Formeln steht für jeden Zustand die Nummer in Klammern.",
        )
    if s.chain.rows:
        _transitions(w, s)
    wanted = w.listed(w.label(*_WANTED[name]) for name in s.answers)
    w.say("Find {wanted}.", "Bestimmen Sie {wanted}.", wanted=wanted)
    if has_symbols(*s.problem.formulas):
        w.also(
            "Every probability given in symbols is positive.",
            "Jede durch Variablen gegebene Wahrscheinlichkeit sei positiv.",
        )


def classify(w: Writer, s: Setting) -> None:
    chain = s.chain
    w.step("The states", "Die Zustände")
    if chain.absorbing:
        w.say(
            "The {n?state|states} {names} {n?is|are} absorbing: the chain ends there.",
            "{n?Der Zustand|Die Zustände} {names} {n?ist|sind} absorbierend: Dort endet die Kette.",
            n=len(chain.absorbing),
            names=s.names(chain.absorbing),
        )
    else:
        w.say("No state is absorbing.", "Kein Zustand ist absorbierend.")
    if chain.transient:
        w.also(
            "The {n?state|states} {names} {n?is|are} transient: sooner or later the chain leaves {n?it|them} for good.",
            "{n?Der Zustand|Die Zustände} {names} {n?ist|sind} transient: Früher oder später verlässt die Kette "
            "{n?ihn|sie} für immer.",
            n=len(chain.transient),
            names=s.names(chain.transient),
        )
    for members in chain.classes[:3]:
        w.also(
            "The states {names} form a closed class.",
            "Die Zustände {names} bilden eine abgeschlossene Klasse.",
            names=s.names(members),
        )
    if len(chain.classes) > 3:
        w.also("There are {n} such classes.", "Es gibt {n} solche Klassen.", n=len(chain.classes))
    if chain.classes:
        w.also(
            "Once in a closed class, the chain stays there and visits each of its states again and again. So from "
            "{names} it is never absorbed.",
            "In einer abgeschlossenen Klasse bleibt die Kette für immer und besucht jeden ihrer Zustände unendlich "
            "oft. Von {names} aus wird sie also nie absorbiert.",
            names=s.names(chain.never_absorbed),
        )
    if apart := [each for each in s.problem.states if each not in chain.reachable]:
        w.say(
            "No path leads from the start to {names}, so the chain is never there.",
            "Vom Start führt kein Weg zu {names}; dort ist die Kette also nie.",
            names=s.names(apart),
        )
    if chain.traps:
        w.say(
            "With positive probability the chain runs for ever in a closed class. Its expected duration is therefore "
            "infinite.",
            "Mit positiver Wahrscheinlichkeit läuft die Kette endlos in einer abgeschlossenen Klasse. Ihre erwartete "
            "Dauer ist daher unendlich.",
        )
    elif not chain.passed:
        w.say(
            "The start is itself absorbing, so the chain ends there without a step.",
            "Der Start ist selbst absorbierend; die Kette endet dort ohne einen Schritt.",
        )
