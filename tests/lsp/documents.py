"""The outline, formatting and semantic highlighting."""
import subprocess

from client import Client, edited, text_at

TEXT = """option n = 1
pattern neg(%x) = sub 0, %x
for $op in add, or {
rule unit { %r = $op nsw $T %x, (call @"é😀{$f}"()) where is_pow2(option.n) => %r = neg(%x) } ; é😀
}
rule broken { %r = add %x, , }
test t {
  define i8 @f() { ret i8 0 }
=> unchanged }
""".replace("\n", "\r\n")

flat = Client().start()
flat.type("a.llrw", TEXT)
symbols = flat.ask("documentSymbol", "a.llrw")
assert [(each["name"], each.get("containerName"), each["location"]["range"]["start"]["line"]) for each in symbols] == [
    ("n", None, 0), ("neg", None, 1), ("for $op", None, 2), ("unit", "for $op", 3), ("broken", None, 5), ("t", None, 6)]
flat.stop()

client = Client().start(textDocument={"documentSymbol": {"hierarchicalDocumentSymbolSupport": True}})
client.type("a.llrw", TEXT)
[unit] = client.ask("documentSymbol", "a.llrw")[2]["children"]
assert text_at(TEXT, unit["selectionRange"]) == "unit" and text_at(TEXT, unit["range"]).endswith("neg(%x) }")

legend = client.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"]
data = client.ask("semanticTokens/full", "a.llrw")["data"]
colors, line, start, end = set(), 0, 0, 0
for down, along, length, kind, _ in zip(*[iter(data)] * 5, strict=True):
    line, start = line + down, along if down else start + along
    assert length > 0 and (down or start >= end), "tokens overlap"
    end = start + length
    colors.add((text_at(TEXT, {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}}), legend[kind]))
assert colors >= {("rule", "keyword"), ("unit", "function"), ("neg", "macro"), ("%x", "variable"), ("$op", "parameter"),
                  ("$f", "parameter"), ("$T", "typeParameter"), ("nsw", "modifier"), ("is_pow2", "function"),
                  ("; é😀", "comment"), ("ret", "keyword"), ("i8", "type"), ("0", "number"), ("@f", "function")}, colors

assert client.ask("formatting", "a.llrw") is None
mended = TEXT.replace(", , }", ", 0 => %r = %x }")
for text in mended, "\ufeff" + mended.rstrip(), mended.replace("\r\n", "\n") + "\n\n", "rule a{ret _=>erase}\n; end\n", " ":
    client.type("a.llrw", text)
    tidy = subprocess.run(["llrw", "fmt", "-"], input=text.encode(), capture_output=True, check=True).stdout.decode()
    assert tidy != text and edited(text, client.ask("formatting", "a.llrw")) == tidy
    client.type("a.llrw", tidy)
    assert client.ask("formatting", "a.llrw") == []
client.stop()
