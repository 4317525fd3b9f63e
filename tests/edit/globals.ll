; For the tests of what belongs to a global.
$twice = comdat any
$pair = comdat any
@count = internal global i32 0, comdat($twice)
@first = linkonce_odr global i32 0, comdat($pair), !type !0, !type !1
@second = linkonce_odr global i32 0, comdat($pair)
@side = internal global i32 0, !associated !{i32* @second}
@maybe = extern_weak global i32
@labels = internal constant i8* blockaddress(@jump, %target)
@raw = global i32 (i32)* no_cfi @work
@llvm.used = appending global [2 x i8*] [i8* bitcast (i32 (i32)* @work to i8*), i8* bitcast (i32* @side to i8*)], section "llvm.metadata"
@llvm.global_ctors = appending global [2 x { i32, void ()*, i8* }] [{ i32, void ()*, i8* } { i32 1, void ()* @early, i8* null }, { i32, void ()*, i8* } { i32 2, void ()* @late, i8* null }]
@other_name = alias void (), void ()* @late

declare i32 @personality(...)

define i32 @work(i32 %x) {
  ret i32 %x
}

define linkonce_odr i32 @twice(i32 %x) comdat personality i32 (...)* @personality {
  ret i32 %x
}

define internal void @early() {
  ret void
}

define void @late() {
  ret void
}

define i32 @jump(i32 %x) {
  %to = load i8*, i8** @labels
  indirectbr i8* %to, [label %target]
target:
  ret i32 %x
}

define i32 @again(i32 %x) {
  %r = call i32 @again(i32 %x)
  ret i32 %r
}

define i32 @main() {
  %a = call i32 dso_local_equivalent @work(i32 7)
  %b = call i32 @jump(i32 %a)
  ret i32 %b
}

!0 = !{i64 0, !"A"}
!1 = !{i64 0, !"B"}
