# shellcheck shell=bash
# The flags that exec shares with run.
source "$SOURCE_DIR/tests/exec/common.bash"
write_swap
cat >twice.ll <<'END'
define i32 @g(i32 %a, i32 %b) {
  %1 = xor i32 %a, %b
  %2 = add i32 %1, 0
  %3 = xor i32 %2, 5
  ret i32 %3
}
END
# Whatever the command does with its own streams, the reports come out of llrw's.
both=(-- sh -c 'exec 2>/dev/null; opt -S -passes=verify in.ll >in.out; opt -S -passes=verify twice.ll >twice.out')

llrw exec -r swap.llrw --trace --stats "${both[@]}" 2>stderr
expect_contains 'twice.ll (before pipeline): rewrite 2: swap in @g' stderr
expect_contains '  + %r = or i32 %a, %b' stderr
grep -qE '^ +3 +3 +[0-9.]+  swap$' stderr

llrw exec -r swap.llrw --diff "${both[@]}" >changes
expect_output '-  %r = xor i32 %a, %b
+  %r = or i32 %a, %b
-  %1 = xor i32 %a, %b
+  %1 = or i32 %a, %b
-  %3 = xor i32 %2, 5
+  %3 = or i32 %2, 5' grep '^[-+] ' changes
expect_lacks llrw.unnamed twice.out

# Fuel and numbers are for each module, over all positions.
llrw exec -r swap.llrw --after pipeline -r std/peephole --fuel 1 "${both[@]}"
expect_lacks xor in.out
expect_contains '%2 = add i32 %1, 0' twice.out
expect_contains '%3 = xor' twice.out
llrw exec -r swap.llrw --after pipeline -r std/peephole --trace --stats --diff --json "${both[@]}" >output 2>stderr
grep -q '"kind": "rewrite", "number": 3, .*"input": "twice.ll", "position": "after pipeline"' stderr
grep -q '"kind": "stats", "rule": "swap", "tried": 3, "fired": 3, .*"position": "before pipeline"' stderr
expect_contains '{"kind": "diff", "input": "twice.ll", "position": "after pipeline", "rewrites": 1,' output

# An option or a rule's name need be known at one position only.
mkdir -p 'my, 100%/platforms'
echo 'return { lanes = 7 }' >'my, 100%/platforms/mine.lua'
cat >'my, 100%/say.lua' <<'END'
local text = llrw.option { name = "text", default = "" }
return function() llrw.remark(text .. llrw.platform.lanes) end
END
llrw exec -I 'my, 100%' --platform mine -D $'text=a,b=%41 "\'\né' --remarks remarks --skip swap \
    -r swap.llrw --after pipeline -r say "${both[@]}"
expect_contains xor in.out
expect_output 2 grep -cF $'"message": "a,b=%41 \\"\'\\né7"' remarks
expect_error "did you mean 'text'" llrw exec -I 'my, 100%' -D txt=1 -r swap.llrw --after pipeline -r say "${both[@]}"
expect_error "did you mean 'swap'" llrw exec --only swop -r swap.llrw --after pipeline -r std/peephole "${both[@]}"
expect_error 'would be overwritten' llrw exec -r swap.llrw --remarks swap.llrw "${both[@]}"

echo 'return function() error("must not run") end' >bad.lua
llrw exec -r bad.lua -r swap.llrw --skip bad.lua "${both[@]}"
