"""An editor's side of the Language Server Protocol, for tests and benchmarks."""
import json
import queue
import re
import subprocess
import threading
from pathlib import Path
from typing import Any, Callable

Json = Any
PATIENCE = 120  # seconds; it only turns a hang into a failure


def position_of(text: str, offset: int) -> Json:
    lines = re.split(r"\r\n|\r|\n", text[:offset])
    return {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}


def offset_of(text: str, position: Json) -> int:
    starts = [0, *(end.end() for end in re.finditer(r"\r\n|\r|\n", text))]
    start: int = starts[position["line"]]
    return start + len(text[start:].encode("utf-16-le")[:2 * position["character"]].decode("utf-16-le"))


def text_at(text: str, span: Json) -> str:
    return text[offset_of(text, span["start"]):offset_of(text, span["end"])]


def edited(text: str, edits: list[Json]) -> str:
    for edit in sorted(edits, key=lambda edit: -offset_of(text, edit["range"]["start"])):
        begin, end = (offset_of(text, edit["range"][side]) for side in ("start", "end"))
        text = text[:begin] + edit["newText"] + text[end:]
    return text


def uri_of(name: str | Path) -> str:
    return Path(name).absolute().as_uri()


class Client:
    def __init__(self, *command: str, environment: dict[str, str] | None = None) -> None:
        self.server = subprocess.Popen(command or ["llrw", "lsp"], stdin=subprocess.PIPE,
                                       stdout=subprocess.PIPE, env=environment)
        self.arrivals: queue.Queue[Json] = queue.Queue()
        self.heard: list[Json] = []
        self.diagnostics: dict[str, Json] = {}
        self.texts: dict[str, str] = {}
        self.count = 0
        threading.Thread(target=self.listen, daemon=True).start()

    def listen(self) -> None:
        assert self.server.stdout
        while header := self.server.stdout.readline():
            length = re.fullmatch(rb"Content-Length: (\d+)\r\n", header)
            if not length or self.server.stdout.readline() != b"\r\n":
                break
            self.arrivals.put(json.loads(self.server.stdout.read(int(length[1]))))
        self.arrivals.put(None)

    def write(self, data: bytes) -> None:
        assert self.server.stdin
        self.server.stdin.write(data)
        self.server.stdin.flush()

    def send(self, body: bytes) -> None:
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def receive(self) -> Json:
        message = self.arrivals.get(timeout=PATIENCE)
        assert message and message["jsonrpc"] == "2.0", "the server has ended, or broken the protocol"
        self.heard.append(message)
        if message.get("method") == "textDocument/publishDiagnostics":
            self.diagnostics[message["params"]["uri"]] = message["params"]
        return message

    def wait_until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self.receive()

    def notify(self, method: str, params: Json = None, **more: Json) -> None:
        self.send(json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}, ensure_ascii=False).encode())

    def response(self, wanted: Json) -> Json:
        while "method" in (message := self.receive()) or message["id"] != wanted:
            pass
        return message

    def request(self, method: str, params: Json = None) -> Json:
        self.count += 1
        self.notify(method, params, id=self.count)
        return self.response(self.count)

    def start(self, **capabilities: Json) -> "Client":
        result = self.request("initialize", {"rootUri": uri_of("."), "capabilities": capabilities})
        self.capabilities = result["result"]["capabilities"]
        self.notify("initialized", {})
        return self

    def stop(self) -> None:
        assert self.request("shutdown")["result"] is None
        self.notify("exit")
        assert self.server.wait(PATIENCE) == 0

    def type(self, name: str, text: str) -> int:
        """Opens the file with this text, or changes it to that. Returns the version."""
        self.count += 1
        document = {"uri": uri_of(name), "version": self.count}
        if name in self.texts:
            self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]})
        else:
            self.notify("textDocument/didOpen", {"textDocument": {**document, "languageId": "llrw", "text": text}})
        self.texts[name] = text
        return self.count

    def shown(self, name: str) -> list[Json]:
        return list(self.diagnostics.get(uri_of(name), {}).get("diagnostics", []))

    def check(self, name: str, text: str) -> list[Json]:
        version = self.type(name, text)
        self.wait_until(lambda: self.diagnostics.get(uri_of(name), {}).get("version") == version)
        return self.shown(name)

    def save(self, name: str) -> None:
        Path(name).write_bytes(self.texts[name].encode())
        self.notify("textDocument/didSave", {"textDocument": {"uri": uri_of(name)}})

    def close(self, name: str) -> None:
        del self.texts[name]
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri_of(name)}})

    def ask(self, method: str, name: str, place: str = "¦", **params: Json) -> Json:
        """`place` is a piece of the file, with ¦ for the cursor. Gives the result, or the error's message."""
        text = self.texts[name]
        position = position_of(text, text.index(place.replace("¦", "")) + place.index("¦"))
        answer = self.request(f"textDocument/{method}", {"textDocument": {"uri": uri_of(name)}, "position": position, **params})
        return answer["result"] if "result" in answer else answer["error"]["message"]
