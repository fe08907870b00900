"""`test`: sets up all that the tests need, then runs pytest with any further arguments."""

import importlib.util
import os
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from household.appliance.services import application, ollama, stores
from household.basics.errors import CannotStart
from household.engines import local_model
from household.installs import programs
from household.workshop import chromium

HELP = "Set up what the tests need and run them. --quick leaves out the slow ones; the rest go to pytest."
CHECKOUT = Path(__file__).parents[3]
PROCESSES = 3  # Each may load the models, which takes about 3 GB.
# Whatever a real home was given must not reach the tests.
REAL_HOME_VARIABLES = ("HEARTHCAT_HOME", "HEARTHCAT_LOCAL_MODEL", "DATABASE_URL", "REDIS_URL")


def main(arguments: Sequence[str]) -> None:
    if not (CHECKOUT / "manage.py").exists() or importlib.util.find_spec("pytest") is None:
        raise CannotStart("The tests come with the source: run `python3 manage.py test` in a checkout.")
    environment = {name: value for name, value in os.environ.items() if name not in REAL_HOME_VARIABLES}
    if {"-h", "--help"}.isdisjoint(arguments):
        if "--quick" not in arguments:
            environment[chromium.VARIABLE] = chromium.installed()
            _fetch_programs_and_models()
    else:
        print(f"{HELP}\n")
    del environment["DJANGO_SETTINGS_MODULE"]  # The tests name it once their scratch home exists.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # The tests start Python many times.
    os.chdir(CHECKOUT)
    os.execve(
        sys.executable, [sys.executable, "-m", "pytest", *_in_parallel(arguments), *arguments], environment
    )


def _in_parallel(arguments: Sequence[str]) -> list[str]:
    """Each process has a home and a database of its own, and takes whole files."""
    wants_one_process = any(each in ("-s", "--pdb") or ".py" in each for each in arguments)
    in_parallel = ["--numprocesses", str(PROCESSES), "--dist", "loadfile", "--no-loadscope-reorder"]
    return [] if wants_one_process else in_parallel


def _fetch_programs_and_models() -> None:
    """Ahead of the tests, which would hide the progress and report a failed download many times over."""
    for name in REAL_HOME_VARIABLES:
        os.environ.pop(name, None)
    with tempfile.TemporaryDirectory(prefix="hearthcat-") as scratch:
        os.environ["HEARTHCAT_HOME"] = scratch
        programs.installed(programs.NTFY)
        with stores.running():
            application.prepare()
            with ollama.serving(local_model.CATALOGUE[-1].name):
                print("Everything that the tests need is here.", file=sys.stderr)
