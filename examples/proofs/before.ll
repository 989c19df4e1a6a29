define i32 @average(i32 noundef %x, i32 noundef %y) {
  %wide_x = zext i32 %x to i64
  %wide_y = zext i32 %y to i64
  %sum = add i64 %wide_x, %wide_y
  %half = lshr i64 %sum, 1
  %r = trunc i64 %half to i32
  ret i32 %r
}

define i1 @grows(i32 %x) {
  %next = add i32 %x, 1
  %r = icmp sgt i32 %next, %x
  ret i1 %r
}

define i32 @count(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %i, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %i
}
