"""Starts and stops llama.cpp's server. It counts as part of an Ollama service, and is ended with it."""

import json
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import httpx

from household.appliance.services import application, ports
from household.appliance.services.supervising import Service
from household.basics import probes, processes
from household.engines.local_model.runner import Loading

LOADING_S = 300
ASK_EVERY_S = 0.05


class LlamaCpp:
    def __init__(self, service: Service, host: str, politely: Sequence[str], libraries: Path) -> None:
        """`politely` goes before the command, to lower its priority.

        `libraries` holds libgomp, which llama.cpp needs and a bare system lacks.
        """
        self._log, self._politely = service.log, politely
        ours = application.ENVIRONMENT | {"LD_LIBRARY_PATH": str(libraries)}
        self._environment = processes.environment(service.name) | ours
        self._address = host, ports.free(host)
        self.url = f"http://{host}:{self._address[1]}"
        self._changing = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._loaded = self._closed = False

    def load(self, loading: Loading) -> bool:
        self.unload()
        with self._changing:
            if self._closed:
                return False
            self._process = process = self._start(loading)
        deadline = time.monotonic() + LOADING_S
        with httpx.Client(base_url=self.url, trust_env=False, verify=False) as client:
            while not self._loaded and process.poll() is None and time.monotonic() < deadline:
                time.sleep(ASK_EVERY_S)
                with suppress(httpx.HTTPError):
                    self._loaded = client.get("/health").is_success
        if not self._loaded:
            self.unload()
        return self._loaded

    def unload(self) -> None:
        with self._changing:
            self._loaded = False
            if self._process:
                self._process.kill()
                self._process.wait()

    def is_loaded(self) -> bool:
        return self._loaded and self._process is not None and self._process.poll() is None

    def has_hung(self) -> bool:
        return self.is_loaded() and not probes.http_answers(*self._address, "/health")

    def close(self) -> None:
        self._closed = True
        self.unload()

    def _start(self, loading: Loading) -> subprocess.Popen[bytes]:
        program = [sys.executable, "-P", "-m", f"{__package__}.llama_cpp_server"]
        with self._log.open("ab") as log:
            return subprocess.Popen(
                [*self._politely, *program, json.dumps(asdict(loading)), *map(str, self._address)],
                env=self._environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                process_group=0,
            )
