// RUN: --loop-invariant-code-motion --allow-unregistered-dialect

// CHECK: arith.muli
// CHECK-NEXT: scf.for
// CHECK-NEXT: arith.addi
// CHECK-NEXT: scf.for
// CHECK-NEXT: arith.divui
// CHECK-NEXT: memref.load
// CHECK-NEXT: "x.op"
// CHECK-NEXT: scf.if
func.func @nest(%n: index, %c: i1, %m: memref<f32>) {
  scf.for %i = %n to %n step %n {
    scf.for %j = %n to %n step %n {
      %out_of_both = arith.muli %n, %n : index
      %out_of_one = arith.addi %out_of_both, %i : index
      %may_trap = arith.divui %n, %n : index
      %reads = memref.load %m[] : memref<f32>
      "x.op"() : () -> ()
      %uses_the_counter = scf.if %c -> index { scf.yield %j : index } else { scf.yield %n : index }
    }
  }
  return
}

// -----

// Sizes and views of an argument move. A promise about it holds only where it is made.
// CHECK-LABEL: func @shapes
// CHECK: memref.dim
// CHECK: tensor.dim
// CHECK: memref.subview
// CHECK: scf.for
// CHECK: memref.assume_alignment
// CHECK: memref.distinct_objects
// CHECK: memref.memory_space_cast
func.func @shapes(%m: memref<?xi8>, %four: memref<4xi8>, %u: memref<*xi8>, %t: tensor<?xi8>, %n: index) {
  %c0 = arith.constant 0 : index
  scf.for %i = %c0 to %n step %n {
    %a = memref.assume_alignment %m, 64 : memref<?xi8>
    %b:2 = memref.distinct_objects %m, %four : memref<?xi8>, memref<4xi8>
    %c = memref.memory_space_cast %u : memref<*xi8> to memref<*xi8, 1>
    %d = memref.dim %m, %c0 : memref<?xi8>
    %e = tensor.dim %t, %c0 : tensor<?xi8>
    %f = memref.subview %four[0] [2] [1] : memref<4xi8> to memref<2xi8, strided<[1]>>
  }
  return
}
