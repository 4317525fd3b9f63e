"""Checks the logs that sarif.sh has written."""
import json
import pathlib
from typing import Any


def load(name: str, status: int) -> Any:
    log = json.loads(pathlib.Path(name + ".sarif").read_bytes().decode("utf-8"))
    assert log["version"] == "2.1.0"
    (run,) = log["runs"]
    assert run["tool"]["driver"]["name"] == "llrw"
    assert run["originalUriBaseIds"]["SRCROOT"]["uri"] == pathlib.Path.cwd().as_uri() + "/"
    assert run["columnKind"] == "utf16CodeUnits"
    (invocation,) = run["invocations"]
    assert invocation["executionSuccessful"] == (status != 2)
    assert bool(errors(run)) == (status == 2)
    for result in run["results"]:
        assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"]
        assert result["level"] == "warning"
    return run


def errors(run: Any) -> list[Any]:
    return [each for each in run["invocations"][0]["toolExecutionNotifications"] if each["level"] == "error"]


def place(location: Any) -> tuple[str, Any, Any]:
    physical = location["physicalLocation"]
    artifact, region = physical["artifactLocation"], physical.get("region", {})
    assert ("uriBaseId" in artifact) != artifact["uri"].startswith("file:///")
    return artifact["uri"], region.get("startLine"), region.get("startColumn")


odd = load("odd", 1)
assert [rule["id"] for rule in odd["tool"]["driver"]["rules"]] == ["unused", "odd"]
inlined, vague, plain = odd["results"]
assert inlined["message"]["text"] == '{{0}} "q" \\ \n\x01 \xe9 \xff'
SOURCE = "a%20b/c%3A%23%25%3F%C3%A9%FF.c"
CHAIN = [("file:///usr/include/none.h", 42, 3), ("a%20b/lib.h", 5, 6), (SOURCE, 1, 4)]
assert [place(each) for each in inlined["locations"]] == CHAIN[2:]
assert [place(each) for each in inlined["relatedLocations"]] == CHAIN[:2]
assert [place(each["location"]) for each in inlined["stacks"][0]["frames"]] == CHAIN
assert place(vague["locations"][0]) == (SOURCE, 20, None)
assert place(plain["locations"][0]) == ("plain.ll", None, None)
assert plain["locations"][0]["logicalLocations"] == [
    {"name": "g", "fullyQualifiedName": "app::g()", "decoratedName": "_ZN3app1gEv", "kind": "function"}]

assert load("clean", 0)["results"] == []
bad_input = load("bad_input", 2)
assert len(bad_input["results"]) == 1
assert [place(each["locations"][0]) for each in errors(bad_input)] == [("bad.ll", 1, 1)]
assert place(errors(load("bad_rules", 2))[0]["locations"][0])[0] == "broken.llrw"
(scripted,) = load("script", 1)["results"]
assert scripted["ruleId"] == "script.lua" and "locations" not in scripted
assert place(errors(load("stuck", 2))[0]["locations"][0])[0] == "clean.ll"
