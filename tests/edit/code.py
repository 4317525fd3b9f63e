"""code.py SEED: functions of random integer code with loads, stores, branches and phis."""
import random
import sys

rng = random.Random(int(sys.argv[1]))


def fill(prefix: str, values: list[str]) -> None:
    def value() -> str:
        return rng.choice(values[-3:] * 2 + ["0", "1", "-1", "4"])

    for number in range(rng.randint(1, 12)):
        name, kind = f"%{prefix}{number}", rng.randrange(8)
        if kind == 0:
            print(f"  store i32 {value()}, i32* %p\n  {name} = load i32, i32* %p")
        elif kind == 1:
            print(f"  {name}.c = icmp {rng.choice(['eq', 'ult', 'sgt'])} i32 {value()}, {value()}")
            print(f"  {name} = select i1 {name}.c, i32 {value()}, i32 {value()}")
        elif kind == 2:
            print(f"  {name}.l = load float, float* %q\n  {name} = bitcast float {name}.l to i32")
        else:
            op = rng.choice("add sub mul and or xor shl lshr udiv urem".split())
            print(f"  {name} = {op} i32 {value()}, {value()}")
        values.append(name)


for function in range(200):
    print(f"define i32 @f{function}(i32 %x, i32 %y, i1 %c, i32* %p, float* %q) {{\nentry:")
    before = ["%x", "%y"]
    fill("a", before)
    print("  br i1 %c, label %then, label %join\nthen:")
    inside = list(before)
    fill("b", inside)
    print(f"  br label %join\njoin:\n  %m = phi i32 [ {before[-1]}, %entry ], [ {inside[-1]}, %then ]")
    before.append("%m")
    fill("d", before)
    print(f"  ret i32 {before[-1]}\n}}")
