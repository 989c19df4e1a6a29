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
