"""Completion, hover, definitions, references and renaming, in a file with accents and CRLF."""
import re
from pathlib import Path
from urllib.parse import unquote

from client import Client, Json, edited, text_at

FILES = {
    "sub/shared.llrw": "; The negative.\npattern neg(%x) = sub 0, %x\nrule negs { %r = sub 0, neg(%x) => %r = %x }\n",
    "sub/other.llrw": 'import "shared"\nrule a { %r = mul neg(%x), -1 => %r = %x }\nsteps { once negs }\n',
    "sub/apart.llrw": "pattern neg(%x) = fneg %x\nrule negs { %r = fneg neg(%x) => %r = %x }\n",
    "main.test.llrw": "test low limit=1 { => unchanged }\n",
    "policy.lua": 'llrw.option{ name = "depth", default = 1 }\nlocal policy = { sizes = {} }\n\n-- Whether it may.\n'
                  "function policy.allows(n) return n end\npolicy.sizes.small = function() end\nreturn policy\n",
}
MAIN = """import "sub/shared"
import lua "policy" as policy
option limit = 4 "the most"
declare i8 @helper(i8)
pattern abs(%x) = call @llvm.abs(%x, _)
for ($op, $f) in (add, sin), (sub, cos) {
  rule fold { ; é😀 %x
    %r = call @"é😀{$f}{$rest}"(byval($T) %p, ($op $V %x, neg(%y)), abs($c), %more...)
    where policy.allows($c) && abs($c) slt option.limit && is_pow2($c)
  =>
    %wide = zext (icmp eq %x, %y) to i8
    %r = call @helper(%wide) like %r named "n{$rest}"
    attach %r, !t !{i32 width($T), i32 count(%more...)}
  }
}
rule second { %r = fadd %x, %x => %r = fmul %x, 2.0 }
steps {
  once fold, negs
  run policy.sizes.small
}
""".replace("\n", "\r\n")

Path("sub").mkdir()
for name, content in FILES.items():
    Path(name).write_text(content)
client = Client().start()
assert not [each for each in client.check("main.llrw", MAIN) if each["severity"] == 1], client.shown("main.llrw")
FILES["main.llrw"] = MAIN
Path("main.llrw").write_text("; as it was saved\n")


def name_of(uri: str) -> str:
    return str(Path(unquote(uri.removeprefix("file://"))).relative_to(Path.cwd()))


def spelled(location: Json) -> tuple[str, int, str]:
    file = name_of(location["uri"])
    return file, location["range"]["start"]["line"] + 1, text_at(FILES[file], location["range"])


for place, expected in {
    "ne¦g(%y)": ("sub/shared.llrw", 2, "neg"),
    "once fold, ¦negs": ("sub/shared.llrw", 3, "negs"),
    "once fold¦": ("main.llrw", 7, "fold"),
    "{$¦f}": ("main.llrw", 6, "$f"),
    "n{$r¦est}": ("main.llrw", 8, "$rest"),
    "width($¦T)": ("main.llrw", 8, "$T"),
    "count(%m¦ore": ("main.llrw", 8, "%more"),
    "fmul %¦x": ("main.llrw", 16, "%x"),
    "option.li¦mit": ("main.llrw", 3, "limit"),
    "call @he¦lper": ("main.llrw", 4, "@helper"),
    ", a¦bs($c)": ("main.llrw", 5, "abs"),
    "where po¦licy": ("main.llrw", 2, "policy"),
    "policy.al¦lows": ("policy.lua", 5, "function policy.allows(n) return n end"),
    "sizes.sm¦all": ("policy.lua", 6, "policy.sizes.small = function() end"),
    'lua "pol¦icy"': ("policy.lua", 1, ""),
    '"sub/sh¦ared"': ("sub/shared.llrw", 1, ""),
}.items():
    assert spelled(client.ask("definition", "main.llrw", place)) == expected, place
assert client.ask("definition", "main.llrw", "&& a¦bs($c)") is None  # there it is the builtin

for place, words in {
    "is_p¦ow2": "whether one bit is set",
    "&& a¦bs": "magnitude",
    "eq %¦x": "`$V`",
    "neg(%¦y)": "an integer",
    "@helper(%w¦ide": "`i8`",
    "fmul %¦x": "a float (in a vector, each lane); the type of `%r`",
    "($¦op $V": "`add`, `sub`",
    "ne¦g(%y)": "The negative.",
    "policy.al¦lows": "Whether it may.",
    "option.li¦mit": "the most",
    "att¦ach": "sets metadata",
    "rule sec¦ond": "Save the file",
}.items():
    assert words in client.ask("hover", "main.llrw", place)["contents"]["value"], place

for declares, lines in (True, [2, 3]), (False, [3]):
    found = client.ask("references", "main.llrw", "ne¦g(%y)", context={"includeDeclaration": declares})
    assert sorted(map(spelled, found)) == [("main.llrw", 8, "neg"), ("sub/other.llrw", 2, "neg"),
                                           *(("sub/shared.llrw", line, "neg") for line in lines)]
assert len(client.ask("documentHighlight", "main.llrw", "fmul %¦x")) == 3


def renamed(place: str, new: str, file: str = "main.llrw") -> dict[str, str]:
    changes = client.ask("rename", file, place, newName=new)["changes"]
    return {name_of(uri): edited(FILES[name_of(uri)], edits) for uri, edits in changes.items()}


def replaced(pattern: str, new: str, *files: str) -> dict[str, str]:
    return {file: re.sub(pattern, new, FILES[file]) for file in files}


SHARING = "main.llrw", "sub/shared.llrw", "sub/other.llrw"
assert renamed("eq %¦x", "left") == replaced(r"(?<=\$V |eq )%x", "%left", "main.llrw")
assert renamed("{$¦f}", "$name") == replaced(r"\$f\b", "$name", "main.llrw")
assert renamed("width($¦T)", "$Big") == replaced(r"\$T\b", "$Big", "main.llrw")
assert renamed("count(%m¦ore", "%others") == replaced("%more", "%others", "main.llrw")
assert renamed("ne¦g(%y)", "minus") == replaced(r"\bneg\(", "minus(", *SHARING)
assert renamed("fold, ¦negs", "twice") == replaced("negs", "twice", *SHARING)
assert renamed("pattern a¦bs", "size_of") == replaced(r"(?<=pattern )abs|(?<=, )abs", "size_of", "main.llrw")
assert renamed("option.li¦mit", "most") == replaced("limit", "most", "main.llrw", "main.test.llrw")
assert renamed("where po¦licy", "p") == replaced('policy(?!")', "p", "main.llrw")
for place, new, reason in [
    ("eq %¦x", "%y", "already"), ("$¦c)", "$op", "already"), ("{$¦f}", "$c", "already"), ("$¦c)", "$C", "cannot be"),
    ("eq %¦x", "a b", "cannot be"), ("eq %¦x", "", "cannot be"), ("ne¦g(%y)", "log2", "already"),
    ("ne¦g(%y)", "range", "cannot be"), ("fold, ¦negs", "a", "already has a meaning in other.llrw"),
    ("rule sec¦ond", "2nd", "cannot be"), ("is_p¦ow2", "x", "only a"), ("policy.al¦lows", "x", "only a"),
]:
    assert reason in client.ask("rename", "main.llrw", place, newName=new), (place, new)
assert text_at(MAIN, client.ask("prepareRename", "main.llrw", "count(%m¦ore")["range"]) == "%more"
assert "declares that option" in client.ask("rename", "main.llrw", "option.li¦mit", newName="depth")

# A struct's name is no variable's, and a variable has several spellings.
ODD = 'rule a { %r = load %a-b, %"a-b" where is_argument(%a-b) => warn "{%a-b}" }\nrule b { %r = getelementptr %p, _ => keep }'
client.type("odd.llrw", FILES.setdefault("odd.llrw", ODD))
assert renamed("(%¦a-b)", "p", "odd.llrw") == {"odd.llrw": ODD.replace('%"a-b"', "%p").replace("%a-b)", "%p)").replace("%a-b}", "%p}")}
for place, new, reason in ("load %¦a", "p", "only a"), ("(%¦a-b)", "%p...", "cannot be"), ("(%¦a-b)", '%"r"', "cannot be"):
    assert reason in client.ask("rename", "odd.llrw", place, newName=new), (place, new)
FILES["odd.llrw"] = "rule b { %r = getelementptr %p, %i => keep }"
client.type("odd.llrw", FILES["odd.llrw"])
assert "would change" in client.ask("rename", "odd.llrw", "%¦p", newName="Node")  # which reads as a type

# An option is one throughout a run, whichever of its files declare it.
FILES |= {"one.llrw": "option n = 1\n", "two.llrw": "rule a { call where option.n => erase }\n",
          "both.llrw": 'import "one"\noption n = 1\nsteps { include "two" }\n', "alone.llrw": "option n = 2\n"}
for name in "one.llrw", "two.llrw", "both.llrw", "alone.llrw":
    Path(name).write_text(FILES[name])
client.type("one.llrw", FILES["one.llrw"])
assert renamed("option ¦n", "m", "one.llrw") == replaced(r"\bn\b", "m", "one.llrw", "two.llrw", "both.llrw")

client.type("user.llrw", 'import "std/peephole/patterns"\nrule a { %r = add %x, not(%x) => %r = -1 }')
assert "come with llrw" in client.ask("rename", "user.llrw", "n¦ot(", newName="inverted")

# Each of these texts is half written.
HEAD = MAIN[:MAIN.index("for (")] + "rule done { ret %hidden => erase }\r\n"
for typed, wanted, unwanted in [
    ("¦", "rule steps test", "add"),
    ("rule a { %r = ¦", "add icmp neg is_pow2 policy where", "nsw rule"),
    ("rule a {\r\n  %r = add nuw n¦\r\n}", "nsw neg i32", "exact mul"),
    ("rule a { %r = icmp ¦ => }", "eq sle samesign", "oeq"),
    ('for $op in add { rule a { %r = $op (call @"é😀"(%left)), $c where %¦', "%left %r", "%hidden $c"),
    ("for $op in add {\r\n rule a {\r\n %r = $op $T _, $c\r\n where $¦\r\n}", "$op $c $T", "%r"),
    ("rule a { call @llvm.ctp¦", "@llvm.ctpop", "@llvm.fma"),
    ("rule a { call @¦", "@helper @llvm.fma", ""),
    ("rule a { ret _ where policy.¦", "allows sizes.small", "add"),
    ("rule a { ret _ where option.l¦ }", "limit depth", "add"),
    ("steps {\r\n  once ¦\r\n}", "done negs repeat", "add"),
    ('import "std/¦', "std/peephole sub/other", "policy"),
    ("pattern q(%x) = add %x, ¦\r\n", "neg %x", "rule"),
    ("guard g($c) = $c u¦", "ult $c", "rule"),
    ("rule a { %r = $op n¦", "nsw nnan", "rule"),
    ("rule a { load atomic i8, %p ¦", "acquire", "rule"),
    ('rule a { add %a-b, $c => warn "is {%a-¦}" }', "%a-b", "add"),
    ('test t platform "¦', "pvc dg2", "add"),
    ("test t { => unch¦ }", "unchanged", "rule"),
    ("; add ¦", "", "add rule"),
]:
    client.type("half.llrw", HEAD + typed.replace("¦", ""))
    items = {item["label"]: item for item in client.ask("completion", "half.llrw", HEAD + typed)["items"]}
    assert set(wanted.split()) <= set(items) and not set(unwanted.split()) & set(items), (typed, list(items))
client.type("half.llrw", HEAD + 'rule a { call @"é😀"() where policy.al => }')
[item] = [each for each in client.ask("completion", "half.llrw", "policy.al¦")["items"] if each["label"] == "allows"]
assert edited(client.texts["half.llrw"], [item["textEdit"]]).endswith("where policy.allows => }")
client.stop()
