; What belongs to globals: comdats, aliases, block addresses and LLVM's own lists.
$key = comdat any
@guard = linkonce_odr global i32 0, comdat($key), !type !0, !type !1
@side = internal global i32 1, section "side", !associated !{i32* @guard}
@shared = common global i32 0
@maybe = extern_weak global i32
@hidden = hidden thread_local global i32 2
@exported = dllexport global i32 3
@labels = internal constant [1 x i8*] [i8* blockaddress(@jump, %target)]
@llvm.used = appending global [2 x i8*] [i8* bitcast (i32 (i32)* @work to i8*), i8* bitcast (i32* @side to i8*)], section "llvm.metadata"
@llvm.global_ctors = appending global [1 x { i32, void ()*, i8* }] [{ i32, void ()*, i8* } { i32 1, void ()* @start, i8* bitcast (i32* @guard to i8*) }]
@alias = alias i32 (i32), i32 (i32)* @work
@chosen = ifunc i32 (i32), i32 (i32)* ()* @resolve

declare extern_weak i32 @optional(i32)
declare dllimport i32 @imported(i32)

define i32 @work(i32 %x) prefix i32 1 !prof !{!"function_entry_count", i64 3} {
  %r = call i32 @key(i32 %x), !callees !{i32 (i32)* @optional}
  ret i32 %r
}

define linkonce_odr i32 @key(i32 %x) comdat {
  %old = load i32, i32* @guard, !tbaa !2
  %r = call i32 dso_local_equivalent @work(i32 %old)
  %s = call i32 no_cfi @work(i32 %r)
  ret i32 %s
}

define internal i32 (i32)* @resolve() {
  ret i32 (i32)* @key
}

define internal void @start() {
  ret void
}

define i32 @jump(i32 %x) {
  %to = load i8*, i8** getelementptr ([1 x i8*], [1 x i8*]* @labels, i32 0, i32 0)
  indirectbr i8* %to, [label %target]
target:
  ret i32 %x
}

!0 = !{i64 0, !"A"}
!1 = !{i64 0, !"B"}
!2 = !{!3, !3, i64 0}
!3 = !{!"int", !{!"root"}, i64 0}
