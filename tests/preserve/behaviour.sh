# shellcheck shell=bash
# What --preserve writes, byte for byte, and what it reads.
preserved() {
    echo "$1" >r.llrw
    llrw run -r r.llrw --preserve in.ll -o out.ll "${@:2}"
}
zero='rule zero { %r = add %x, 0 => %r = %x }'

# Twins keep their own comments when one of them goes, and the spelling of what only moves up stays.
cat >in.ll <<'END'
define i32 @f(i32) { ; head
	%2 = add i32 %0,1 ; first
	%3 = add i32 %2,0 ; second
	%4 = add i32 %3,1 ; third
	br label %5
	ret   i32 %4
}
END
preserved "$zero"
diff out.ll - <<'END'
define i32 @f(i32) { ; head
	%2 = add i32 %0,1 ; first
	; second
	%3 = add i32 %2,1 ; third
	br label %4
	ret   i32 %3
}
END

# New things go beside their kind, with the next numbers; a group that is there is used.
cat >in.ll <<'END'
; Function Attrs: nounwind
define i32 @f(i32 %x) #7 {
    %y = mul i32 %x, %x, !old !40 ; square
    ret i32 %y
}
; CHECK-NOT: hook

attributes #7 = { nounwind }
attributes #2 = { cold }
!40 = !{ }
END
preserved 'rule hook { %r = mul ... => call void @hook() cold
           call void @hook() noinline
           keep
           attach %r, !new !{i32 1} }
           steps { once hook }'
diff out.ll - <<'END'
define i32 @f(i32 %x) {
    call void @hook() #2
    call void @hook() #8
    %y = mul i32 %x, %x, !old !40, !new !41 ; square
    ret i32 %y
}

declare void @hook()
; CHECK-NOT: hook

attributes #7 = { nounwind }
attributes #2 = { cold }
attributes #8 = { noinline }
!40 = !{ }
!41 = !{i32 1}
END

# A body without the footprint is not read, but the callers of a function that gains an effect are.
cat >in.ll <<'END'
define void @broken() { this is no IR }
define i32 @top(i32 %x) nounwind { %y = call i32 @middle(i32 %x) nounwind  ret i32 %y }
define i32 @middle(i32 %x) nounwind { %y = call i32 @leaf(i32 %x)  ret i32 %y }
define i32 @leaf(i32 %x) nounwind { %y = mul i32 %x, 3  ret i32 %y }
END
preserved 'rule throws { %r = mul %x, 3 => %r = call i32 @may_throw(%x) }'
expect_contains 'this is no IR' out.ll
expect_lacks nounwind out.ll
expect_output 1 llrw find --count 'mul _, 3' in.ll
expect_error 'in.ll:1:' llrw run -r r.llrw in.ll
sed -i 's/mul i32 %x, 3/mul i32 %nothing, 3/; 1s/this is no IR/ret void/' in.ll
expect_error 'in.ll:4:' llrw run -r r.llrw --preserve in.ll

# Uses in other bodies count, and a name that only a body that is left out defines is taken.
cat >in.ll <<'END'
@g = global i32 0
define i32 @reads() { %v = load i32, i32* @g  ret i32 %v }
define void @writes() { store i32 1, i32* @g  ret void }
define i32 @helper() { ret i32 5 }
END
((LLVM_MAJOR < 17)) || sed -i 's/i32\*/ptr/' in.ll
preserved 'rule only { %r = load %p where one_use(%p) => %r = 0 }'
cmp in.ll out.ll
expect_status 1 llrw find $'load %p\nwhere one_use(%p)' in.ll
preserved 'rule helped { %r = load _ => %r = call i32 @helper() }'
expect_contains 'call i32 @helper()' out.ll
expect_lacks declare out.ll

# find gives the file's own numbers, whichever bodies it reads.
printf 'declare void @g()\ndefine void @f() {\n  call void @g() #9, !x !5\n  ret void\n}\n' >in.ll
printf 'attributes #9 = { cold }\n!5 = !{}\n' >>in.ll
expect_output 'in.ll: @f: call void @g() #9, !x !5' llrw find 'call @g()' in.ll

# However it was saved, it comes back so.
printf 'define i8 @f(i8 %%x) {\r\n  %%y = add i8 %%x, 0\r\n  ret i8 %%y ; \xc3\xa9\r\n}' >plain.ll
printf 'define i8 @f(i8 %%x) {\r\n  ret i8 %%x ; \xc3\xa9\r\n}' >wanted.ll
for encoding in UTF-8 UTF-16 UTF-16BE UTF-32; do
    iconv -f UTF-8 -t $encoding plain.ll >in.ll
    preserved "$zero"
    iconv -f UTF-8 -t $encoding wanted.ll | cmp - out.ll
done
cp plain.ll 'a "name".ll'
llrw run -r r.llrw --preserve --diff 'a "name".ll' | patch --binary -p0
cmp 'a "name".ll' wanted.ll

cp plain.ll in.ll
llrw run -r r.llrw -i in.ll 2>warning
expect_contains "in.ll:3:13: warning: -i drops this file's comments" warning
llrw run -r r.llrw -i in.ll 2>warning
expect_output '' cat warning
llrw run in.ll -o in.bc
expect_error '--preserve is for text' llrw run -r r.llrw --preserve in.bc
expect_error '--preserve writes text' llrw run -r r.llrw --preserve in.ll -o out.bc

# An instruction that only gets another operand keeps its comment, its spelling and its layout.
cat >in.ll <<'END'
declare void @use(i32)
define void @f(i32 %x) {
  %a = add i32 %x, 0 ; first
  call  void @use(i32 %a) ; uses the first
  %b = add i32 %x, 0 ; second
  switch i32 %b, label %end [ i32 1, label %end ; one
                              i32 2, label %end ]
end: ; preds = %0 (the only way out)
  ret void
}
END
preserved "$zero"
sed -E 's/%. = add i32 %x, 0 //; s/%[ab]\b/%x/' in.ll | diff - out.ll

# Types keep their numbers though LLVM would give others, and a group without a definition stays so.
cat >in.ll <<'END'
%0 = type { i8 }
%1 = type { i64 }
define i32 @f(i32 %x) {
  %unused = insertvalue %0 undef, i8 0, 0
  %kept = alloca %1
  %y = add i32 %x, 0
  ret i32 %y
}
define void @h() #0 {
  %a = alloca %0
  ret void
}
END
preserved 'rule gone { insertvalue ... => erase }
           rule most { %r = add %x, 0 => %r = call @llvm.umax(%x, %x) }'
for line in '%0 = type { i8 }' '%kept = alloca %1' '%a = alloca %0' 'attributes #1 = '; do
    expect_contains "$line" out.ll
done
expect_lacks 'attributes #0' out.ll

# A function that is renamed keeps its own comments, and not those of one that went.
printf 'define void @a() {\n  ret void ; of a\n}\ndefine void @b() {\n  ret  void ; of b\n}\n' >in.ll
echo 'return function(module) module:get("a"):erase(); module:get("b").name = "c" end' >rename.lua
llrw run -r rename.lua --preserve in.ll -o out.ll
printf '; of a\n\ndefine void @c() {\n  ret  void ; of b\n}\n' | diff - out.ll
