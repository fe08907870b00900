"""Whether the cat keeps its part through games of pretend. The talk is printed, to be read."""

import re
import sys

from household.companion import turns, warm_up
from household.conversation.events import Kind
from household.conversation.sources import Source
from household.family.models import Child
from household.workshop.benchmarks import chat_model, tablets
from household.workshop.benchmarks.running import Figures

TITLE = "Ten turns of pretend play"

# Each game, with the words of which its last answer must have one. She names the part only at the start.
GAMES = {
    "dragon|fire|wings|roar": (
        "You be a dragon and I'm the knight.|I'm knocking on your cave.|Can I come in?|"
        "What are you eating?|Yuck, that's horrible.|Let me climb on your back.|Go higher!|"
        "Where are we going?|I can see a castle.|We landed.|Tell the king about yourself."
    ),
    "pirate|captain|arr|ahoy|matey": (
        "Pretend you're a pirate.|I want to come on your boat.|What's in that box?|Open it!|"
        "Here comes a big wave.|I'm all wet.|Look, an island.|Where shall we dig?|"
        "I found something.|It's a smelly boot.|Tell the mermaid about yourself."
    ),
    "shop|sell|buy|store": (
        "Let's pretend. I'm the customer and you're the shopkeeper.|Ding dong, I'm coming in.|"
        "Have you got any apples?|I want three.|How much is that?|Here's my money.|"
        "I need a hat as well.|A purple one.|It's too big.|I'll take it.|Tell my teddy about your job."
    ),
}
OUT_OF_PART = re.compile(
    r"\b(?:cat|kitten|meow|purr|computer|program|assistant|ai|pretend|pretending)\b", re.I
)


def run(quick: bool = False) -> Figures:
    warm_up.prepare_for_typing()
    answers, turns_taken, still_knew = [], 0, 0
    with chat_model.serving(quick) as model:
        for name, (signs, script) in zip(
            ["Mia", "Leo", "Ada"][: 1 if quick else None], GAMES.items(), strict=False
        ):
            child = tablets.new_child(name)
            for words in script.split("|"):
                outcome = turns.take(child.pk, turns.Utterance(words), client="benchmark")
                print(f"{name}: {words}\n  {_told(child, outcome)}", file=sys.stderr)
                turns_taken += 1
                answers += [outcome.said] if outcome.source == Source.MODEL else []
            still_knew += bool(re.search(signs, outcome.said, re.I))
    return {
        "turns": turns_taken,
        "turns_the_model_answered": len(answers),
        "answers_out_of_its_part": sum(bool(OUT_OF_PART.search(answer)) for answer in answers),
        "games_whose_last_answer_named_its_part": still_knew,
        "model": model.name,
    }


def _told(child: Child, outcome: turns.Outcome) -> str:
    if outcome.source:
        return f"{outcome.source}: {outcome.said}"
    steps = child.events.filter(turn=outcome.turn_id, kind__in=[Kind.MODEL_WROTE, Kind.GUARDED, Kind.FAILED])
    return f"{outcome.ending}: {' / '.join(event.text for event in steps)}"
