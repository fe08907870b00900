"""How long a model may keep us waiting."""

from dataclasses import dataclass

from household.engines.gateway.calls import Request
from household.engines.gateway.endpoint import Endpoint

BACKGROUND_FACTOR = 3


@dataclass(frozen=True)
class Patience:
    first_word_s: float
    next_word_s: float
    whole_reply_s: float


@dataclass(frozen=True)
class Pace:
    """The slowest that a working model of some kind is expected to be."""

    start_s: float
    read_per_s: float  # tokens
    write_per_s: float
    pause_s: float


HOSTED = Pace(start_s=10, read_per_s=1_000, write_per_s=10, pause_s=8)
AT_HOME = Pace(start_s=12, read_per_s=150, write_per_s=4, pause_s=10)
# It is the last resort, it may run on two slow cores, and it serves one request at a time.
EMBEDDED = Pace(start_s=45, read_per_s=15, write_per_s=1, pause_s=30)


def patience_for(endpoint: Endpoint, request: Request, output_cap: int) -> Patience:
    pace = EMBEDDED if endpoint.api.is_embedded else AT_HOME if endpoint.at_home else HOSTED
    factor = BACKGROUND_FACTOR if request.job.in_background else 1
    first_word_s = endpoint.patience_s or pace.start_s + request.estimated_tokens / pace.read_per_s
    return Patience(
        first_word_s=factor * first_word_s,
        next_word_s=factor * (endpoint.patience_s or pace.pause_s),
        whole_reply_s=factor * (first_word_s + output_cap / pace.write_per_s),
    )
