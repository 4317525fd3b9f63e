; For random.lua to link from. Its names are among those that the script and the modules use.
%pair = type { i32, i8* }
@b = global %pair { i32 1, i8* bitcast (i32 (i32)* @new to i8*) }
@key = internal constant i32 7
declare i32 @work(i32)

define i32 @a(i32 %x) {
  %k = load i32, i32* @key
  %r = call i32 @new(i32 %k)
  ret i32 %r
}

define weak i32 @new(i32 %x) {
  store i32 %x, i32* getelementptr (%pair, %pair* @b, i32 0, i32 0)
  %r = call i32 @work(i32 %x)
  ret i32 %r
}

define void @note(i32 %x) {
  ret void
}
