# shellcheck shell=bash
# A scalable vector has no fixed number of lanes.
# shellcheck disable=SC2016 # the $ are the rule language's
cat >in.ll <<'END'
define void @f(<2 x i32> %fixed, <vscale x 2 x i32> %scalable) {
  %a = add <2 x i32> %fixed, zeroinitializer
  %b = add <vscale x 2 x i32> %scalable, zeroinitializer
  ret void
}
END
for pattern in 'add %x, _ where lanes(%x) == 2' 'add _, <_, _>' 'add <$n x i32> _, _'; do
    llrw find "$pattern" in.ll >found
    expect_contains '%a = ' found
    expect_lacks '%b = ' found
done
expect_output 1 llrw find -c 'add <vscale x $n x i32> _, _ where $n == 2' in.ll

cat >lengths.lua <<'END'
return function()
  local fixed, scalable = llrw.type "<2 x i32>", llrw.type "<vscale x 2 x i32>"
  assert(fixed.length == 2 and fixed.min_length == 2)
  assert(scalable.length == nil and scalable.min_length == 2)
end
END
llrw run -r lengths.lua in.ll -o out.ll
