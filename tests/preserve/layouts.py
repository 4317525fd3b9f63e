"""Lays out a module's text as people might, without changing what LLVM reads."""
import random
import re

TOKEN = re.compile(r'[@%$!c]?"[^"]*":?|;[^\r\n]*|[-\w$.@%!#^\\+]+:?|\.\.\.|\S')
REMARKS = ["}", "{ @f", 'a " quote', "define void @g() {", "CHECK: %3 = add !7 #0", "é"]


def note(rng: random.Random) -> str:
    return f"; note{rng.getrandbits(40)} {rng.choice(REMARKS)}"


def with_comments(text: str, rng: random.Random) -> str:
    lines = []
    for line in text.split("\n"):
        if rng.random() < 0.2:
            lines.append(rng.choice(["", "  ", "\t"]) + note(rng))
        has_comment = any(token.startswith(";") for token in TOKEN.findall(line))
        lines.append(line + " " + note(rng) if not has_comment and rng.random() < 0.4 else line)
    return "\n".join(lines)


def with_odd_spacing(text: str, rng: random.Random) -> str:
    gaps = [" "] * 12 + ["  ", "\t", "\n", "\n      "]
    words = [token for token in TOKEN.findall(text) if not token.startswith(";")]
    return "".join(word + (f" {note(rng)}\n" if rng.random() < 0.01 else rng.choice(gaps)) for word in words)


def on_few_lines(text: str, rng: random.Random) -> str:
    words = [token for token in TOKEN.findall(text) if not token.startswith(";")]
    return "".join(word + ("\n" if rng.random() < 0.005 else " ") for word in words).rstrip()


def with_odd_numbers(text: str, rng: random.Random) -> str:
    """Metadata and attribute groups need not be numbered in order."""
    step = rng.choice([3, 7])
    return TOKEN.sub(lambda t: f"{t[0][0]}{(int(t[0][1:]) ^ 1) * step}" if re.fullmatch(r"[!#]\d+", t[0]) else t[0], text)


def scramble(text: str, rng: random.Random) -> bytes:
    if rng.random() < 0.5:
        text = with_odd_numbers(text, rng)
    layout = rng.choice([None, with_comments, with_comments, with_odd_spacing, on_few_lines])
    text = layout(text, rng) if layout else text
    if rng.random() < 0.3:
        text = text.replace("\n", "\r\n")
    return text.encode("utf-8-sig" if rng.random() < 0.1 else "utf-8")
