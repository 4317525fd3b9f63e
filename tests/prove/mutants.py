"""mutants.py [SEED [COUNT]]: compares `llrw prove --widths 4` with trying every input."""
from __future__ import annotations

import collections
import json
import pathlib
import random
import subprocess
import sys

import model
from model import Node, Rule

IDENTITIES = [model.parse(line) for line in """
(add x x) (shl x 1)
(add.nsw.nuw x x) (shl.nsw.nuw x 1)
(sub (add x y) y) x
(sub.nsw x (sub.nsw 0 y)) (add.nsw x y)
(add (xor x -1) 1) (sub 0 x)
(add (and x y) (or x y)) (add x y)
(xor (or x y) (and x y)) (xor x y)
(add.nuw (add.nuw x C) D) (add.nuw x (+ C D))
(and (or x C) D) (and x D) (eq (& C D) 0)
(mul.nsw x -1) (sub.nsw 0 x)
(mul.nuw x C) (shl.nuw x (log2 C)) (is_pow2 C)
(mul.nsw x C) (shl.nsw x (log2 C)) (is_pow2 C) (sgt C 0)
(udiv.exact x C) (lshr.exact x (log2 C)) (is_pow2 C)
(sdiv.exact x C) (ashr.exact x (log2 C)) (is_pow2 C) (sgt C 0)
(urem x C) (and x (- C 1)) (is_pow2 C)
(and x C) (urem x (+ C 1)) (is_mask C) (ne C -1)
(sub 0 (sdiv x C)) (sdiv x (- 0 C)) (ne C 1) (ne C -8)
(srem x C) (srem x (- 0 C)) (slt C 0) (ne C -8)
(sub x (mul (udiv x y) y)) (urem x y)
(sub x (mul (sdiv x y) y)) (srem x y)
(sdiv (mul.nsw x y) y) x
(udiv x (shl 1 y)) (lshr x y)
(lshr (shl.nuw x y) y) x
(ashr (shl.nsw x y) y) x
(shl (lshr.exact x y) y) x
(shl (lshr x C) C) (and x (<< -1 C))
(lshr (lshr x C) D) (lshr x (+ C D)) (ult C 2) (ult D 3)
(sgt (add.nsw x 1) x) true
(ult (add.nuw x y) x) false
(eq (xor x y) 0) (eq x y)
(slt (sub.nsw x y) 0) (slt x y)
(ule x C) (ult x (+ C 1)) (ne C -1)
(ult (urem x y) y) true
(and (sge x 0) (slt x C)) (ult x C) (sge C 0)
(xor (ult x y) true) (uge x y)
(select p true q) (or p (freeze q))
(select p q false) (and p (freeze q))
(select p x 0) (and (sext p) (freeze x))
(select p (add x 1) x) (add x (zext p))
(select (eq x y) x y) y
(select p x y) (select (xor (freeze p) true) y x)
(select (eq x 0) 0 (mul x y)) (mul x (freeze y))
(mul x 2) (add (freeze x) (freeze x))
(udiv x (or y 1)) (udiv x (or (freeze y) 1))
(zext (slt x 0)) (lshr x 3)
(ne (and x 1) 0) (trunc x)
(select (ult x y) x y) (umin x y)
(select (sgt x y) x y) (smax x y)
(add (smin x y) (smax x y)) (add x y)
(sub (umax x y) y) (usub_sat x y)
(uadd_sat x y) (add.nuw (umin x (xor y -1)) y)
(add.nsw x y) (sadd_sat x y)
(sub.nsw x y) (ssub_sat x y)
(select (slt x 0) (sub.nsw 0 x) x) (abs.strict x)
(eq (ctpop x) 0) (eq x 0)
(ctlz.strict (bitreverse x)) (cttz.strict x)
(select (eq x 0) 4 (cttz.strict x)) (cttz x)
(or (shl x 1) (lshr y 3)) (fshl x y 1)
(fshl x x y) (fshr x x (sub 0 y))
""".strip().splitlines()]

BITWISE = ("and", "or", "xor")
FAMILIES: list[tuple[str, ...]] = [
    (*model.ARITHMETIC, *model.SHIFTS, *model.DIVISIONS, *model.BINARY_INTRINSICS),
    model.PREDICATES, model.UNARY_INTRINSICS + model.STRICT_INTRINSICS, model.FUNNELS,
    tuple(model.FOLDS), model.TESTS, ("zext", "sext")]
FLAGS = {**{op: ["nsw", "nuw"] for op in ("add", "sub", "mul", "shl")},
         **{op: ["exact"] for op in ("lshr", "ashr", "udiv", "sdiv")},
         **{op: ["strict"] for op in model.STRICT_INTRINSICS}}


def literal(rng: random.Random) -> Node:
    return Node(str(rng.choice([0, 1, -1, -8, 7, rng.randrange(-8, 8)])))


def edits(node: Node, rule: Rule, rng: random.Random) -> list[Node]:
    """Nodes of the same type that could stand in the place of `node`."""
    if not node.args:
        names = [name for name in sorted(model.inputs(rule.source))
                 if model.is_boolean(Node(name)) == model.is_boolean(node)]
        other = Node(rng.choice(["true", "false"])) if model.is_boolean(node) else literal(rng)
        return [other, Node(rng.choice(names))] if names else [other]
    found = [node._replace(flags=node.flags ^ {flag}) for flag in FLAGS.get(node.op, ())] * 3
    for family in FAMILIES:
        if node.op in family:
            op = rng.choice(BITWISE if model.is_boolean(node) and node.op in BITWISE else family)
            found += [Node(op, node.flags & frozenset(FLAGS.get(op, ())), node.args)] * 2
    if len(node.args) > 1:
        found.append(node._replace(args=(*node.args[:-2], node.args[-1], node.args[-2])))
    if node.op == "freeze":
        found.append(node.args[0])
    return found


def replace(tree: Node, old: Node, new: Node) -> Node:
    if tree is old:
        return new
    return tree._replace(args=tuple(replace(arg, old, new) for arg in tree.args))


def mutate(rule: Rule, rng: random.Random) -> Rule:
    kind = rng.random()
    constants = sorted(model.inputs(rule.source) & set(model.CONSTANTS))
    if kind < 0.15 and rule.guards:
        dropped = rng.choice(rule.guards)
        return rule._replace(guards=tuple(guard for guard in rule.guards if guard != dropped))
    if kind < 0.3 and constants:
        guard = Node(rng.choice(model.PREDICATES), args=(Node(rng.choice(constants)), literal(rng)))
        return rule._replace(guards=(*rule.guards, guard))
    if kind > 0.93:
        old = rng.choice(list(model.walk(rule.result)))
        return rule._replace(result=replace(rule.result, old, Node("freeze", args=(old,))))
    trees = [rule.source, rule.result, *rule.guards]
    old = rng.choice([node for tree in trees for node in model.walk(tree)])
    new = rng.choice(edits(old, rule, rng) or [old])
    source, result, *guards = (replace(tree, old, new) for tree in trees)
    return Rule(source, result, tuple(guards))


def is_well_formed(rule: Rule) -> bool:
    """Every name is bound, and each expression is constant and has a width."""
    expressions = [*rule.guards, *(node for tree in (rule.result, *rule.guards)
                                   for node in model.walk(tree) if model.is_folded(node))]
    return model.inputs(rule.result, *rule.guards) <= model.inputs(rule.source) and all(
        set() < model.inputs(each) <= set(model.CONSTANTS)
        and all(node.op != "freeze" for node in model.walk(each)) for each in expressions)


def generate(rng: random.Random, count: int) -> list[Rule]:
    rules = dict.fromkeys(IDENTITIES)
    while len(rules) < len(IDENTITIES) + count:
        rule = mutate(rng.choice(IDENTITIES), rng)
        if rng.random() < 0.25:
            rule = mutate(rule, rng)
        if is_well_formed(rule):
            rules[rule] = None
    return list(rules)


def main() -> None:
    seed = int(sys.argv[1]) if len(sys.argv) > 1 else 1
    count = int(sys.argv[2]) if len(sys.argv) > 2 else 300
    rules = {f"m{index}": rule for index, rule in enumerate(generate(random.Random(seed), count))}
    pathlib.Path("mutants.llrw").write_text(
        "\n".join(model.render(name, rule) for name, rule in rules.items()), encoding="utf-8")

    expected = {name: model.verdict(rule) for name, rule in rules.items()}
    for name in list(rules)[:len(IDENTITIES)]:
        if expected[name] != "proved":
            sys.exit(f"the interpreter rejects an identity:\n{model.render(name, rules[name])}")
    shares = collections.Counter(list(expected.values())[len(IDENTITIES):])
    print(f"{len(IDENTITIES)} identities and {count} mutants: {dict(shares)}")
    if min(shares["proved"], shares["refuted"]) < count // 5:
        sys.exit("too few mutants on one side")

    done = subprocess.run(["llrw", "prove", "--widths", str(model.WIDTH), "--json", "mutants.llrw"],
                          stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode != 1:
        sys.exit(f"status {done.returncode}, not 1, from llrw prove\n{done.stdout}")
    proofs = {record["rule"]: record for record in map(json.loads, done.stdout.splitlines())
              if record["kind"] == "proof"}
    wrong = [name for name in rules if proofs.get(name, {}).get("status") != expected[name]]
    for name in wrong:
        print(f"{model.render(name, rules[name])}should be {expected[name]}, but: {proofs.get(name)}\n")
    if wrong:
        sys.exit(f"{len(wrong)} of {len(rules)} verdicts differ")


if __name__ == "__main__":
    main()
