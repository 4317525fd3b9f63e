"""From an edit to its diagnostics in the language server, against a run of llrw check."""
import statistics
import sys
import time
from pathlib import Path

from timing import seconds

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "tests/lsp"))
from client import Client  # noqa: E402

ROUNDS = 100
TARGET_MILLISECONDS = 50


def measure(client: Client, path: Path) -> None:
    text = path.read_text(encoding="utf-8")
    delays, checks = [], []
    for count in range(ROUNDS):
        is_broken = count % 2 == 1
        start = time.perf_counter()
        shown = client.check(str(path), text + ("rule" if is_broken else f"; {count}"))
        delays.append(1000 * (time.perf_counter() - start))
        if bool(shown) != is_broken:
            raise OSError(f"wrong diagnostics for {path}: {shown}")
        checks.append(1000 * seconds(["llrw", "check", path]))
    client.close(str(path))
    delay, check = statistics.median(delays), statistics.median(checks)
    verdict = "met" if max(delays) <= TARGET_MILLISECONDS else "MISSED"
    print(f"  {path.relative_to(ROOT)}, {len(text)} bytes: median {delay:.1f} ms, {delay / check:.2f} of llrw check's "
          f"{check:.1f} ms; the slowest of {ROUNDS}, {max(delays):.1f} ms against at most {TARGET_MILLISECONDS}, {verdict}.")


def run() -> None:
    """The largest file, the largest that has rules, the one that imports most, and the one with most Lua."""
    by_size = sorted((ROOT / "rules").rglob("*.llrw"), key=lambda path: -path.stat().st_size)
    with_rules = next(path for path in by_size if not path.name.endswith(".test.llrw"))
    client = Client().start()
    for path in by_size[0], with_rules, ROOT / "rules/std/peephole.llrw", ROOT / "rules/igc/all.llrw":
        measure(client, path)
    client.stop()
