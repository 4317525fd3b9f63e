# shellcheck shell=bash
untidy=$'rule a{ret _=>erase} ; é\n\n\nsteps{once}'
tidy=$'rule a { ret _ => erase } ; é\n\nsteps { once }\n'

# --check changes nothing, and its diff is a patch.
printf %s "$untidy" >"my rules.llrw"
expect_status 1 llrw fmt --check "my rules.llrw" >changes
cmp "my rules.llrw" <(printf %s "$untidy")
patch -p0 <changes
cmp "my rules.llrw" <(printf %s "$tidy")
expect_output "" llrw fmt --check "my rules.llrw"
expect_status 1 llrw fmt --check --json - <<<"$untidy" >report
expect_contains '{"kind": "unformatted", "file": "<stdin>", "diff": "--- ' report

# A file that is laid out already is not written.
touch -d 2001-01-01 "my rules.llrw"
llrw fmt "my rules.llrw"
[[ $(date -r "my rules.llrw" +%Y) == 2001 ]] || fail "it was written again"

# Each is saved as it was found.
as_crlf() { sed -z 's/\n/\r\n/g'; }
as_cr() { tr '\n' '\r'; }
with_mark() { printf '\xEF\xBB\xBF' && cat; }
as_utf16() { as_crlf | iconv -f UTF-8 -t UTF-16; }
as_latin1() { iconv -f UTF-8 -t LATIN1; }
for save in as_crlf as_cr with_mark as_utf16 as_latin1; do
    printf %s "$untidy" | $save >saved.llrw
    llrw fmt saved.llrw
    cmp saved.llrw <(printf %s "$tidy" | $save) || fail "$save"
    llrw fmt --check saved.llrw
done
: >empty.llrw
llrw fmt --check empty.llrw

# A syntax error costs only its own file, and loses nothing.
mkdir -p set/below
printf 'rule  b { %%r = add %%x,, => erase }' | tee set/broken.llrw >broken
printf %s "$untidy" >set/below/good.llrw
echo 'x  =  1' >set/script.lua
chmod 640 set/below/good.llrw
expect_error "set/broken.llrw:1:" llrw fmt set
cmp broken set/broken.llrw
cmp set/below/good.llrw <(printf %s "$tidy")
[[ $(stat -c %a set/below/good.llrw) == 640 ]] || fail "the permissions changed"
expect_error "<stdin>:1:" llrw fmt - <set/broken.llrw >passed
cmp broken passed
expect_error "no rule file" llrw fmt set/script.lua
expect_error "missing.llrw: error: cannot read it" llrw fmt missing.llrw
expect_error "no file to format" llrw fmt
