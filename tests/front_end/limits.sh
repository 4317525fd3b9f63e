# shellcheck shell=bash disable=SC2016
# The wording and place of the errors that take a generated file to provoke.

# repeat COUNT TEXT
repeat() { awk -v count="$1" -v text="$2" 'BEGIN { while (count--) printf "%s", text }'; }

# refused PLACE_AND_MESSAGE: standard input is the rule file.
refused() {
    cat >r.llrw
    expect_error "$1" llrw check r.llrw
}

printf 'rule\0' | refused 'r.llrw: error: this is not a rule file: it holds NUL bytes'

too_deep='error: this nests deeper than the limit of 200'
repeat 300 '(' | refused "r.llrw:1:201: $too_deep"
# 200 negations are allowed, but leave no room for the `where` around them.
printf 'rule a { call @f() where %s true => keep }' "$(repeat 200 '~')" | refused "r.llrw:1:26: $too_deep"

printf 'option a = %s' "$(repeat 16385 9)" |
    refused 'r.llrw:1:12: error: this number has more digits than the limit of 16384'

rows="$(repeat 499 '1, ')1"
printf 'for $a in %s {\nfor $b in %s { }\n}' "$rows" "$rows" |
    refused 'r.llrw:2:1: error: the families expand past the limit of 100000 rules'
printf 'for $a in %s {\nfor $b in %s {\nrule a { fence => keep }\n}\n}' "$rows" "$rows" |
    refused 'r.llrw:3:6: error: the rules expand past the limit of 100000 rules, 1000000 commuted forms or 4000000 operands'

printf 'steps {\n%s\n}' "$(repeat 5001 'once\n')" >half.llrw
printf 'steps {\ninclude "half"\ninclude "half"\n}' |
    refused 'r.llrw:3:9: error: the steps expand past the limit of 10000'
printf 'steps {\n%s\n}' "$(repeat 10001 'once\n')" |
    refused 'r.llrw:10002:1: error: the steps expand past the limit of 10000'

for i in {1..200}; do echo "import \"i$((i + 1))\"" >"i$i.llrw"; done
echo 'import "i1"' | refused 'i199.llrw:1:8: error: imports nest deeper than the limit of 200'
