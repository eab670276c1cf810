"""The three bets of Truco. Each is a chain of calls, with what it pays."""

from dataclasses import dataclass

ENVIDO, REAL, FALTA = ENVIDO_CALLS = "envido", "real envido", "falta envido"
FLOR, CONTRAFLOR, AL_RESTO = "flor", "contraflor", "contraflor al resto"
TRUCO, RETRUCO, VALE_CUATRO = TRUCO_CALLS = "truco", "retruco", "vale cuatro"

UNANSWERED_FLOR = 3

Chain = tuple[str, ...]

STAKES: dict[Chain, tuple[int | None, int]] = {
    (TRUCO,): (2, 1),
    (TRUCO, RETRUCO): (3, 2),
    (TRUCO, RETRUCO, VALE_CUATRO): (4, 3),
    (ENVIDO,): (2, 1),
    (REAL,): (3, 1),
    (ENVIDO, ENVIDO): (4, 2),
    (ENVIDO, REAL): (5, 2),
    (ENVIDO, ENVIDO, REAL): (7, 4),
    (FALTA,): (None, 1),
    (ENVIDO, FALTA): (None, 2),
    (REAL, FALTA): (None, 3),
    (ENVIDO, ENVIDO, FALTA): (None, 4),
    (ENVIDO, REAL, FALTA): (None, 5),
    (ENVIDO, ENVIDO, REAL, FALTA): (None, 7),
    (FLOR,): (4, 3),
    (FLOR, CONTRAFLOR): (6, 4),
    (FLOR, AL_RESTO): (None, 4),
    (FLOR, CONTRAFLOR, AL_RESTO): (None, 6),
}
"""Points if accepted, and if declined. None is the falta: what the leading side still lacks."""

RAISES = {chain: [longer[-1] for longer in STAKES if longer[:-1] == chain] for chain in STAKES}


@dataclass(frozen=True)
class Bet:
    """A chain of calls that waits for its answer."""

    kind: str
    """`truco`, `envido` or `flor`."""
    calls: Chain
    caller: int
    answerer: int
    accepted: int
    declined: int

    @classmethod
    def of(cls, calls: Chain, caller: int, answerer: int, falta: int) -> "Bet":
        accepted, declined = STAKES[calls]
        kind = ENVIDO if calls[0] in ENVIDO_CALLS else calls[0]
        return cls(kind, calls, caller, answerer, accepted or falta, declined)
