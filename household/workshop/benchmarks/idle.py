"""What the whole of `up` uses while nobody talks, after a spoken turn has put every engine to work."""

import base64
import time
from collections import Counter
from contextlib import suppress

import psutil

from household.basics import folders
from household.engines import local_model, speaking
from household.workshop.benchmarks import stack

TITLE = "At rest"

CHAT_MODEL = "ollama"
PARTS = {"uvicorn_server": "web", "celery_worker": "worker", "postgres": "database", "valkey": "broker"}


def run(quick: bool = False) -> dict[str, float]:
    # The first is long enough for the worker to think the chat over, which loads its models too.
    settling_s, watching_s = (5, 5) if quick else (130, 60)
    model = local_model.CATALOGUE[-1].name if quick else local_model.AUTOMATIC
    with stack.up(folders.home() / "idle", "--local-model", model) as up:
        _one_spoken_turn(up)
        time.sleep(settling_s)
        root = psutil.Process(up.pid)
        before = _cpu_seconds(root)
        time.sleep(watching_s)
        cpu_percent = 100 * (_cpu_seconds(root) - before) / watching_s
        parts = _megabytes(root)
    chat_model_mb = parts.pop(CHAT_MODEL, 0)
    return {
        "cpu_percent_of_one_core": cpu_percent,
        "memory_mb": parts.total(),
        **{f"{part}_mb": megabytes for part, megabytes in parts.most_common()},
        "chat_model_apart_mb": chat_model_mb,
    }


def _one_spoken_turn(up: stack.Stack) -> None:
    up.command("child", "add", "Mia", "--age", "5")
    up.command("configure", "--child", "Mia", "quiet=off")
    token = up.command("pair", "Mia").split()[-1]
    # From the cache, if it is there: a voice in this process would take a share of the server's pages.
    sound = base64.b64encode(speaking.speak_cached("My favourite animal is the owl.").wav).decode()
    content = [{"type": "input_audio", "input_audio": {"data": sound, "format": "wav"}}]
    reply = up.client.post(
        "/v1/chat/completions",
        json={"messages": [{"role": "user", "content": content}]},
        headers={"Authorization": f"Bearer {token}"},
    )
    if reply.raise_for_status().json()["hearthcat"]["ending"] not in ("Answered", "AnswerRefused"):
        raise RuntimeError(f"The turn did not reach the model: {reply.text}")


def _cpu_seconds(root: psutil.Process) -> float:
    """A process that has ended is counted in its parent's time."""
    total = 0.0
    for process in (root, *root.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            used = process.cpu_times()
            total += used.user + used.system + used.children_user + used.children_system
    return total


def _megabytes(root: psutil.Process) -> Counter[str]:
    parts: Counter[str] = Counter()
    for process in (root, *root.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            parts[_part_of(process)] += round(_proportional_bytes(process) / 1e6)
    return parts


def _part_of(process: psutil.Process) -> str:
    command = " ".join(process.cmdline())
    if process.name() == CHAT_MODEL or "llama_cpp_server" in command:
        return CHAT_MODEL
    return next((part for sign, part in PARTS.items() if sign in command), "supervisor")


def _proportional_bytes(process: psutil.Process) -> int:
    """PSS counts a shared page once. Without it, as off Linux, the resident size errs on the high side."""
    with suppress(psutil.AccessDenied, AttributeError):
        return process.memory_full_info().pss
    return process.memory_info().rss
