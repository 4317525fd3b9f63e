# shellcheck shell=bash
# A slip on the command line costs no file.
# shellcheck source=tests/cli/capped.bash
source "$SOURCE_DIR/tests/cli/capped.bash"
cp in.ll other.ll
cp in.ll dump
cksum in.ll other.ll dump zero.llrw >before
refused() { expect_error "$1" llrw run -r zero.llrw "${@:2}"; }

refused 'cannot be empty' in.ll --out-dir ''
refused 'cannot be empty' in.ll --remarks=
refused 'a file of its own' -i --remarks in.ll other.ll
refused 'a file of its own' dump -o out --remarks ./dump
refused 'a file of its own' in.ll -o out --depfile out
refused 'a file of its own' in.ll -o out --depfile report --remarks report
refused 'would be overwritten' in.ll -o zero.llrw
refused 'would be overwritten' in.ll -o out --depfile zero.llrw
refused 'needs a target' in.ll -o - --depfile report
refused 'from 1 up' in.ll --max-rewrites 0
expect_error 'given with -r' llrw run zero.llrw
expect_output "$(cat before)" cksum in.ll other.ll dump zero.llrw
[[ ! -e out && ! -e report ]] || fail "a refused run wrote a file"
