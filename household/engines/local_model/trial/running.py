"""Runs the trial in a model server of its own, which is killed the moment that a child wants the machine.

The model that answers her stays loaded meanwhile, with her prompt in its cache.
"""

import shutil
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Set
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import psutil

from household.basics.cancel import Cancel
from household.basics.errors import CannotStart, Interrupted, ModelUnavailable
from household.basics.folders import cache
from household.engines.downloads import DownloadFailed
from household.engines.local_model import activity, choice, sources
from household.engines.local_model.catalogue import Rung
from household.engines.local_model.machine import Machine
from household.engines.local_model.ollama import LibraryUnreachable, Ollama, OllamaFailed
from household.engines.local_model.runner import Runner
from household.engines.local_model.state import News
from household.engines.local_model.trial import plan, results, wishes
from household.engines.local_model.trial.exam import Exam
from household.engines.local_model.trial.plan import Plan
from household.engines.local_model.trial.results import Result

QUIET_S = 180
AFTER_THE_START_S = 30
CHECK_EVERY_S = 5
WATCH_S = 0.05
BUSY_PERCENT = 30
SAMPLE_S = 1.0
TIDYING_S = 2
SPARE_MEMORY_GB = 0.5  # Importing SmolLM2 1.7B takes a little more than running it.

# Starts a model server on the same models, and gives its address and its runner. The signal kills both.
SpareServer = Callable[[Cancel], AbstractContextManager[tuple[str, Runner | None]]]


class Trial:
    def __init__(
        self,
        machine: Machine,
        spare_server: SpareServer,
        installed: Callable[[], Set[str] | None],
        tell: Callable[[News], None],
    ) -> None:
        """`installed` gives None while there is no model to talk with."""
        self._machine, self._spare_server, self._installed, self._tell = (
            machine,
            spare_server,
            installed,
            tell,
        )
        self._stopping = Cancel()
        self._thread = threading.Thread(target=self._run, name="trial", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join(TIDYING_S)

    def _run(self) -> None:
        not_before = time.monotonic() + AFTER_THE_START_S
        while not self._stopping.wait(CHECK_EVERY_S):
            with suppress(OllamaFailed, OSError, Interrupted):
                if choice.chosen() != choice.AUTOMATIC:
                    self._tell(News())
                elif (names := self._installed()) is not None:
                    self._go_on(names, early=time.monotonic() < not_before)

    def _go_on(self, installed: Set[str], *, early: bool) -> None:
        now = Plan(self._machine, wishes.read(), results.read(self._machine))
        if now.wishes.stopped:
            self._tell(News("Trying other models is stopped."))
            return
        worth = now.worth_trying(installed)
        free_gb = shutil.disk_usage(cache()).free / 1e9
        with_room = [each for each in worth if each.name in installed or plan.disk_needed_gb(each) < free_gb]
        rung = next(
            (each for each in with_room if each.name in installed or not now.needs_asking(each)), None
        )
        if rung is None:
            self._tell(_with_nothing_to_do(worth, with_room))
        elif early or activity.quiet_for_s() < QUIET_S or not _has_memory_for(rung):
            download = "" if rung.name in installed else f", a download of {rung.download_gb} GB,"
            self._tell(News(f"{rung.title}{download} will be tried when the machine is quiet.", is_due=True))
        else:
            self._try(rung, now, is_installed=rung.name in installed)

    def _try(self, rung: Rung, now: Plan, *, is_installed: bool) -> None:
        spent_gb = now.results[rung.name].downloaded_gb if rung.name in now.results else 0
        with self._until_disturbed() as cancel:
            try:
                with self._spare_server(cancel) as (url, runner), closing(Ollama(url)) as ollama:
                    if not is_installed:
                        self._install(rung, ollama, cancel)
                        spent_gb = 0 if rung.name in now.wishes.allowed else rung.download_gb
                        # Kept at once, so that an interruption cannot lose the count.
                        results.keep(
                            self._machine, {rung.name: Result(downloaded_gb=spent_gb, outdated=True)}
                        )
                    result = self._examine(rung, ollama, runner, cancel)
            except (OllamaFailed, DownloadFailed, ModelUnavailable, CannotStart, OSError) as error:
                cancel.check()  # Then it failed only because its server was killed.
                result = Result(trouble=str(error).rstrip(".")[:200])
                if isinstance(error, LibraryUnreachable):
                    self._put_off_the_library(now, result)
                if (earlier := now.results.get(rung.name)) and earlier.first_sentence_s:
                    result = replace(earlier, outdated=False, doubtful=True, at=result.at)
        results.keep(self._machine, {rung.name: replace(result, downloaded_gb=spent_gb)})

    def _install(self, rung: Rung, ollama: Ollama, cancel: Cancel) -> None:
        message = (
            f"Downloading {rung.title} ({rung.download_gb} GB) to try it. The Models page can stop this."
        )

        def downloading(_file: str, done: int, total: int) -> None:
            cancel.check()
            self._tell(News(message, is_due=True, progress=round(done / total, 2) if total else None))

        self._tell(News(message, is_due=True))
        importing = News(f"Preparing {rung.title} to try it. This takes minutes.", is_due=True)
        sources.of_rung(rung).install(ollama, downloading, lambda: self._tell(importing))

    def _examine(self, rung: Rung, ollama: Ollama, runner: Runner | None, cancel: Cancel) -> Result:
        self._tell(News(f"Trying {rung.title}.", is_due=True))
        model = sources.of_rung(rung).load(ollama, self._machine, runner)
        was_busy = _is_busy()
        with tempfile.TemporaryDirectory() as scratch:
            result = Exam(model, Path(scratch), cancel).sit()
        return replace(result, doubtful=was_busy or _is_busy())

    def _put_off_the_library(self, now: Plan, trouble: Result) -> None:
        untried = [rung for rung in now.worth_trying(set()) if rung.name not in now.results]
        results.keep(self._machine, {rung.name: trouble for rung in untried if not rung.repo})

    @contextmanager
    def _until_disturbed(self) -> Iterator[Cancel]:
        cancel, over, chosen_at = Cancel(), threading.Event(), choice.chosen_at()

        def watch() -> None:
            while not over.wait(WATCH_S):
                if (
                    activity.quiet_for_s() < QUIET_S
                    or choice.chosen_at() != chosen_at
                    or wishes.read().stopped
                ):
                    cancel.set()

        threading.Thread(target=watch, name="trial-watcher", daemon=True).start()
        try:
            with self._stopping.calling(cancel.set):
                yield cancel
        finally:
            over.set()


def _with_nothing_to_do(worth: list[Rung], with_room: list[Rung]) -> News:
    if with_room:
        rung = with_room[0]
        return News(
            f"{rung.title} may be better, but is a {rung.download_gb} GB download.", asks_for=rung.name
        )
    if worth:
        rung = min(worth, key=plan.disk_needed_gb)
        return News(f"{rung.title} may be better, but needs {plan.disk_needed_gb(rung):.0f} GB of free disk.")
    return News("No other model is expected to do better here.")


def _has_memory_for(rung: Rung) -> bool:
    return psutil.virtual_memory().available / 1e9 > rung.memory_gb + SPARE_MEMORY_GB


def _is_busy() -> bool:
    time.sleep(SAMPLE_S / 4)  # for the model's own threads to come to rest
    return psutil.cpu_percent(SAMPLE_S) > BUSY_PERCENT
