"""Claims about a game. An equilibrium is judged as one, whatever its place in our list."""

from exactgames.verification.game import answers, equilibria

JUDGES = {
    "equilibria": equilibria.judge_list,
    "pure": equilibria.judge_list,
    "equilibrium": equilibria.judge_one,
    "value": answers.judge_value,
    "components": answers.judge_components,
    "best_responses": answers.judge_replies,
    "dominance": answers.judge_dominance,
    "correlated": answers.judge_correlated,
}
