"""Gives the model server the best model that can be had, and keeps it in memory."""

import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Self

from household.engines.downloads import DownloadFailed
from household.engines.local_model import activity, catalogue, choice, sources, state
from household.engines.local_model.catalogue import Rung
from household.engines.local_model.machine import Machine, this_machine
from household.engines.local_model.ollama import LibraryUnreachable, Ollama, OllamaFailed
from household.engines.local_model.runner import Runner
from household.engines.local_model.sources import Source
from household.engines.local_model.state import News, Stage, Status
from household.engines.local_model.trial import results, wishes
from household.engines.local_model.trial.plan import Plan
from household.engines.local_model.trial.results import Result
from household.engines.local_model.trial.running import SpareServer, Trial

CHECK_EVERY_S = 3
RETRY_WITH_NO_MODEL_S = 60
LULL_S = 30


class Keeper:
    """Works in a thread for as long as it is entered. The dashboard is usable meanwhile."""

    def __init__(
        self,
        url: str,
        machine: Machine | None = None,
        spare_server: SpareServer | None = None,
        set_slots: Callable[[int], None] = lambda slots: None,
        runner: Runner | None = None,
    ) -> None:
        """With a `spare_server`, better models are tried in it, unless the family chose one.

        `set_slots` returns once the server keeps that many prompts.
        """
        self._set_slots = set_slots
        self._ollama, self._runner = Ollama(url), runner
        self._source: Source | None = None  # of the model that answers
        self._machine = machine or this_machine()
        self._status = Status(Stage.PREPARING, "The model server is starting.")
        self._stopping = threading.Event()
        self._publishing = threading.Lock()
        self._news = News()
        self._trial = spare_server and Trial(
            self._machine, spare_server, self._installed_once_ready, self._hear_of_the_trial
        )

    def __enter__(self) -> Self:
        self._publish()
        threading.Thread(target=self._keep, name="local-model", daemon=True).start()
        if self._trial:
            self._trial.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._trial:
            self._trial.stop()  # First, since it shares our client.
        with self._publishing:
            self._stopping.set()
            state.withdraw()

    def _keep(self) -> None:
        settled_for, retry_at, pause_s = None, 0.0, 0.0
        while not self._stopping.wait(pause_s):
            loaded = self._ollama.loaded()
            pause_s = 0.2 if loaded is None else CHECK_EVERY_S
            if loaded is None:
                continue
            model, wanted = self._status.model, (choice.chosen_at(), self._verdict())
            # A change that no parent asked for waits for a lull, since the new model takes a while to load.
            may_change = not settled_for or settled_for[0] != wanted[0] or activity.quiet_for_s() > LULL_S
            if (settled_for != wanted and may_change) or (model is None and time.monotonic() > retry_at):
                settled_for = wanted
                try:
                    self._settle()
                except (OllamaFailed, OSError) as error:
                    self._report(Stage.FAILED, f"The local model could not be set up: {error}.")
                retry_at = time.monotonic() + RETRY_WITH_NO_MODEL_S
            elif self._source and not self._is_in_memory(loaded):  # The server or its runner was ended.
                with suppress(OllamaFailed, OSError):
                    self._load(self._source)
            self._publish()  # In case a full disk lost the last one.
        self._ollama.close()

    def _verdict(self) -> tuple[Rung, Result | None]:
        plan = Plan(self._machine, wishes.read(), results.read(self._machine))
        return plan.best, plan.results.get(plan.best.name)

    def _settle(self) -> None:
        wanted = choice.chosen()
        rungs = [self._verdict()[0], *catalogue.starters(self._machine)]
        installed = self._ollama.installed()
        # Offline, a model that an earlier release fetched is better than none.
        spares = [rung for rung in catalogue.suited_to(self._machine) if rung.name in installed]
        ladder = [sources.of_rung(rung) for rung in [*rungs, *reversed(spares)]]
        if wanted != choice.AUTOMATIC:
            ladder.insert(0, sources.of_choice(wanted))
        at_hand = next((source for source in ladder if source.name in installed), None)
        if at_hand and at_hand != ladder[0] and self._status.model is None:
            with suppress(OllamaFailed):  # The cat can talk while a better one is fetched.
                self._serve(at_hand)
        troubles: list[str] = []
        library_is_there = True
        for source in dict.fromkeys(ladder):
            if self._stopping.is_set():
                return
            if source.from_library and source.name not in installed and not library_is_there:
                continue
            try:
                if source.name not in installed:
                    self._install(source)
                self._serve(source)
            except (OllamaFailed, DownloadFailed, OSError) as error:
                library_is_there &= not isinstance(error, LibraryUnreachable)
                troubles.append(f"{source.title} could not be had ({str(error).rstrip('.')[:200]}).")
            else:
                reason = " ".join(troubles) or self._why(source, wanted)
                untested = (
                    "" if source.rung and source.rung.tested else " Hearthcat has not been tested with it."
                )
                self._report(Stage.READY, f"The local model is {source.title}. {reason}{untested}")
                return
        self._report(Stage.FAILED, f"No local model could be set up. {' '.join(troubles)}")

    def _why(self, source: Source, wanted: str) -> str:
        if wanted == choice.AUTOMATIC:
            result = self._verdict()[1]
            if result is None or result.first_sentence_s is None:
                return "It is small, so that the cat can talk soon."
            return "It has done best in the trial on this machine."
        unfit = source.rung and source.rung.unfit_for(self._machine)
        return f"You chose it, though on {self._machine} it {unfit}." if unfit else "You chose it."

    def _install(self, source: Source) -> None:
        def downloading(_file: str, done: int, total: int) -> None:
            progress = round(done / total, 2) if total else None
            if progress != self._status.progress:
                self._status = replace(self._status, progress=progress)
                self._publish()
                if source.from_library and progress and round(progress * 100) % 10 == 0:
                    self._say(
                        f"{source.title}: {progress:.0%}"
                    )  # The hub's downloads have a bar of their own.

        def importing() -> None:
            self._report(Stage.PREPARING, f"Preparing {source.title}. This is done once, and takes minutes.")

        if source.rung:
            self._report(Stage.PREPARING, f"Downloading {source.title} ({source.rung.download_gb} GB).")
        source.install(self._ollama, downloading, importing)

    def _serve(self, source: Source) -> None:
        if source != self._source or not self._is_in_memory(self._ollama.loaded() or []):
            self._set_slots(source.slots_on(self._machine))
            self._load(source)

    def _load(self, source: Source) -> None:
        self._status = replace(self._status, model=source.load(self._ollama, self._machine, self._runner))
        self._source = source
        self._publish()

    def _is_in_memory(self, in_ollama: list[str]) -> bool:
        model = self._status.model
        return self._runner.is_loaded() if self._runner and model and model.llama_cpp_url else bool(in_ollama)

    def _installed_once_ready(self) -> set[str] | None:
        return self._ollama.installed() if self._status.stage == Stage.READY else None

    def _hear_of_the_trial(self, news: News) -> None:
        if news != self._news:
            if news.message and news.message != self._news.message:
                self._say(news.message)
            self._news = news
            self._publish()

    def _report(self, stage: Stage, message: str) -> None:
        if message != self._status.message:
            self._say(message)
        self._status = Status(stage, message, model=self._status.model)
        self._publish()

    def _say(self, message: str) -> None:
        if not self._stopping.is_set():
            with suppress(OSError):
                print(message, file=sys.stderr)

    def _publish(self) -> None:
        with self._publishing, suppress(OSError):
            if not self._stopping.is_set():
                state.publish(replace(self._status, trial=self._news))
