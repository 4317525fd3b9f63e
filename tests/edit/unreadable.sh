# shellcheck shell=bash
# Modules that an old LLVM would write and then fail to read, or crash on.
cat >in.ll <<'END'
define void @first() {
  %slot = alloca i8
  call void @second()
  ret void
}
declare void @second()
define void @third() {
  call void dso_local_equivalent @second()
  ret void
}
define void @fourth() {
  call void dso_local_equivalent @third()
  ret void
}
END
script() { echo "return function(module) $1 end" >script.lua; }

script 'module:get("first").entry.first.next:set_callee(module:get("fourth"))
        module:get("first").entry.first.next:inline()'
llrw run -r script.lua in.ll -o out.ll
opt -passes=verify -S out.ll -o read.ll
expect_output 2 grep -c 'dso_local_equivalent @third' read.ll

script 'module.data_layout = "A5"'
echo 'rule moved { %r = alloca i8 => %r = addrspacecast (alloca i16, addrspace(5)) to i8* }' >moved.llrw
if ((LLVM_MAJOR == 14)); then
    expect_error "has the stack in another address space" llrw run -r script.lua in.ll -o out.bc
    expect_error "cannot hold an alloca" llrw run -r moved.llrw in.ll -o out.bc
    [[ ! -e out.bc ]] || fail "it was written"
    llrw run -r moved.llrw in.ll -o out.ll
    opt -passes=verify -disable-output out.ll
else
    for rules in script.lua moved.llrw; do
        llrw run -r $rules in.ll -o out.bc
        opt -passes=verify -disable-output out.bc
    done
fi

# A resolver that ends up behind an addrspacecast is an error, and no crash of the verifier.
cat >resolver.ll <<'END'
@variable = global i8 0
@chosen = ifunc void (), void ()* ()* @resolve
define void ()* @resolve() {
  ret void ()* null
}
END
script 'module:get("resolve"):replace_uses(module:get("variable"))
        module:get("variable").addrspace = 1'
expect_error "IFunc must have a Function resolver" llrw run -r script.lua resolver.ll -o out.ll
