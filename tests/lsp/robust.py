"""Nothing that a client sends or a script does may hang or end the server."""
import subprocess
from pathlib import Path

from client import PATIENCE, Client, uri_of

client = Client()
assert client.request("textDocument/hover")["error"]["code"] == -32002
client.start()
assert client.request("initialize", {})["error"]["code"] == -32600
assert client.request("no/such")["error"]["code"] == -32601
client.notify("$/no/such")

for body, code in (b"{", -32700), (b"", -32700), (b"\xff\0", -32700), (b"[" * 99999, -32700), (b"[1]", -32600), (b'{"method": 1}', -32600):
    client.send(body)
    assert client.response(None)["error"]["code"] == code, body[:20]
for garbage in [b"hello\r\n\r\n", b"Content-Length: -1\r\n\r\n{}", b"Content-Length: x\r\n\r\n", b"\0\xff\n",
                b"Content-Type: a\r\n\r\n{}", b"Content-Length: 1\r\n\r\n{}", b"Content-Length: 500\r\n\r\n{}",
                b"Content-Length: 99999999999999999999999\r\n\r\n{"]:
    client.write(garbage)
    assert client.request("no/such")["error"]["code"] == -32601, garbage
for byte in b'content-length: 29\r\nContent-Type: application/vscode-jsonrpc\r\n\r\n{"id": "a", "method": "slow"}':
    client.write(bytes([byte]))
assert client.response("a")["error"]["code"] == -32601

document = {"uri": uri_of("a.llrw")}
for method in "didOpen", "didChange", "didSave", "didClose":
    for params in None, 1, {"textDocument": 1}, {"textDocument": document, "contentChanges": [1, {"range": {}, "text": "\0"}]}:
        client.notify(f"textDocument/{method}", params)
assert client.request("textDocument/hover", {})["error"]["code"] == -32602
assert client.request("textDocument/hover", {"textDocument": document})["result"] is None
client.type("a.llrw", "rule a {")
assert client.request("textDocument/hover", {"textDocument": document})["error"]["code"] == -32602
for number in -1, 10 ** 15:
    assert "result" in client.request("textDocument/completion", {"textDocument": document, "position": {"line": number, "character": number}})
assert "NUL" in client.check("a.llrw", "rule\0")[0]["message"]
client.send(b'{"method": "textDocument/didOpen", "params": {"textDocument": {"uri": "untitled:1", "text": "; \xe9\\nrul"}}}')
client.wait_until(lambda: "untitled:1" in client.diagnostics)
assert client.diagnostics["untitled:1"]["diagnostics"][0]["range"]["start"]["line"] == 1

# Neither a script nor an import can reach the protocol's streams.
Path("loud.lua").write_text('print("Content-Length: 0")')
assert client.check("a.llrw", 'import "/dev/stdin"\nimport lua "loud" as loud') == []

# While one script never ends, everything else goes on.
Path("endless.lua").write_text("while true do end")
Path("stuck.lua").write_text('return { run = function() string.rep("a", 5000):find(".-.-.-.-.-.-b") end }')
client.type("endless.llrw", 'import lua "endless" as e\nrule a { call where e.f() => erase }')
client.type("stuck.llrw", 'import lua "stuck" as s\nsteps { run s.run }\ntest t { => unchanged }')
client.save("stuck.llrw")
assert client.check("a.llrw", "rul")
assert client.ask("completion", "endless.llrw", "e.¦f")["items"] == []
assert client.ask("definition", "endless.llrw", "e.¦f")["uri"] == uri_of("endless.lua")
client.wait_until(lambda: client.shown("endless.llrw"))
assert "limit" in client.shown("endless.llrw")[0]["message"], client.shown("endless.llrw")

assert client.request("shutdown")["result"] is None
assert client.request("textDocument/hover", {"textDocument": document})["error"]["code"] == -32600
client.notify("exit")
assert client.server.wait(PATIENCE) == 0

client = Client("llrw", "lsp", "--stdio").start()
client.notify("exit")
assert client.server.wait(PATIENCE) == 1
assert subprocess.run(["llrw", "lsp"], input=b"Content-Length: 9\r\n\r\n{", timeout=PATIENCE, check=False).returncode == 1
