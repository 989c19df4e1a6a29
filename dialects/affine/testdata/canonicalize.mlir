// RUN: opt %s --canonicalize --mlir-print-local-scope

// CHECK-LABEL: @composed
// CHECK: [%arg3 * 2 + symbol(%arg2)]
func.func @composed(%v: memref<?xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to 4 {
    %0 = affine.apply affine_map<(d0) -> (d0 * 2)>(%i)
    %1 = affine.apply affine_map<(d0, d1) -> (d0 + d1 - 1)>(%0, %n)
    affine.store %x, %v[%1 + 1] : memref<?xf32>
  }
  return
}

// -----

// CHECK-LABEL: @decided_by_bounds
// CHECK: [%arg2 floordiv 8, %arg3]
func.func @decided_by_bounds(%m: memref<8x8xf32>, %x: f32) {
  affine.for %i = 0 to 64 step 8 {
    affine.for %j = 0 to 8 {
      affine.store %x, %m[(%i + %j) floordiv 8, (%i + %j) mod 8] : memref<8x8xf32>
    }
  }
  return
}

// -----

// CHECK-LABEL: @needless_bound
// CHECK: = affine_map<(d0) -> (d0)>(%arg2) to affine_map<(d0) -> (d0 + 4)>(%arg2)
func.func @needless_bound(%v: memref<?xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    affine.for %j = max affine_map<(d0) -> (0, d0)>(%i) to min affine_map<(d0) -> (d0 + 4, 100)>(%i) {
      affine.store %x, %v[%j] : memref<?xf32>
    }
  }
  return
}

// -----

// CHECK-LABEL: @never_runs
// CHECK-NEXT: return %arg0
func.func @never_runs(%x: f32) -> f32 {
  %r = affine.for %i = 4 to 4 iter_args(%a = %x) -> (f32) {
    %0 = arith.negf %a : f32
    affine.yield %0 : f32
  }
  return %r : f32
}

// -----

// CHECK-LABEL: @swaps_forever
// CHECK-NEXT: affine.for
func.func @swaps_forever(%n: index, %k: index) -> index {
  %r, %s = affine.for %i = 0 to 3 iter_args(%a = %n, %b = %k) -> (index, index) {
    affine.yield %b, %a : index, index
  }
  return %r : index
}

// -----

// CHECK-LABEL: @known_condition
// CHECK-NEXT: return %arg1
func.func @known_condition(%n: index, %k: index) -> index {
  %r = affine.if affine_set<() : (1 == 0)>() -> index {
    affine.yield %n : index
  } else {
    affine.yield %k : index
  }
  return %r : index
}

// -----

// CHECK-LABEL: @nested_min
// CHECK-NEXT: affine.min affine_map<()[s0, s1] -> (8, s1, s0)>()[%arg1, %arg0]
func.func @nested_min(%n: index, %k: index) -> index {
  %0 = affine.min affine_map<()[s0] -> (s0, 8)>()[%n]
  %r = affine.min affine_map<()[s0, s1] -> (s0, s1, 8)>()[%0, %k]
  return %r : index
}

// -----

// CHECK-LABEL: @by_zero
// CHECK-NEXT: ub.poison
func.func @by_zero() -> index {
  %c0 = arith.constant 0 : index
  %r = affine.apply affine_map<()[s0] -> (4 floordiv s0)>()[%c0]
  return %r : index
}

// -----

memref.global constant @g : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>

// CHECK-LABEL: @constant_global
// CHECK-NEXT: arith.constant 3
func.func @constant_global() -> i32 {
  %0 = memref.get_global @g : memref<2x2xi32>
  %r = affine.load %0[1, 0] : memref<2x2xi32>
  return %r : i32
}

// -----

// CHECK-LABEL: @constant_digits
// CHECK-NEXT: arith.constant 208
func.func @constant_digits() -> index {
  %c = arith.constant -7 : index
  %0:3 = affine.delinearize_index %c into (2, 3) : index, index, index
  %r = affine.linearize_index [%0#2, %0#1, %0#0] by (10, 10) : index
  return %r : index
}

// -----

// CHECK-LABEL: @split_and_joined
// CHECK-NEXT: return %arg0
func.func @split_and_joined(%n: index, %k: index) -> index {
  %0:3 = affine.delinearize_index %n into (2, %k, 4) : index, index, index
  %r = affine.linearize_index [%0#0, %0#1, %0#2] by (2, %k, 4) : index
  return %r : index
}

// -----

// CHECK-LABEL: @split_and_summed
// CHECK-NEXT: return %arg0
func.func @split_and_summed(%n: index) -> index {
  %0:2 = affine.delinearize_index %n into (4) : index, index
  %r = affine.apply affine_map<()[s0, s1] -> (s0 * 4 + s1)>()[%0#0, %0#1]
  return %r : index
}

// -----

// CHECK-LABEL: @joined_and_split
// CHECK-NEXT: affine.delinearize_index %arg1 into (2, 4)
func.func @joined_and_split(%n: index, %k: index) -> index {
  %0 = affine.linearize_index disjoint [%n, %k] by (3, 8) : index
  %1, %r, %2 = affine.delinearize_index %0 into (3, 2, 4) : index, index, index
  return %r : index
}

// -----

// CHECK-LABEL: @unit_base
// CHECK-NEXT: return %arg0
func.func @unit_base(%n: index) -> index {
  %r, %0 = affine.delinearize_index %n into (8, 1) : index, index
  return %r : index
}
