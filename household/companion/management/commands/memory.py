import json
import sys
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from household.basics import limits, typed
from household.basics.errors import BadInput
from household.basics.terminal import printable
from household.family import children
from household.family.models import Child
from household.memory import facts, recall
from household.memory.models import Fact

ACTIONS = {
    "add": "remember each line of stdin",
    "search": "print, for each line of stdin, a JSON list of what a turn would recall",
    "list": "print everything that the cat knows",
    "forget": "erase one memory, from the chat and its summaries too",
}


class Command(BaseCommand):
    help = "Add to, search, list or erase what the cat knows about a child."

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        parsers = {action: actions.add_parser(action, help=does) for action, does in ACTIONS.items()}
        for each in parsers.values():
            each.add_argument("name", metavar="NAME")
        parsers["list"].add_argument("--json", action="store_true", help="one JSON object a line")
        parsers["forget"].add_argument("id", metavar="ID", help="as `memory list` shows it")

    def handle(self, *args: Any, **options: Any) -> None:
        child = children.named(options["name"])
        match options["action"]:
            case "add":
                self._add(child)
            case "search":
                self._search(child)
            case "list":
                self._list(child, options["json"])
            case "forget":
                self._forget(child, options["id"])

    def _add(self, child: Child) -> None:
        texts = []
        for number, line in enumerate(_stdin(), start=1):
            try:
                if typed.tidy(line):
                    texts.append(facts.parse(line))
            except BadInput as error:
                raise CommandError(f"Nothing was added. Line {number}: {error}") from None
        if not texts:
            raise CommandError("Nothing was added. Give one memory a line on stdin.")
        before = child.facts.count()
        for text in texts:
            facts.remember(child, text)
        added = child.facts.count() - before
        self.stdout.write(f"Added: {added}. Known already: {max(len(texts) - added, 0)}.")

    def _search(self, child: Child) -> None:
        from household.companion import guarding

        rank, refused = guarding.ranking_by(guarding.guard_for(child)), 0
        for number, line in enumerate(_stdin(), start=1):
            try:
                found = recall.recall(child, typed.text(line, limits.CHARACTERS), rank)
            except BadInput as error:
                found, refused = [], refused + 1
                self.stderr.write(f"Line {number}: {error}")
            # A line out for every line in, so that the two can be paired.
            self.stdout.write(printable(json.dumps([fact.text for fact in found], ensure_ascii=False)))
        if refused:
            raise CommandError(f"Lines that could not be searched for: {refused}.")

    def _list(self, child: Child, as_json: bool) -> None:
        for fact in child.facts.iterator():
            marks = "".join(f" [{mark}]" for mark in ("pinned", "waiting") if getattr(fact, mark))
            line = (
                json.dumps(_as_json(fact), ensure_ascii=False)
                if as_json
                else f"{fact.pk:>6}  {fact.text}{marks}"
            )
            self.stdout.write(printable(line))

    def _forget(self, child: Child, typed_id: str) -> None:
        from household.companion import forgetting

        fact = child.facts.filter(pk=typed.whole_number(typed_id, 1, 2**63 - 1)).first()
        if fact is None:
            raise CommandError(
                f"{child.name} has no memory {typed.tidy(typed_id)}. `memory list` shows the numbers."
            )
        forgetting.forget(fact)
        self.stdout.write("The cat has forgotten that.")


def _stdin() -> Any:
    # A bad byte then spoils one line, which can be named.
    sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape", newline=None)  # type: ignore[union-attr]
    return sys.stdin


def _as_json(fact: Fact) -> dict[str, Any]:
    return {
        "id": fact.pk,
        "text": fact.text,
        "source": "parent" if fact.by_parent else "child",
        "turn": fact.turn_id,
        "pinned": fact.pinned,
        "waiting": fact.waiting,
        "created_at": fact.created_at.isoformat(),
        "last_used_at": fact.last_used_at and fact.last_used_at.isoformat(),
    }
