// RUN: --buffer-hoisting --buffer-loop-hoisting --optimize-allocation-liveness

// CHECK-LABEL: func @out_of_loops
// CHECK: %[[M:.*]] = memref.alloc()
// CHECK-NEXT: scf.for
// CHECK: memref.alloc(%
// CHECK-NEXT: memref.store
// CHECK-NEXT: memref.dealloc
// CHECK: memref.dealloc %[[M]]
// CHECK-NEXT: return
// gives: 3
func.func @out_of_loops() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %true = arith.constant true
  %r = scf.for %i = %c1 to %c3 step %c1 iter_args(%sum = %c0) -> index {
    %growing = memref.alloc(%i) : memref<?xindex>
    memref.store %i, %growing[%c0] : memref<?xindex>
    %x = scf.if %true -> index {
      %m = memref.alloc() : memref<index>
      memref.store %i, %m[] : memref<index>
      %y = memref.load %m[] : memref<index>
      memref.dealloc %m : memref<index>
      scf.yield %y : index
    } else {
      scf.yield %c0 : index
    }
    memref.dealloc %growing : memref<?xindex>
    %next = arith.addi %sum, %x : index
    scf.yield %next : index
  }
  return %r : index
}

// Each round reads the buffer of the one before.
// CHECK-LABEL: func @carried
// CHECK: scf.for
// CHECK-NEXT: memref.alloc
// gives: 1
func.func @carried() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %first = memref.alloca() : memref<index>
  memref.store %c0, %first[] : memref<index>
  %r:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%old = %first, %seen = %c0) -> (memref<index>, index) {
    %m = memref.alloc() : memref<index>
    memref.store %i, %m[] : memref<index>
    %x = memref.load %old[] : memref<index>
    scf.yield %m, %x : memref<index>, index
  }
  return %r#1 : index
}
