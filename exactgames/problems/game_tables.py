"""A game's answers as tables for the terminal."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from exactgames.document.blocks import Heading, Paragraph, table
from exactgames.exact import writing
from exactgames.exact.values import Exact
from exactgames.games.bimatrix import Equilibrium, support
from exactgames.problems.presentation import Shown, Style

if TYPE_CHECKING:
    from exactgames.problems.game import Game


def player_name(game: "Game", player: int) -> str:
    return game.players[player] if game.players else f"player {player + 1}"


def mix_text(game: "Game", player: int, mix: Sequence[Exact], style: Style) -> str:
    """A short mix in full; a long or named one by the strategies that it uses."""
    names, comma = game.labels("strategy", (player,)), "; " if style.locale == "de" else ", "
    if not names and len(mix) <= 6:
        return f"({comma.join(map(style.brief, mix))})"
    used = [(names[i] if names else f"#{i + 1}", mix[i]) for i in support(mix)]
    return used[0][0] if len(used) == 1 else comma.join(f"{name} {style.brief(chance)}" for name, chance in used)


def _equilibria(game: "Game", name: str, equilibria: Sequence[Equilibrium], style: Style) -> list[Shown]:
    if not equilibria:
        return [Paragraph((f"{name}: none",))]
    conditional = any(each.get("conditions") for each in equilibria)
    rows = [
        [
            str(number),
            *(mix_text(game, player, mix, style) for player, mix in enumerate(each.strategies)),
            ("; " if style.locale == "de" else ", ").join(map(style.brief, each.payoffs)),
            *[" and ".join(map(writing.exact_text, each.get("conditions", ()))) or "always"] * conditional,
        ]
        for number, each in enumerate(equilibria, start=1)
    ]
    header = ["", *(player_name(game, player) for player in range(len(game.shape))), "payoffs", *["if"] * conditional]
    return [Heading((name,)), table(header, rows, align="rl")]


def shown(game: "Game", name: str, value: Any, style: Style) -> list[Shown] | None:
    if name in ("equilibria", "pure"):
        return _equilibria(game, name, value, style)
    return None
