"""The local model server, and the keeper that gives it a model."""

import signal
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import cast

import psutil

from household.appliance.services import ports
from household.appliance.services.llama_cpp import LlamaCpp
from household.appliance.services.supervising import Service, Supervised
from household.basics import probes, processes
from household.basics.cancel import Cancel
from household.basics.errors import CannotStart
from household.basics.folders import home
from household.engines import local_model
from household.engines.local_model import catalogue, choice, sources, state
from household.engines.local_model.keeper import Keeper
from household.engines.local_model.machine import Machine, suits_llama_cpp, this_machine
from household.engines.local_model.ollama import Ollama, models_folder
from household.engines.local_model.runner import Runner
from household.installs import programs

LOOPBACK = "127.0.0.1"  # Ollama asks nobody for a password.
# While the model writes its second sentence, checking and voicing the first should have the cores.
NICENESS = 5
POLITELY = ("nice", f"-n{NICENESS}")
# The trial gets only spare CPU, and is the first to go if memory runs out.
MEEKLY = ("sh", "-c", 'echo 1000 2>/dev/null >/proc/self/oom_score_adj; exec nice -n19 "$@"', "sh")
SLOTS_VARIABLE = "OLLAMA_NUM_PARALLEL"
RESTART_S = 60


@contextmanager
def running(*, trial: bool = False) -> Iterator[list[Supervised]]:
    """Run it while the keeper fetches a model. Without it the rest still runs, as a call for help must."""
    port = ports.free(LOOPBACK)
    try:
        program, machine = _program_for(this_machine())
        service = _service(port, program, _first_slots(machine))
    except CannotStart as error:
        print(f"There is no local model. {error}", file=sys.stderr)
        with state.published(state.Status(state.Stage.FAILED, str(error))):
            yield []
        return
    url = f"http://{LOOPBACK}:{port}"
    spare_server = partial(_spare_server, program, machine) if trial else None
    with _runner_beside(service, program, machine, POLITELY) as runner:
        service = replace(service, answers=lambda pid: _answers(pid, port, runner))
        keeper = Keeper(url, machine, spare_server, partial(_set_slots, service, url), runner)
        with Supervised(service) as server, keeper:
            yield [server.watch()]


@contextmanager
def serving(name_or_folder: str) -> Iterator[state.LocalModel]:
    """Run it for this home and wait for a model, as tests and benchmarks do."""
    local_model.choose(name_or_folder)
    with running():
        while (status := local_model.status()).stage == state.Stage.PREPARING:
            time.sleep(0.1)
        if status.model is None:
            raise CannotStart(status.message)
        yield status.model


@contextmanager
def _spare_server(program: Path, machine: Machine, cancel: Cancel) -> Iterator[tuple[str, Runner | None]]:
    """For the trial."""
    port = ports.free(LOOPBACK)
    with closing(Ollama(url := f"http://{LOOPBACK}:{port}")) as ollama:
        service = replace(
            _service(port, program, slots=1),
            name="trial",
            title="The trial's model server",
            command=[*MEEKLY, program, "serve"],
            is_ready=lambda: ollama.loaded() is not None,
            stop_signal=signal.SIGKILL,
        )
        with (
            _runner_beside(service, program, machine, MEEKLY) as runner,
            Supervised(service) as server,
            cancel.calling(server.stop),
        ):
            server.watch_once_ready()
            yield url, runner


def _runner_beside(
    service: Service, program: Path, machine: Machine, politely: Sequence[str]
) -> AbstractContextManager[LlamaCpp | None]:
    if machine.gpu or not suits_llama_cpp():
        return nullcontext()
    return closing(LlamaCpp(service, LOOPBACK, politely, libraries=program.parents[1] / "lib"))


def _first_slots(machine: Machine) -> int:
    wanted = choice.chosen()
    return (
        catalogue.slots_for(machine)
        if wanted == choice.AUTOMATIC
        else sources.of_choice(wanted).slots_on(machine)
    )


def _set_slots(service: Service, url: str, slots: int) -> None:
    """Ollama reads the number only when it starts, so it is ended, and its supervisor starts it again."""
    environment = cast(dict[str, str], service.environment)
    if environment[SLOTS_VARIABLE] == str(slots):
        return
    environment[SLOTS_VARIABLE] = str(slots)
    for process in processes.marked(service.name):
        with suppress(psutil.Error):
            process.kill()
    deadline = time.monotonic() + RESTART_S
    with closing(Ollama(url)) as ollama:
        time.sleep(0.2)
        while ollama.loaded() is None and time.monotonic() < deadline:
            time.sleep(0.2)


def _program_for(machine: Machine) -> tuple[Path, Machine]:
    if machine.gpu:
        try:
            return programs.installed(programs.OLLAMA_CUDA) / "ollama", machine
        except CannotStart as error:
            print(f"The model will run without the graphics card. {error}", file=sys.stderr)
    return programs.installed(programs.OLLAMA) / "ollama", replace(machine, gpu=False)


def _service(port: int, program: Path, slots: int) -> Service:
    folder = home() / "ollama"
    folder.mkdir(mode=0o700, exist_ok=True)
    return Service(
        name="ollama",
        title="The model server",
        command=[*POLITELY, program, "serve"],
        environment={
            "HOME": str(folder),
            "OLLAMA_HOST": f"{LOOPBACK}:{port}",
            "OLLAMA_ORIGINS": "",
            "OLLAMA_MODELS": str(models_folder()),
            "OLLAMA_NOPRUNE": "1",  # Another home's server may be importing into the same folder.
            "OLLAMA_NO_CLOUD": "1",
            "OLLAMA_DEBUG": "0",  # It would log prompts.
            "OLLAMA_DEBUG_LOG_REQUESTS": "0",
            "OLLAMA_KEEP_ALIVE": "-1",
            "OLLAMA_MAX_LOADED_MODELS": "1",
            SLOTS_VARIABLE: str(slots),
            "OLLAMA_NEW_ENGINE": "1",  # The older one aborts when it copies a slot.
            "OLLAMA_MULTIUSER_CACHE": "1",  # Without it, every prompt goes to the first slot.
            "OLLAMA_CONTEXT_LENGTH": str(catalogue.CONTEXT_TOKENS),
        },
        process_options={"cwd": folder},
        stop_within_s=1,
        hung_after_s=25,
    )


def _answers(pid: int, port: int, runner: LlamaCpp | None) -> bool:
    """The server goes on answering when the runner that holds its model has hung, so both are asked."""
    if runner and runner.has_hung():
        return False
    ports_to_ask = [port]
    with suppress(psutil.Error, OSError):
        for child in psutil.Process(pid).children():
            command = child.cmdline()
            if "runner" in command and "--port" in command:
                ports_to_ask.append(int(command[command.index("--port") + 1]))
    return all(probes.http_answers(LOOPBACK, each) for each in ports_to_ask)
