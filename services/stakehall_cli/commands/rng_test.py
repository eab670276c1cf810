"""`stakehall rng-test`."""

from typing import Annotated

from typer import Argument, Exit

from stakehall_cli.options import AsJson
from stakehall_cli.output import say, say_json

MAX_SHUFFLES = 10**8

_TITLES = {
    "first_card": "First card, chi-square (51 df)",
    "card_position": "Ace of spades' place, chi-square (51 df)",
    "mean_positions": "Furthest mean place, standard errors",
    "dice": "Dice faces, chi-square (5 df)",
}
_VERDICTS = {True: "pass", False: "FAIL", None: "too few to judge"}


def rng_test(
    count: Annotated[int, Argument(metavar="N", min=1, max=MAX_SHUFFLES, help="How many decks to shuffle.")],
    as_json: AsJson = False,
) -> None:
    """Test the shuffle and the dice that matches use. Exits 1 if either looks biased."""
    from stakehall.audit.randomness import run_trial

    trial = run_trial(count)
    if as_json:
        say_json(trial)
    else:
        means = trial.mean_positions.values()
        say(f"{trial.shuffles:,} shuffles, {trial.valid_decks:,} valid decks")
        say(f"{trial.shuffles_per_second:,} shuffles a second of processor time")
        say(f"Mean places run from {min(means):.3f} to {max(means):.3f}, around 26.5")
        for test in trial.tests:
            say(f"{_TITLES[test.name]:42}{test.statistic:9.2f}  p = {test.p:<9.3g} {_VERDICTS[test.passed]}")
    if not trial.passed:
        raise Exit(1)
