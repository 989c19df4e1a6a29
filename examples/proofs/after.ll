define i32 @average(i32 noundef %x, i32 noundef %y) {
  %both = and i32 %x, %y
  %one = xor i32 %x, %y
  %half = lshr i32 %one, 1
  %r = add nuw i32 %both, %half
  ret i32 %r
}

define i1 @grows(i32 %x) {
  ret i1 true
}

define i32 @count(i32 %n) {
  ret i32 %n
}
