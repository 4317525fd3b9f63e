"""Times commands against a peer in the same run, since only the ratio carries between machines."""
import errno
import functools
import json
import os
import random
import shutil
import statistics
import subprocess
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

INPUTS = Path(__file__).parent / "inputs"
LARGE_MODULE = Path("/usr/lib/clc/amdgcn--amdhsa.bc")
WARM_UP_ROUNDS = 3
PHASES = ("load", "read", "verify_input", "rewrite", "verify_output", "write")
ENVIRONMENT = dict(os.environb)

Command = Sequence[str | Path]


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def large_module() -> Path:
    if not LARGE_MODULE.exists():
        raise FileNotFoundError(f"{LARGE_MODULE} is missing: install libclc-14")
    return LARGE_MODULE


@functools.cache
def locate(program: str) -> str:
    path = shutil.which(program)
    if path is None:
        raise FileNotFoundError(errno.ENOENT, "not on PATH", program)
    return os.path.abspath(path)


def seconds(command: Command) -> float:
    """Spawns directly, because the overhead of subprocess shows in a run of milliseconds."""
    words = [os.fsencode(word) for word in command]
    program = locate(str(command[0]))
    with open(os.devnull, "wb") as nowhere:
        actions = [(os.POSIX_SPAWN_DUP2, nowhere.fileno(), 1)]
        start = time.perf_counter()
        _, status = os.waitpid(os.posix_spawn(program, words, ENVIRONMENT, file_actions=actions), 0)
        elapsed = time.perf_counter() - start
    if status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    return elapsed


def standard_error(command: Command) -> str:
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return done.stderr.decode(errors="replace")


def peak_megabytes(command: Command) -> float:
    """Asks GNU time, because a child of ours would start with Python's own peak as its record.

    For a command with workers, this is the peak of the largest process.
    """
    return int(standard_error(["time", "-f", "%M", *command]).split()[-1]) / 1024


def phases(command: Command, rounds: int = 1) -> dict[str, float]:
    """The median seconds of each phase of an `llrw run`, summed over its inputs."""
    runs: list[dict[str, float]] = []
    for _ in range(rounds):
        lines = standard_error([*command, "--phases", "--json"]).splitlines()
        records = [json.loads(line) for line in lines if line.startswith("{")]
        reports = [record for record in records if record.get("kind") == "phases"]
        if not reports:
            raise OSError("llrw reported no phases")
        runs.append({phase: sum(report[phase] for report in reports) for phase in PHASES})
        runs[-1]["load"] = reports[0]["load"]  # done once, though reported for each input
    return {phase: statistics.median(run[phase] for run in runs) for phase in PHASES}


def report_phases(label: str, times: Mapping[str, float]) -> None:
    parts = (f"{phase.replace('_', ' ')} {times[phase] * 1000:.2f}" for phase in PHASES)
    print(f"  Phases of {label}, in ms: {', '.join(parts)}.")


def measure_in_turns(
    groups: Mapping[str, Sequence[Command]], rounds: int, warm_up: int = WARM_UP_ROUNDS
) -> dict[str, Cost]:
    """The median time of each group of commands, and the peak memory of the group's first.

    The groups take turns, so that a busy spell of the machine slows them all alike. Their order
    changes from round to round, since a short command is a tenth slower straight after opt.
    """
    peaks = {label: peak_megabytes(group[0]) for label, group in groups.items()}
    samples: dict[str, list[float]] = {label: [] for label in groups}
    order = random.Random(1)
    for _ in range(warm_up + rounds):
        for label in order.sample(list(groups), len(groups)):
            samples[label].append(sum(map(seconds, groups[label])))
    return {
        label: Cost(statistics.median(each[warm_up:]), peaks[label])
        for label, each in samples.items()
    }


def report_costs(costs: Mapping[str, Cost], rounds: int) -> dict[str, float]:
    """Prints a table, and returns how many times as fast as the first row each one is."""
    peer = next(iter(costs.values()))
    speeds = {label: peer.seconds / cost.seconds for label, cost in costs.items()}
    corner = f"median of {rounds} runs"
    width = max(len(label) for label in [corner, *costs])
    print(f"  {corner:<{width}}  {'time':>11}  {'peak memory':>11}  {'speed':>7}")
    for label, cost in costs.items():
        print(
            f"  {label:<{width}}  {cost.seconds * 1000:8.1f} ms"
            f"  {cost.megabytes:8.1f} MB  {speeds[label]:6.2f}x"
        )
    return speeds


def compare(commands: Mapping[str, Command], rounds: int) -> dict[str, float]:
    """Prints a table, and returns how many times as fast as the first command each one is."""
    groups = {label: [command] for label, command in commands.items()}
    return report_costs(measure_in_turns(groups, rounds), rounds)


def report_target(label: str, speed: float, target: float) -> None:
    verdict = "met" if speed >= target else "MISSED"
    print(f"  Target for {label}: {speed:.2f}x against at least {target:g}x, {verdict}.")


def report_limit(label: str, ratio: float, limit: float) -> None:
    verdict = "met" if ratio <= limit else "MISSED"
    print(f"  Target for {label}: {ratio:.2f}x against at most {limit:g}x, {verdict}.")
