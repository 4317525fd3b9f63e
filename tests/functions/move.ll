; For move.lua.

; CHECK: declare i32 @scale(i32, i32, {{.*}})
define internal i32 @scale(i32 %x, i32 %factor, i32* %log) {
entry:
  %m = mul i32 %x, %factor
  store i32 %m, i32* %log
  ret i32 %m
}

; Its attributes were written for no body, and go where this one makes them false.
; CHECK: define i32 @double(i32 %x, {{.*}} %log)
; CHECK-NEXT: entry:
; CHECK-NEXT: %m = mul nsw i32 %x, 2
declare i32 @double(i32, i32*) readnone

; CHECK: define i32 @moved(i32 %x, i32 %factor, {{.*}} %log) {
; CHECK-NEXT: entry:
; CHECK-NEXT: %m = mul i32 %x, %factor
declare i32 @moved(i32, i32, i32*)

; CHECK: define i32 @long(i32 %a) {
; CHECK-NEXT: %[[CALL:.*]] = call i32 @outlined(i32 %a)
; CHECK-NEXT: %b{{[0-9]+}} = add i32 5, 1
; CHECK-NEXT: %c{{[0-9]*}} = mul i32 %b
; CHECK-NEXT: ret i32 %[[CALL]]
define i32 @long(i32 %a) {
  %b = add i32 %a, 1
  %c = mul i32 %b, %b
  ret i32 %c
}

; CHECK: define i32 @outlined(i32 %0) {
; CHECK-NEXT: entry:
; CHECK-NEXT: %b = add i32 %0, 1
; CHECK-NEXT: %c = mul i32 %b, %b
; CHECK-NEXT: ret i32 %c
; CHECK-NOT: {{readnone|memory\(none\)}}
