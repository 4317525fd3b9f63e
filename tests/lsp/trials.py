"""Tests and proofs after a save."""
import os
import shutil
import time
from pathlib import Path

from client import Client, text_at

RULES = """; é😀
rule zero { %r = add %x, 0 => %r = %x }
rule wrong { %r = sub %x, 1 => %r = %x }
test adds { define i8 @f(i8 %x) { %r = add i8 %x, 0  ret i8 %r } => define i8 @f(i8 %x) { ret i8 %x } }
test unreadable { define i8 @f() { ret i9 0 } => unchanged }
"""
SIBLING = "test keeps { define i8 @f(i8 %x) { %r = sub i8 %x, 1  ret i8 %r } => unchanged }\n"
Path("a.test.llrw").write_text(SIBLING)


def marked(client: Client, words: str) -> list[str]:
    return [text_at(RULES, each["range"]) for each in client.shown("a.llrw") if words in each["message"]]


def hover_once_proved(client: Client, place: str) -> str:
    while "are running" in (text := client.ask("hover", "a.llrw", place)["contents"]["value"]):
        time.sleep(0.02)
    return str(text)


client = Client().start()
assert client.check("a.llrw", RULES) == []
client.save("a.llrw")
client.wait_until(lambda: marked(client, "refuted"))
assert marked(client, "the match gives") == marked(client, "the test 'keeps' fails") == ["wrong"]
assert marked(client, "ends in an error") == ["unreadable"] and marked(client, "doesn't match function result") == ["i9"]
[failure] = client.shown("a.test.llrw")
assert text_at(SIBLING, failure["range"]) == "keeps" and "\n-  %" in failure["message"], failure
zero = hover_once_proved(client, "rule ze¦ro")
assert "zero: proved at" in zero and "and pass: `adds`" in zero, zero
assert "**fail**: `keeps`" in hover_once_proved(client, "su¦b %x, 1")
assert hover_once_proved(client, "test ad¦ds") == "It passes."

# None of that is known of an edited text.
assert client.check("a.llrw", "\n" + RULES) == []
client.wait_until(lambda: not client.shown("a.test.llrw"))
assert "Save the file" in hover_once_proved(client, "rule ze¦ro")

# Saving the tests beside a file marks its rules too.
client.check("a.llrw", RULES)
client.check("a.test.llrw", SIBLING)
client.save("a.test.llrw")
client.wait_until(lambda: marked(client, "the test 'keeps' fails") == ["wrong"])
client.stop()

# Without z3 the tests still run, and it is said once.
client = Client(str(shutil.which("llrw")), "lsp", environment={**os.environ, "PATH": str(Path.cwd())}).start()
client.check("a.llrw", RULES)
for _ in range(2):
    client.save("a.llrw")
    assert "z3" in hover_once_proved(client, "rule ze¦ro")
    assert marked(client, "the test 'keeps' fails") == ["wrong"] and not marked(client, "refuted")
client.stop()
assert ["z3" in each["params"]["message"] for each in client.heard if each.get("method") == "window/showMessage"] == [True]
