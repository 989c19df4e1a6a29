// RUN: --int-range-optimizations

// CHECK-LABEL: @counter
// CHECK: scf.for %[[i:.*]] =
// CHECK-NEXT: memref.store %true, %arg0[%[[i]]]
func.func @counter(%m: memref<?xi1>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %c8 step %c1 {
    %same = arith.remsi %i, %c8 : index
    %within = arith.cmpi ult, %i, %c8 : index
    memref.store %within, %m[%same] : memref<?xi1>
  }
  return
}

// CHECK-LABEL: @size
// CHECK: return %false
func.func @size(%m: memref<?xi1>) -> i1 {
  %c0 = arith.constant 0 : index
  %n = memref.dim %m, %c0 : memref<?xi1>
  %negative = arith.cmpi slt, %n, %c0 : index
  return %negative : i1
}

// An index of 32 bits may be negative here.
// CHECK-LABEL: @either_width
// CHECK: index.cmp slt
func.func @either_width(%x: i32) -> i1 {
  %c0 = index.constant 0
  %i = index.castu %x : i32 to index
  %negative = index.cmp slt(%i, %c0)
  return %negative : i1
}

// CHECK-LABEL: @both_widths
// CHECK: return %false
func.func @both_widths(%x: i16) -> i1 {
  %c0 = index.constant 0
  %i = index.castu %x : i16 to index
  %negative = index.cmp slt(%i, %c0)
  return %negative : i1
}
