define i32 @nest(i1 %c, i32 %n) {
entry:
  switch i32 %n, label %side [ i32 0, label %outer
                               i32 1, label %outer ]
side:
  br label %outer
outer:
  %i = phi i32 [ 1, %entry ], [ 1, %entry ], [ %j, %next ], [ 2, %side ], [ %i, %skip ]
  %same = phi i32 [ %n, %entry ], [ %n, %entry ], [ 0, %next ], [ %n, %side ], [ 0, %skip ]
  br i1 %c, label %inner, label %skip
inner:
  %j = add i32 %i, 1
  switch i32 %j, label %inner [ i32 7, label %next
                                i32 8, label %early ]
next:
  br label %outer
skip:
  br i1 %c, label %outer, label %done
early:
  br label %done
done:
  ret i32 %i
}

define void @by_address() {
entry:
  indirectbr i8* blockaddress(@by_address, %spin), [label %spin]
spin:
  br label %spin
}
