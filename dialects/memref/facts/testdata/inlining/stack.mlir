// RUN: --inline

// A buffer of 1 KiB is allocated once, however many rounds use it.
// CHECK-LABEL: func.func @main
// CHECK-COUNT-3: memref.alloca
// CHECK-NOT: {{call|memref.alloca}}
// CHECK: return
// clang -O0 exits: 0
func.func private @scratch(%x: i32) -> i32 {
  %buffer = memref.alloca() : memref<256xi32>
  %at = arith.constant 255 : index
  memref.store %x, %buffer[%at] : memref<256xi32>
  %v = memref.load %buffer[%at] : memref<256xi32>
  return %v : i32
}
// gives: 0
func.func @main() -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %rounds = arith.constant 10000 : i32
  %up = scf.for %i = %zero to %rounds step %one iter_args(%sum = %zero) -> i32 : i32 {
    %v = func.call @scratch(%one) : (i32) -> i32
    %next = arith.addi %sum, %v : i32
    scf.yield %next : i32
  }
  %same = scf.while (%i = %zero) : (i32) -> i32 {
    %more = arith.cmpi ult, %i, %up : i32
    scf.condition(%more) %i : i32
  } do {
  ^body(%i: i32):
    %v = func.call @scratch(%i) : (i32) -> i32
    %next = arith.addi %v, %one : i32
    scf.yield %next : i32
  }
  cf.br ^down(%same : i32)
^down(%n: i32):
  %v = call @scratch(%n) : (i32) -> i32
  %less = arith.subi %v, %one : i32
  %more = arith.cmpi ne, %less, %zero : i32
  cf.cond_br %more, ^down(%less : i32), ^end
^end:
  return %less : i32
}

// -----

// Threads cannot share a buffer, and one of any size or number cannot be part of a frame.
// CHECK-LABEL: func.func @main
// CHECK: call @fixed
// CHECK: call @sized
// CHECK: call @repeated
// CHECK-NOT: call @scoped
// clang -O0 exits: 3
func.func private @fixed(%out: memref<i32>, %x: i32) {
  %buffer = memref.alloca() : memref<i32>
  memref.store %x, %buffer[] : memref<i32>
  memref.copy %buffer, %out : memref<i32> to memref<i32>
  return
}
func.func private @sized(%n: index, %x: i32) {
  %first = arith.constant 0 : index
  %buffer = memref.alloca(%n) : memref<?xi32>
  memref.store %x, %buffer[%first] : memref<?xi32>
  %v = memref.atomic_rmw addi %x, %buffer[%first] : (i32, memref<?xi32>) -> i32
  return
}
func.func private @repeated(%x: i32) {
  affine.for %i = 0 to 4 {
    %buffer = memref.alloca() : memref<256xi32>
    memref.store %x, %buffer[%i] : memref<256xi32>
    %v = memref.atomic_rmw addi %x, %buffer[%i] : (i32, memref<256xi32>) -> i32
  }
  return
}
func.func private @scoped(%n: index, %x: i32) {
  memref.alloca_scope {
    func.call @sized(%n, %x) : (index, i32) -> ()
  }
  return
}
// gives: 3
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rounds = arith.constant 4000 : index
  %three = arith.constant 3 : i32
  %out = memref.alloca() : memref<i32>
  scf.parallel (%i) = (%c0) to (%rounds) step (%c1) {
    func.call @fixed(%out, %three) : (memref<i32>, i32) -> ()
  }
  scf.for %i = %c1 to %rounds step %c1 {
    func.call @sized(%i, %three) : (index, i32) -> ()
    func.call @repeated(%three) : (i32) -> ()
    func.call @scoped(%i, %three) : (index, i32) -> ()
  }
  %v = memref.load %out[] : memref<i32>
  return %v : i32
}
