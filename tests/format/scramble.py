"""scramble.py SEED ROUNDS: formats every rule file of the project, with its spacing scrambled.

Each must come back as the file itself is laid out, with only white space changed, and with the
same diagnostics, test results and rewrites.
"""
import json
import os
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

SOURCE = Path(os.environ["SOURCE_DIR"])
# Comments, strings, and the few places where the language fixes the spacing.
FIXED = r';[^\n]*|"[^"\n]*"|\bcc \d|\binrange i|\bsplat \(|\bcomdat |\w+\([^()\n]*\)(?<!%\))'
WORDS_AND_GAPS = re.compile(rf"({FIXED})|([ \t]*\n[ \t]*)|([ \t]*,[ \t]*)|([ \t]+)")
MODULE = SOURCE / "tests/fuzz/modules/arithmetic.ll"


def blanks(chance: random.Random, least: int) -> str:
    return "".join(chance.choices("   \t", k=chance.randint(least, 4)))


def scramble(text: str, chance: random.Random) -> str:
    def respace(match: re.Match[str]) -> str:
        if match[2]:
            return blanks(chance, 0) + "\n" + blanks(chance, 0)
        if match[3]:
            return blanks(chance, 0) + "," + blanks(chance, 0)
        return match[1] or blanks(chance, 1)

    text = re.sub(r"\n\n", lambda _: "\n" * chance.randint(2, 4), text)
    return "\n" * chance.randint(0, 2) + WORDS_AND_GAPS.sub(respace, text).rstrip() + "\n" * chance.randint(0, 2)


def break_blocks(text: str, chance: random.Random) -> str:
    """Spreads some one-line rules over several lines, which changes their layout."""
    def spread(match: re.Match[str]) -> str:
        return "".join(part + chance.choice(["", "\n", " ; note\n"]) for part in match.groups())

    return re.sub(r'(?m)^(\s*rule \w+\s*)(\{)([^"\n;]*)(=>)([^"\n;]*)(\})$', spread, text)


def llrw(*arguments: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["llrw", *map(str, arguments)], capture_output=True, text=True, check=False)


def meaning(files: list[Path]) -> list[object]:
    reports: list[object] = []
    for done in (llrw("check", "--json", *files), llrw("test", "--json", *files)):
        for line in (done.stdout + done.stderr).splitlines():
            report = json.loads(line)
            reports.append(re.sub(r"\s", "", json.dumps({**report, "line": 0, "column": 0})))
    return [*reports, llrw("run", "-r", "rules/std/peephole.llrw", MODULE).stdout]


def visible(text: str) -> str:
    return re.sub(r"\s", "", text)


def format_all(texts: dict[Path, str]) -> dict[Path, str]:
    for path, text in texts.items():
        path.write_text(text, encoding="utf-8")
    done = llrw("fmt", *texts)
    assert done.returncode == 0, done.stderr
    again = llrw("fmt", "--check", *texts)
    assert again.returncode == 0, f"not idempotent:\n{again.stdout}"
    formatted = {path: path.read_text(encoding="utf-8") for path in texts}
    for path, text in texts.items():
        assert visible(formatted[path]) == visible(text), f"more than white space changed in {path}"
        strings = [re.findall(r';.*\S|"[^"\n]*"', each) for each in (text, formatted[path])]
        assert strings[0] == strings[1], f"a string or comment changed in {path}"
    return formatted


def main() -> None:
    chance = random.Random(int(sys.argv[1]))
    for folder in "rules", "tests":
        shutil.copytree(SOURCE / folder, folder)
    every = sorted(Path().rglob("*.llrw"))
    broken = set(re.findall(r"(?m)^(\S+):\d+:\d+: error", llrw("fmt", "--check", *every).stderr))
    assert all(name.startswith("tests/front_end/") for name in broken), broken
    files = [path for path in every if str(path) not in broken]
    originals = {path: path.read_text(encoding="utf-8") for path in files}
    expected = meaning(files)
    assert len(files) > 200 and sum('"passed"' in str(report) for report in expected) > 300
    laid_out = format_all(originals)
    for _ in range(int(sys.argv[2])):
        scrambled = {path: scramble(text, chance) for path, text in originals.items()}
        for path, text in format_all(scrambled).items():
            assert text == laid_out[path], f"{path} has a second layout"
        format_all({path: scramble(break_blocks(text, chance), chance) for path, text in originals.items()})
        changed = [pair for pair in zip(expected, meaning(files), strict=True) if pair[0] != pair[1]]
        assert not changed, changed[0]
    print(f"{len(files)} files")


main()
