# shellcheck shell=bash
# Which parameters are uniform: pushed ones, and implicit ones whose ids have two meanings.
cat >uniform.lua <<'EOF'
return function(module)
  local names = {}
  for _, param in ipairs(module:get("f").params) do
    if param:is_uniform() then names[#names + 1] = param.name end
  end
  print(table.concat(names, " "))
end
EOF

# uniform FUNCTION_TYPE PARAMETERS IDS MODULE_MD: prints the names of the uniform parameters.
uniform() {
    local id list=
    for id in $3; do
        list+=", !{i32 $id}"
    done
    cat >in.ll <<EOF
define void @f($2) {
  ret void
}
!igc.functions = !{!0}
!0 = !{void (${2// %[a-z]/})* @f, !{!{!"function_type", i32 $1}, !{!"implicit_arg_desc"$list}}}
!IGCMetadata = !{!1}
!1 = !{!"ModuleMD", $4}
EOF
    llrw run -r uniform.lua --platform dg2 in.ll -o out.ll 2>&1 | but_pointer_warning
}

pushed() {
    local dependency i=0 list=
    for dependency; do
        list+=", !{!\"pushAnalysisWIInfosVec[$((i++))]\", !{!\"argDependency\", i32 $dependency}}"
    done
    echo "!{!\"pushInfo\", !{!\"pushAnalysisWIInfos\"$list}}"
}

seven='float %a, float %b, float %c, float %d, float %e, float %f, float %g'
expect_output "a b c" uniform 0 "$seven" "" "$(pushed 0 1 2 3 4 5 6)"
expect_output "a b c d e g" uniform 0 "$seven" "" "$(pushed 6 0)"
expect_output "" uniform 0 'float %a' "" "$(pushed 6)"
# The implicit ones, R0 and a local id, stand before the pushed ones.
expect_output "a r p" uniform 0 'i16 %a, <8 x i32> %r, i16 %x, i16 %p, i16 %q' "0 7" "$(pushed 0 6)"
# Only an entry has pushed parameters.
expect_output "w" uniform 2 'i32 %a, i32 %w' 2 "$(pushed 6)"
expect_output "" uniform 0 'float %a' "" "$(pushed 0 0)"

# The stack id is 58 up to 2.28 and 54 in 2.29 and 2.30; otherwise those ids are pointers.
either='!{!"compOpt", !{!"ForceVRTGRFCeiling", i32 0}}, !{!"HitGroups"}'
for id in 54 58; do
    expect_output "r" uniform 0 '<8 x i32> %r, i16 %s' "0 $id" "$either"
    expect_output "r p" uniform 0 '<8 x i32> %r, i8 addrspace(1)* %p' "0 $id" "$either"
done
