# shellcheck shell=bash
# Errors that name their cause.
cat >in.ll <<'END'
@g = global i8 0
@llvm.compiler.used = appending global [1 x i8*] [i8* @g], section "llvm.metadata"
define i32 @f(i32 %x) {
  %a = add i32 %x, 1
  ret i32 %a
}
END
fails() {
    echo "return function(module) $2 end" >script.lua
    expect_error "$1" llrw run -r script.lua in.ll -o out.ll
}
fails "@g is still used, by @llvm.compiler.used" 'module:get("g"):erase()'
fails "%a is still used, in @f: ret i32 %a" 'module:get("f").entry.first:erase()'

fails "the size of <vscale x 4 x i8> is nil, since it is scalable" \
    'local size = llrw.type("<vscale x 4 x i8>").store_size; assert(size == nil); return size + 1'
fails "other" 'assert(not llrw.type("<vscale x 4 x i8>").size); error("other")'
expect_lacks scalable stderr
