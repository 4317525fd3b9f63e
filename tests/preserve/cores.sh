# shellcheck shell=bash
# On one large input, -j changes no byte and no message.
need_tool python3
python3 - >in.ll <<'END'
for i in range(3000):
    print(f"define i32 @f{i}(i32 %x) nounwind {{ ; number {i}")
    print(f"  %a = call i32 @f{i - 1}(i32 %x)" if i % 10 else "  %a = xor i32 %x, 1")
    print(f"  %b = mul i32 %a, {1 if i % 500 == 0 else 3}\n  %c = add i32 %b, {i}\n  ret i32 %c\n}}")
END
cat >r.llrw <<'END'
rule late { %r = add %x, 2900 => %r = call i32 @first(%x) }
rule early { %r = mul %x, 1 => %r = call i32 @second(%x) }
steps {
  once late
  once early
}
END
for flags in --preserve --emit=ll --emit=bc; do
    llrw run -r r.llrw $flags in.ll -o one
    llrw run -r r.llrw $flags in.ll -j 3 -o three
    cmp one three
    opt -S - <one >"read$flags"
done
sed -i '/^source_filename/d' read--*
diff read--preserve read--emit=ll
# Six functions gain a call, and so do the nine that call each in turn. The late one is a seventh.
llrw run -r r.llrw --preserve in.ll -j 2 -o out.ll
expect_output $((3000 - 7 * 10)) grep -c 'nounwind {' out.ll

sed 's/%a = xor i32 %x, 1/%a = xor i32 %c, 1/' in.ll >invalid.ll
for flags in --preserve --emit=ll; do
    expect_error "fails LLVM's verifier" llrw run -r r.llrw $flags invalid.ll -j 2 -o never.ll
done
[[ ! -e never.ll ]] || fail "an invalid input left an output"
