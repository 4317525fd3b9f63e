# shellcheck shell=bash
# Only the bits on which every call agrees are known, and only for a whole program.

# module FLAGS...: a call for each, alternating between two overloads.
module() {
    local i=0 type flags name=@llvm.genx.GenISA.TraceRayAsyncHL.p0i8.p1i8 types=(i32 i64)
    local ints='i32 0, i32 0, i32 0, i32 0' floats
    floats=$(printf 'float 0.0, %.0s' {1..8})
    for type in 0 1; do
        echo "declare void $name.p$type${types[type]}(i32, i8*, i8 addrspace(1)*, i32, ${ints// 0/},
              ${floats// 0.0/} ${types[type]} addrspace($type)*, i32)"
    done
    echo 'define void @f(i32 %x) {'
    for flags; do
        type=$((i++ % 2))
        echo "call void $name.p$type${types[type]}(i32 0, i8* null, i8 addrspace(1)* null, i32 $flags,
              $ints, $floats ${types[type]} addrspace($type)* null, i32 0)"
    done
    echo 'ret void }'
}

# check ZERO ONE FLAG...
check() {
    llrw run -r igc/ray_flags "${@:3}" --remarks remarks.jsonl in.ll -o out.ll
    [[ $(wc -l <remarks.jsonl) == 1 ]] || fail "not exactly one remark"
    tr -d ' ' <remarks.jsonl >compact
    expect_contains "\"data\":{\"known_one\":$(($2)),\"known_zero\":$(($1))}" compact
}

module 5 20 >in.ll
check 0xffffffea 4 -D whole_program=1
expect_contains 'set: accept_first_hit; clear: force_non_opaque, skip_closest_hit, cull_front' remarks.jsonl
check 0 0
check 0 0 -D whole_program=1 -D DisableExamineRayFlag=1

module -1 >in.ll
check 0 0xffffffff -D whole_program=1

for calls in '' '4 %x' '%x 4' '4 undef'; do
    read -ra flags <<<"$calls"
    module "${flags[@]}" >in.ll
    check 0 0 -D whole_program=1
done
