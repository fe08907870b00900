"""The cores and memory that this process may really use, which in a container is less than it sees."""

import math
import os
import platform
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

CGROUPS = Path("/sys/fs/cgroup")
# Linux lists them only on a processor that has efficiency cores too.
PERFORMANCE_CPUS = Path("/sys/devices/cpu_core/cpus")
CPUS = Path("/sys/devices/system/cpu")
NVIDIA_DEVICE = Path("/dev/nvidiactl")
PROCESSOR = Path("/proc/cpuinfo")
LLAMA_CPP_NEEDS = {"lm", "avx2", "bmi2", "f16c", "fma"}
_NO = {"0", "no", "off", "false"}


@dataclass(frozen=True)
class Machine:
    cores: int
    memory_gb: float
    gpu: bool = False  # one that the model server can use
    processor: str = field(default="", compare=False)

    def __str__(self) -> str:
        return f"{self.cores} core{'s' if self.cores > 1 else ''} and {self.memory_gb:.0f} GB of memory"


def this_machine() -> Machine:
    # Physical cores: a second thread on one core slows a model down.
    cores = [psutil.cpu_count(logical=False) or os.cpu_count() or 1, *_performance_cores()]
    if hasattr(os, "sched_getaffinity"):
        cores.append(len(os.sched_getaffinity(0)))
    memory = [psutil.virtual_memory().total]
    for group in _control_groups():
        quota = _numbers(group / "cpu.max", group / "cpu/cpu.cfs_quota_us", group / "cpu/cpu.cfs_period_us")
        if len(quota) == 2:
            cores.append(max(1, math.floor(quota[0] / quota[1])))
        memory += _numbers(group / "memory.max", group / "memory/memory.limit_in_bytes")
    processor = _about_the_processor("model name") or platform.machine()
    return Machine(min(cores), min(memory) / 1e9, has_nvidia_gpu(), processor)


def has_nvidia_gpu() -> bool:
    declined = os.environ.get("HEARTHCAT_GPU", "").strip().lower() in _NO
    return not declined and os.access(NVIDIA_DEVICE, os.R_OK | os.W_OK)


def suits_llama_cpp() -> bool:
    """Its ready-made build is for x86 with AVX2. On other processors it would stop, or be the slower."""
    declined = os.environ.get("HEARTHCAT_LLAMA_CPP", "").strip().lower() in _NO
    return not declined and set(_about_the_processor("flags").split()) >= LLAMA_CPP_NEEDS


def model_threads(machine: Machine) -> int:
    """A model's threads wait for each other by spinning, so a machine that is busy does better with fewer."""
    asked = os.environ.get("HEARTHCAT_MODEL_THREADS", "").strip()
    return min(machine.cores, max(1, int(asked))) if asked.isdecimal() else machine.cores


def _performance_cores() -> list[int]:
    """A model's threads wait for each other, so one on an efficiency core holds them all back."""
    with suppress(OSError, ValueError, subprocess.CalledProcessError):
        if sys.platform == "darwin":
            return [int(subprocess.check_output(["/usr/sbin/sysctl", "-n", "hw.perflevel0.physicalcpu"]))]
        spans = (span.split("-") for span in PERFORMANCE_CPUS.read_text().strip().split(","))
        threads = (number for span in spans for number in range(int(span[0]), int(span[-1]) + 1))
        return [len({(CPUS / f"cpu{number}/topology/core_cpus_list").read_text() for number in threads})]
    return []


def _about_the_processor(heading: str) -> str:
    with suppress(OSError), PROCESSOR.open() as lines:
        return next((line for line in lines if line.startswith(heading)), "").strip()
    return ""


def _control_groups() -> Iterator[Path]:
    yield CGROUPS
    with suppress(OSError):
        own = Path(Path("/proc/self/cgroup").read_text().rpartition("0::/")[2].strip())
        yield from (CGROUPS / each for each in (own, *own.parents))


def _numbers(*files: Path) -> list[int]:
    """No limit is written as "max" or -1, and so gives no number."""
    words = []
    for file in files:
        with suppress(OSError):
            words += file.read_text().split()
    return [int(word) for word in words if word.isdecimal()]
