# shellcheck shell=bash
# llrw test --update: what it writes, and what it leaves alone.
rule='rule double { %r = mul %x, 2 => %r = shl %x, 1 }'
input='define i8 @f(i8 %x) { %r = mul i8 %x, 2  ret i8 %r }'
idle='define void @f() { ret void }'
output=$'  define i8 @f(i8 %x) {\n    %r = shl i8 %x, 1\n    ret i8 %r\n  }'

# updates_to FILE WANTED: and a second run has nothing to do.
updates_to() {
    llrw test --update "$1" >out
    diff -u "$2" "$1" >&2 || fail "$1 is not as wanted"
    llrw test --update "$1" >again
    expect_contains ' 0 failed, 0 updated' again
    cmp "$2" "$1"
}

# Layout, comments, and IR that looks like the end of a test.
cat >a.llrw <<END
$rule
test passes { $idle => define   void @f() {  ret void } }
test one_line { $input => unchanged } ; after
test same { $idle => define void @g() { ret void } }
    test empty {
	$input
    =>
    }
test same_with_comments {
  $idle
=> ; beside the arrow
  define void @g() {
    ret void ; inside
  }
}
test busy {
  source_filename = "a.c"
  @s = constant [17 x i8] c"} => { ; preds \22x"
  declare void @unused()
  declare void @used(i8) nounwind
  define void @f(i8 %x) {
    br label %next
  next:
    %r = mul i8 %x, 2
    call void @used(i8 %r)
    ret void
  dead:
    unreachable
  }
=>
  ; first

  ; Function Attrs: cold
  define void @f(i8 %x) {
    br label %next
  next: ; preds = %0
    ; above
    %r = add i8 %x, %x ; doubled
    %gone = add i8 %r, 0 ; of a line that goes
    ret void ; done
  }
  ; last
}
rule unused { %r = or %x, 0 => %r = %x }
END
cat >wanted <<END
$rule
test passes { $idle => define   void @f() {  ret void } }
test one_line { $input =>
$output
} ; after
test same { $idle => unchanged }
    test empty {
	$input
    =>
      define i8 @f(i8 %x) {
        %r = shl i8 %x, 1
        ret i8 %r
      }
    }
test same_with_comments {
  $idle
=> ; beside the arrow
  ; inside
  unchanged
}
$(sed -n '/^test busy/,/^=>/p' a.llrw)
  ; first

  @s = constant [17 x i8] c"} => { ; preds \22x"
  declare void @used(i8) #0
  define void @f(i8 %x) {
    br label %next
  next:
    ; above
    %r = shl i8 %x, 1 ; doubled
    ; of a line that goes
    call void @used(i8 %r)
    ret void ; done
  dead:
    unreachable
  }
  attributes #0 = { nounwind }
  ; last
}
rule unused { %r = or %x, 0 => %r = %x }
END
updates_to a.llrw wanted
expect_contains '1 passed, 0 failed, 5 updated' out
# The lines are those of the new file.
expect_contains "a.llrw:$(grep -n '^test busy' wanted | cut -d: -f1): UPDATED busy" out
expect_contains "a.llrw:$(wc -l <wanted): no test fires unused" out

# However the file was saved, it is saved so again.
with_expected() { printf '; é\n%s\n\ntest t {\n\t%s\n=>\n%s\n}\n\t; the end' "$rule" "$input" "$1"; }
crlf() { sed -z 's/\n/\r\n/g'; }
cr() { tr '\n' '\r'; }
mixed() { sed '1,2s/$/\r/'; }
bom() { printf '\xEF\xBB\xBF' && cat; }
utf16() { crlf | bom | iconv -f UTF-8 -t UTF-16BE; }
for saved in crlf cr mixed bom utf16; do
    with_expected '  unchanged' | $saved >saved.llrw
    with_expected "$output" | $saved >wanted
    updates_to saved.llrw wanted
done

# A sibling of an imported file, behind a link.
mkdir real
echo "$rule" >pair.llrw
echo 'import "pair"' >all.llrw
echo "test t { $input => }" >real/tests
chmod 640 real/tests
ln -s real/tests pair.test.llrw
llrw test --update --json all.llrw pair.llrw >out
expect_contains '"status": "failed"' out
expect_contains '"file": "pair.test.llrw", "line": 1, "column": 6, "updated": true}' out
expect_contains '{"kind": "summary", "passed": 0, "failed": 0, "updated": 1}' out
expect_output "test t { $input =>"$'\n'"$output"$'\n}' cat real/tests
expect_output 640 stat -c %a real/tests
expect_output real/tests readlink pair.test.llrw

# A test with an error stays, as does one that --only leaves out.
printf '%s\n' "$rule" "test broken { $input => nonsense }" "test left { $input => }" >kept
{ cat kept && echo "test t { $idle => $input }"; } >b.llrw
expect_error b.llrw:2 llrw test --update --only broken,t b.llrw >out
expect_contains '0 passed, 1 failed, 1 updated' out
expect_output "$(cat kept)"$'\n'"test t { $idle => unchanged }" cat b.llrw

# refuses TEXT FILE ARGUMENT...
refuses() {
    cp "$2" before
    expect_error "$1" llrw test --update "${@:3}" >out
    expect_lacks UPDATED out
    cmp before "$2"
}
refuses '--watch' b.llrw --watch b.llrw
expect_error 'not a regular file' llrw test --update <(cat b.llrw) --only left
# As an import of its own, the sibling runs without rules too.
echo 'import "pair.test"' >>all.llrw
refuses 'with different results' real/tests all.llrw
# LLVM upgrades this intrinsic as it reads it, so no expected half can hold it.
cat >lossy.llrw <<'END'
rule old { %r = fneg %x => %r = call <4 x float> @llvm.x86.sse.sqrt.ps(%x) }
test t { define <4 x float> @f(<4 x float> %x) { %r = fneg <4 x float> %x  ret <4 x float> %r } => }
END
refuses 'would not pass' lossy.llrw lossy.llrw

# A save in the meantime: llrw has read c.llrw by the time that it opens the pipe.
printf '%s\n' "$rule" "test t { $input => }" >c.llrw
mkfifo pipe
{ echo '; saved' >>c.llrw && echo "$rule"; } >pipe &
expect_error 'changed since it was read' llrw test --update c.llrw pipe >out
expect_contains 'FAILED t' out
expect_output "$rule"$'\n'"test t { $input => }"$'\n; saved' cat c.llrw

# Shipped files are updated only by their path.
mkdir -p prefix/bin prefix/share/llrw/rules
ln "$BUILD_DIR/bin/llrw-$LLVM_MAJOR" prefix/bin/llrw
cp c.llrw prefix/share/llrw/rules/shipped.llrw
echo 'import "shipped"' >mine.llrw
PATH=$PWD/prefix/bin:$PATH
refuses 'shipped rule files' prefix/share/llrw/rules/shipped.llrw shipped
refuses 'shipped rule files' prefix/share/llrw/rules/shipped.llrw mine.llrw
llrw test --update prefix/share/llrw/rules/shipped.llrw >out
expect_contains 'UPDATED t' out

# A file that was laid out still is, even with the lines that LLVM indents furthest.
cat >unwinds.llrw <<'END'
rule two { %r = mul %x, 2 => %r = shl %x, 1 }

test unwinds {
  declare void @g(i8)
  define void @f(i8 %x) personality i8 0 {
    %r = mul i8 %x, 2
    invoke void @g(i8 %r) to label %done unwind label %pad
  pad:
    landingpad i8 cleanup
    switch i8 %x, label %done [i8 0, label %done]
  done:
    ret void
  }
=>
}
END
llrw fmt --check unwinds.llrw
llrw test --update unwinds.llrw >out
expect_contains "1 updated" out
llrw fmt --check unwinds.llrw
