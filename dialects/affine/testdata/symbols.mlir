// RUN: --canonicalize

// What is computed from symbols is a symbol, although it may be undefined and so cannot leave the loop.
// CHECK-LABEL: @symbols_that_divide
// CHECK: affine.load %arg0[symbol(%{{.*}})]
func.func @symbols_that_divide(%m: memref<?xindex>, %n: index, %d: index) {
  affine.for %i = 0 to %n {
    %rest = arith.remsi %n, %d : index
    %quotient = affine.apply affine_map<()[s0, s1] -> (s0 floordiv s1)>()[%n, %d]
    %high, %low = affine.delinearize_index %n into (%d) : index, index
    %x = affine.load %m[symbol(%rest)] : memref<?xindex>
    affine.store %x, %m[symbol(%quotient) + symbol(%low)] : memref<?xindex>
  }
  return
}

// CHECK-LABEL: @no_dimension_as_symbol
func.func @no_dimension_as_symbol(%m: memref<?xindex>, %n: index, %d: index) {
  affine.for %i = 0 to %n {
    %quotient = arith.divsi %n, %d : index
    %sum = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%i)[%quotient]
    %twice = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%sum]
    memref.store %twice, %m[%i] : memref<?xindex>
  }
  return
}
