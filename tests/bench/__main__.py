"""Runs the benchmarks named, or all. NAME is the module bench_NAME.py, which defines run()."""
import importlib
import subprocess
import sys
from pathlib import Path


def main(names: list[str]) -> int:
    modules = Path(__file__).parent.glob("bench_*.py")
    known = sorted(module.stem.removeprefix("bench_") for module in modules)
    for name in names:
        if name not in known:
            print(f"bench: no benchmark '{name}'; there are: {', '.join(known)}", file=sys.stderr)
            return 2
    for name in names or known:
        module = importlib.import_module(f"bench_{name}")
        print(f"{name}: {(module.__doc__ or '').splitlines()[0]}")
        try:
            module.run()
        except (OSError, subprocess.CalledProcessError) as error:
            print(f"bench: {name}: {error}", file=sys.stderr)
            return 2
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
