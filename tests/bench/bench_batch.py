"""The piglit dumps through igc/all in one call, against opt reading and printing each.

LLRW_CORPUS names a directory that igc-corpus has filled. Without it, the first run makes one.
"""
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from timing import Command, measure_in_turns, phases, report_costs, report_phases, report_target

ROOT = Path(__file__).resolve().parents[2]
ROUNDS = 3
DARKTABLE_PREFIX = "kernels-"


def corpus() -> Path:
    if given := os.environ.get("LLRW_CORPUS"):
        return Path(given)
    made = ROOT / "build/bench/corpus"
    if not made.exists():
        print(f"  Making {made}, which takes a few minutes.", flush=True)
        unfinished = made.with_suffix(".partial")
        subprocess.run([ROOT / "tests/tools/igc-corpus", unfinished], check=True)
        unfinished.rename(made)
    return made


def copy_piglit_dumps(source: Path, directory: Path) -> list[Path]:
    """Largest first. Each gets its pass's name, since two passes dump under the same one."""
    dumps = [
        Path(shutil.copyfile(dump, directory / f"{dump.parent.name}-{dump.name}"))
        for dump in sorted(source.glob("*/*.before.ll"))
        if not dump.name.startswith(DARKTABLE_PREFIX)
    ]
    if not dumps:
        raise FileNotFoundError(f"no piglit dumps in {source}")
    return sorted(dumps, key=lambda dump: -dump.stat().st_size)


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        dumps = copy_piglit_dumps(corpus(), Path(scratch))
        out = Path(scratch, "out")
        out.mkdir()
        print(f"  {len(dumps)} dumps, {sum(dump.stat().st_size for dump in dumps) / 2**20:.1f} MB")
        llrw: Command = [
            "llrw", "run", "-r", "igc/all", "--platform", "dg2", "--out-dir", out, *sorted(dumps)
        ]
        groups: dict[str, list[Command]] = {
            "opt-14 -S on each": [["opt-14", "-S", dump, "-o", out / dump.name] for dump in dumps],
            "llrw -j 1": [[*llrw, "-j", "1"]],
            "llrw -j 2": [[*llrw, "-j", "2"]],
        }
        speeds = report_costs(measure_in_turns(groups, ROUNDS, warm_up=0), ROUNDS)
        print("  Peak memory is that of one process: for opt, on the largest dump.")
        report_phases("-j 1", phases([*llrw, "-j", "1"]))
    report_target("-j 1", speeds["llrw -j 1"], 10)
    report_target("-j 2 over -j 1", speeds["llrw -j 2"] / speeds["llrw -j 1"], 1.7)
