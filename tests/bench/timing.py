"""Times commands against a peer in the same run, since only the ratio carries between machines."""
import statistics
import subprocess
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

INPUTS = Path(__file__).parent / "inputs"
WARM_UP_ROUNDS = 3

Command = Sequence[str | Path]


def seconds(command: Command) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def peak_megabytes(command: Command) -> float:
    """Asks GNU time, because a child of ours would start with Python's own peak as its record."""
    measured: Command = ["time", "-f", "%M", *command]
    done = subprocess.run(measured, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return int(done.stderr.split()[-1]) / 1024


def compare(commands: Mapping[str, Command], rounds: int) -> dict[str, float]:
    """Prints a table, and returns how many times as fast as the first command each one is.

    The commands take turns, so that a busy spell of the machine slows them all alike.
    """
    samples: dict[str, list[float]] = {label: [] for label in commands}
    for _ in range(WARM_UP_ROUNDS + rounds):
        for label, command in commands.items():
            samples[label].append(seconds(command))
    medians = {label: statistics.median(each[WARM_UP_ROUNDS:]) for label, each in samples.items()}
    peer = next(iter(medians.values()))
    speeds = {label: peer / median for label, median in medians.items()}

    corner = f"median of {rounds} runs"
    width = max(len(label) for label in [corner, *commands])
    print(f"  {corner:<{width}}  {'time':>11}  {'peak memory':>11}  {'speed':>6}")
    for label, command in commands.items():
        print(
            f"  {label:<{width}}  {medians[label] * 1000:8.1f} ms"
            f"  {peak_megabytes(command):8.1f} MB  {speeds[label]:5.1f}x"
        )
    return speeds


def report_target(label: str, speed: float, target: float) -> None:
    verdict = "met" if speed >= target else "MISSED"
    print(f"  Target for {label}: {target:g}x, {verdict}.")
