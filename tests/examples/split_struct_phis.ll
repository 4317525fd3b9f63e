; The tenth Fibonacci number, 55, through a nested struct, an invoke and a doubled edge.
; REQUIRES: lli
; RUN: llrw run -r examples/split_struct_phis %s -o out.ll
; RUN: expect_lacks "phi {" out.ll
; RUN: expect_status 55 lli out.ll
define i32 @personality(...) {
  ret i32 0
}

define { i32, { i32 } } @seed() {
  ret { i32, { i32 } } { i32 0, { i32 } { i32 1 } }
}

define i32 @main() personality i32 (...)* @personality {
entry:
  %start = invoke { i32, { i32 } } @seed() to label %loop unwind label %failed
loop:
  %pair = phi { i32, { i32 } } [ %start, %entry ], [ %new, %loop ], [ %new, %loop ]
  %i = phi i32 [ 1, %entry ], [ %next, %loop ], [ %next, %loop ]
  %a = extractvalue { i32, { i32 } } %pair, 0
  %b = extractvalue { i32, { i32 } } %pair, 1, 0
  %sum = add i32 %a, %b
  %half = insertvalue { i32, { i32 } } %pair, i32 %b, 0
  %new = insertvalue { i32, { i32 } } %half, i32 %sum, 1, 0
  %next = add i32 %i, 1
  switch i32 %i, label %loop [ i32 3, label %loop
                               i32 10, label %done ]
done:
  ret i32 %b
failed:
  %pad = landingpad { i8*, i32 } cleanup
  ret i32 1
}
