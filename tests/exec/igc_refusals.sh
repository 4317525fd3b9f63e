# shellcheck shell=bash
# The IGC sets refuse the edits that would harm the real compiler, and say what to do instead.
source "$SOURCE_DIR/tests/exec/common.bash"

# refused TEXT ARG...: before the command starts.
refused() {
    expect_error "$1" llrw exec --platform dg2 "${@:2}" -- touch started
    [[ ! -e started ]] || fail "the command was started: ${*:2}"
}

for rules in igc/implicit_args igc/all; do
    refused igc/request_args -r $rules
    for position in --before --after --instead; do
        refused igc/request_args $position WIFuncsAnalysis -r $rules
        expect_contains --against stderr
    done
done

only="works only just before WIFuncsAnalysis"
refused "$only" -r igc/request_args
refused "$only" --instead WIFuncsAnalysis -r igc/request_args
refused "$only" --before EmitPass -r igc/request_args

need_igc
compile=(ocloc compile -q -device dg2 -options -cl-std=CL2.0 -file)
kernels=$SOURCE_DIR/tests/conformance/kernels

# A comparison does no harm, and finds no difference.
for kernel in "$kernels"/*.cl; do
    llrw exec --platform dg2 --against WIFuncsAnalysis -r igc/implicit_args -- "${compile[@]}" "$kernel"
done
llrw exec --platform dg2 --before 'WIFuncsAnalysis#1' -r igc/request_args -- \
    "${compile[@]}" "$kernels/helpers.cl"

cat >append.lua <<'EOF'
local open_lists = require "igc.implicit_lists"
return function()
  local lists = open_lists()
  lists:append(next(lists.records), { 5 })
  lists:save()
end
EOF
expect_error "never reads them back" \
    llrw exec --before WIFuncsAnalysis -r append.lua -- "${compile[@]}" "$kernels/helpers.cl"

echo 'return { extends = "dg2", cache = { load = function() return 99 end } }' >control.lua
cat >tag.lua <<'EOF'
local cache = require "igc.cache_policy"
return function(module)
  cache.load_at(0, module:declare("i8* @llvm.genx.GenISA.SWStackPtr.p0i8(i8*)"))
end
EOF
expect_error "99 is no known cache control" llrw exec --platform ./control.lua -D shader=raytracing \
    --before EmitPass -r tag.lua -- "${compile[@]}" "$kernels/helpers.cl"
