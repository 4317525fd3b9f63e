# shellcheck shell=bash
# Where the sets for implicit parameters cannot be sure, they say so.
source "$SOURCE_DIR/tests/tools/igc.sh"
cat >in.ll <<'END'
declare i32 @__builtin_IB_get_work_dim()
define internal i32 @helper() {
  ret i32 0
}
define spir_kernel void @k() {
  %n = call i32 @__builtin_IB_get_work_dim()
  %m = call i32 @helper()
  ret void
}
!igc.functions = !{!0, !1}
!0 = !{i32 ()* @helper, !{!{!"function_type", i32 2}, !{!"implicit_arg_desc", !{i32 10}}}}
!1 = !{void ()* @k, !{!{!"function_type", i32 0}, !{!"implicit_arg_desc", !{i32 0}}}}
END
run() { llrw run -r "igc/$1_args" -D "igc=${3:-1.0.12504}" "$2" -o "$1.ll"; }

expect_error "@helper needs CONSTANT_BASE, which its caller @k lacks" run add in.ll
expect_error "@helper lists CONSTANT_BASE, but has no parameter" run resolve in.ll
expect_quiet run propagate in.ll
expect_quiet run add propagate.ll
expect_error "already has the parameter %constBase" run add add.ll
expect_error "the kernel @k calls __builtin_IB_get_work_dim, but has no WORK_DIM" run resolve add.ll

sed 's/!{i32 10}/!{i32 59}/' in.ll >unknown.ll
expect_error "@helper lists the implicit argument 59, which is not known" run propagate unknown.ll
sed 's/!{i32 10}/!{i32 20}/' in.ll >no_image.ll
expect_error "@helper lists IMAGE_HEIGHT for none of its parameters" run propagate no_image.ll

for rules in propagate add resolve; do
    expect_error "the implicit parameters of IGC 2.26 are not known" run $rules in.ll 2.26
done
# In 2.16 the id 10 is a local id, which a subroutine reads with an intrinsic.
expect_warning "were compared only with those of 1.0.12504" run propagate in.ll 2.16
expect_output $'helper:\nk: 0 10' list-implicit-args <propagate.ll
