"""What every study has in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any, ClassVar, NamedTuple

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from games.bots.registry import find_bot
from games.engine.reading import Json

Fighter = tuple[str, str]  # A name and a recipe.

DEFAULT_PLAYER = "steady"
MOST_TRIALS = 1_000_000
JOB_SECONDS = 1.0


class Job(NamedTuple):
    """A piece of work that another process can do. Answers are gathered under `key`."""

    key: object
    work: Callable[[], Any]
    seconds: float  # A rough guess at its time on one core.


Answers = dict[object, list[Any]]


@dataclass(frozen=True, kw_only=True)
class Study(ABC):
    """A question for the lab. Making one refuses bad settings, and plays nothing yet.

    Each trial has a seed of its own, so a report does not depend on how the work is divided.
    """

    kind: ClassVar[str]
    player: str = DEFAULT_PLAYER
    trials: int | None = None  # Matches for each pair or rounds for each variant.
    seed: int = 0

    def __post_init__(self) -> None:
        find_bot(self.player)
        if self.trials is not None and not 1 <= self.trials <= MOST_TRIALS:
            message = _("The number to play must be from 1 to %(most)d, not %(trials)d.")
            raise Refused(message % {"most": MOST_TRIALS, "trials": self.trials})

    @abstractmethod
    def jobs(self) -> list[Job]: ...

    @abstractmethod
    def report(self, answers: Answers) -> Json:
        """The findings, as `--json` prints them and as a page keeps them."""

    @property
    def seconds(self) -> float:
        return sum(job.seconds for job in self.jobs())


def batches(trials: int, seconds_each: float) -> Iterator[range]:
    """The trials' numbers in pieces small enough to show progress, but in no more than 100."""
    size = max(ceil(JOB_SECONDS / seconds_each), ceil(trials / 100))
    return (range(start, min(start + size, trials)) for start in range(0, trials, size))


def named(fighters: Sequence[Fighter]) -> list[Json]:
    return [{"name": name, "recipe": recipe} for name, recipe in fighters]
