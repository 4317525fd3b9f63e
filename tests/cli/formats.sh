# shellcheck shell=bash
# Text and bitcode, in and out.
echo 'rule zero { %r = add %x, 0 => %r = %x }' >zero.llrw
echo 'define i8 @f(i8 %a) { %b = add i8 %a, 0  ret i8 %b }' >in.ll
llvm-as in.ll -o in.bc

run() { llrw run -r zero.llrw "$@"; }
is_text() {
    expect_contains 'ret i8 %a' "$1"
    expect_lacks ' = add ' "$1"
}
is_bitcode() {
    llvm-dis "$1" -o disassembled
    is_text disassembled
}

# Standard output is text, whatever came in, and an input's name says nothing.
cp in.bc bitcode.ll
cp in.ll text.bc
for input in in.ll in.bc bitcode.ll text.bc; do
    run "$input" >out
    is_text out
    run - <"$input" >out
    is_text out
done

run in.ll -o a.bc
is_bitcode a.bc
run in.bc -o a.ll
is_text a.ll
run in.ll -o - >out
is_text out

run in.ll --emit bc >out
is_bitcode out
run in.ll --emit=bc -o b.ll
is_bitcode b.ll
run in.bc --emit ll -o b.bc
is_text b.bc

# --out-dir and -i keep each input's format.
run "$PWD/in.ll" in.bc --out-dir new/folder
is_text new/folder/in.ll
is_bitcode new/folder/in.bc
expect_contains 'add i8 %a, 0' in.ll
run in.bc --out-dir text --emit ll
is_text text/in.bc

chmod 640 in.ll
ln -s in.bc link
expect_output '' run -i in.ll link
is_text in.ll
is_bitcode in.bc
expect_output 640 stat -c %a in.ll
expect_output in.bc readlink link
