# shellcheck shell=bash
# A folder stands for the IR below it.
echo 'rule zero { %r = add %x, 0 => %r = %x }' >r.llrw
mkdir -p 'my ir/a/b' 'my ir/.hidden' empty
for file in one.ll a/one.ll a/b/two.ll .hidden/three.ll notes.txt; do
    printf 'define i8 @f(i8 %%x) {\n  %%y = add i8 %%x, 0\n  ret i8 %%y\n}\n' >"my ir/$file"
done
llrw run 'my ir/one.ll' -o 'my ir/a/code.bc'
ln -s .. 'my ir/a/loop'
expect_output 4 llrw find --count 'add _, 0' 'my ir'

# The results keep their paths, and are no inputs the next time.
for _ in first second; do
    llrw run -r r.llrw -j 2 --out-dir 'my ir/out' 'my ir/'
    expect_output 'a/b/two.ll a/code.bc a/one.ll one.ll' \
        sh -c "find 'my ir/out' -type f -printf '%P\n' | sort | xargs"
done
expect_status 1 llrw find 'add _, 0' 'my ir/out'
expect_error 'has no .ll or .bc file' llrw find 'add _, 0' empty
expect_error '-o takes one input' llrw run -r r.llrw 'my ir' -o out.ll
