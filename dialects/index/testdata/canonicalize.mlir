// RUN: --canonicalize

// CHECK-LABEL: func @either_width
// CHECK: %[[SUM:.*]] = index.add %arg0, %idx5
// CHECK: return %[[SUM]], %true
func.func @either_width(%x: index) -> (index, i1) {
  %two = index.constant 2
  %three = index.constant 3
  %first = index.add %two, %x
  %second = index.add %first, %three
  %clamped = index.minu %x, %two
  %below = index.cmp ult(%clamped, %three)
  return %second, %below : index, i1
}

// CHECK-LABEL: func @depends_on_width
// CHECK: index.divu
// CHECK: index.minu
// CHECK: index.minu
func.func @depends_on_width(%x: index) -> (index, index) {
  %large = index.constant 4294967296
  %two = index.constant 2
  %half = index.divu %large, %two
  %first = index.minu %x, %large
  %second = index.minu %first, %two
  return %half, %second : index, index
}

// CHECK-LABEL: func @differences
// CHECK: index.cmp eq(%arg0, %arg1)
// CHECK: index.cmp ugt(%{{.*}}, %idx0)
func.func @differences(%x: index, %y: index) -> (i1, i1) {
  %zero = index.constant 0
  %difference = index.sub %x, %y
  %same = index.cmp eq(%difference, %zero)
  %unequal = index.cmp ugt(%difference, %zero)
  return %same, %unequal : i1, i1
}
