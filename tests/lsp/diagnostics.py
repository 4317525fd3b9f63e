"""Errors as one types, and their quick fixes."""
import json
import os
import subprocess
from pathlib import Path

from client import Client, edited, text_at, uri_of

client = Client().start()

# Places count UTF-16 units, whatever ends the lines. The file was never saved.
for ending in "\n", "\r\n", "\r":
    text = f'; é😀{ending}rule a {{ %r = call @"é😀"(%x) => %r = mull %x, 2 }}{ending}'
    [error] = client.check("né w.llrw", text)
    assert error["severity"] == 1 and "'mull'" in error["message"], error
    assert error["range"] == {"start": {"line": 1, "character": 38}, "end": {"line": 1, "character": 42}}, error
assert client.check("né w.llrw", text.replace("mull", "mul")) == []

# A change may also give just a range.
client.notify("textDocument/didChange", {"textDocument": {"uri": uri_of("né w.llrw"), "version": 99},
                                         "contentChanges": [{"range": error["range"], "text": "addd "}]})
client.wait_until(lambda: client.shown("né w.llrw"))
assert "'addd'" in client.shown("né w.llrw")[0]["message"]
client.close("né w.llrw")
client.wait_until(lambda: not client.shown("né w.llrw"))

# It says what `llrw check` says, of every file that tests the front end.
cases = sorted((Path(os.environ["SOURCE_DIR"]) / "tests/front_end").glob("*/*.llrw"))
said = subprocess.run(["llrw", "check", "--json", *cases], capture_output=True, text=True, check=False).stderr
reports = [json.loads(line) for line in said.splitlines()]
assert len(cases) > 100 and len(reports) > 100
for case in cases:
    expected = {(report["line"] or 1, report["message"]) for report in reports
                if report["file"] == str(case) and report["severity"] != "note"}
    shown = client.check(str(case), case.read_text(encoding="utf-8"))
    own = {(each["range"]["start"]["line"] + 1, each["message"].split("\nhint: ")[0]) for each in shown}
    foreign = [each for each in shown if each.get("relatedInformation")]
    assert expected <= own and len(own - expected) <= len(foreign), (case, expected, own)
    client.close(str(case))

# An import reads as the editor has it, and its errors show at the import too.
Path("shared.llrw").write_text("pattern neg(%x) = subb 0, %x\n")
user = 'import "shared"\nrule a { %r = add %x, neg(%x) => %r = 0 }\n'
shown = client.check("user.llrw", user)
assert text_at(user, shown[0]["range"]) == '"shared"' and shown[0]["message"].startswith("shared.llrw:1: ")
client.wait_until(lambda: client.shown("shared.llrw"))
assert client.check("shared.llrw", "pattern neg(%x) = sub 0, %x\n") == []
client.wait_until(lambda: not client.shown("user.llrw"))
client.type("shared.llrw", "pattern negative(%x) = sub 0, %x\n")
client.wait_until(lambda: client.shown("user.llrw"))
assert text_at(user, client.shown("user.llrw")[0]["range"]) == "neg(%x)"

# So does a script's, until it is mended on the disk.
Path("policy.lua").write_text("local policy = {}\nreturn policy policy\n")
scripted = '; uses\nimport lua "policy" as policy\nrule a { %c = call where policy.allows() => attach %c, !a !{} }\n'
[error] = client.check("scripted.llrw", scripted)
assert error["range"]["start"]["line"] == 1 and error["message"].startswith("policy.lua:2: "), error
Path("policy.lua").write_text("return { allows = function() return true end }\n")
client.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": uri_of("policy.lua"), "type": 2}]})
client.wait_until(lambda: not client.shown("scripted.llrw") and not client.shown("policy.lua"))

# Each typo's fix gives back the right text.
RIGHT = """import "std/peephole/patterns"
import lua "policy" as policy
option limit = 4
rule first { %r = call @"é😀"(%value, $c) where is_pow2($c) && policy.allows() => %r = mul %value, $c }
rule second { %r = add nsw %x, $c where $c slt option.limit => %r = call @llvm.ctpop(%x) }
rule third { call @f(%args...) => call @g(%args...) }
steps { once first, second, third }
"""
assert client.check("typos.llrw", RIGHT) == []
for right, wrong in [("mul ", "mull "), ("is_pow2", "is_pow"), ("mul %value", "mul %valeu"), ("nsw", "nws"),
                     ("peephole/", "peephol/"), ("policy.allows", "polcy.allows"), ("policy.allows", "policy.alows"),
                     ("option.limit", "option.limt"), ("ctpop", "ctpopp"), ("once first", "once frist"),
                     ("@g(%args", "@g(%arg")]:
    text = RIGHT.replace(right, wrong)
    shown = client.check("typos.llrw", text)
    fixes = client.ask("codeAction", "typos.llrw", range=shown[0]["range"], context={"diagnostics": shown})
    assert len(fixes) == 1 and fixes[0]["diagnostics"] == shown[:1], (wrong, shown, fixes)
    assert edited(text, fixes[0]["edit"]["changes"][uri_of("typos.llrw")]) == RIGHT, (wrong, fixes)
assert client.ask("codeAction", "typos.llrw", range=shown[0]["range"], context={"only": ["refactor"]}) == []
client.stop()
