// gives: 64, -4, -3, true, false, 249
func.func @ops() -> (index, index, index, i1, i1, index) {
  %x = index.constant -7
  %y = index.constant 2
  %size = index.sizeof
  %floor = index.floordivs %x, %y
  %ceil = index.ceildivs %x, %y
  %less = index.cmp slt(%x, %y)
  %below = index.cmp ult(%x, %y)
  %byte = index.casts %x : index to i8
  %back = index.castu %byte : i8 to index
  return %size, %floor, %ceil, %less, %below, %back : index, index, index, i1, i1, index
}

// fails: divides by zero
func.func @by_zero() {
  %zero = index.constant 0
  %r = index.divu %zero, %zero
  return
}
