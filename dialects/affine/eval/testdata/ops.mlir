// gives: -4, 1, -7, -2, 3, -7
func.func @indices() -> (index, index, index, index, index, index) {
  %x = arith.constant -7 : index
  %0 = affine.apply affine_map<(i) -> (i floordiv 2)>(%x)
  %1 = affine.max affine_map<(i) -> (i, i mod 2)>(%x)
  %2 = affine.min affine_map<(i) -> (i, 0)>(%x)
  %3:2 = affine.delinearize_index %x into (5) : index, index
  %4 = affine.linearize_index [%3#0, %3#1] by (5) : index
  return %0, %1, %2, %3#0, %3#1, %4 : index, index, index, index, index, index
}

// gives: 21, 15, [0, 3]
func.func @loops() -> (i32, i32, vector<2xi32>) {
  %zero = arith.constant 0 : i32
  %m = memref.alloca() : memref<8xi32>
  %sum = affine.for %i = 0 to 8 iter_args(%s = %zero) -> i32 {
    %n = arith.index_cast %i : index to i32
    %x = affine.if affine_set<(i) : (i mod 2 - 1 == 0)>(%i) -> i32 {
      affine.yield %n : i32
    } else {
      affine.yield %zero : i32
    }
    affine.store %x, %m[%i] : memref<8xi32>
    %next = arith.addi %s, %x : i32
    affine.yield %next : i32
  }
  %five = affine.load %m[5] : memref<8xi32>
  %total = arith.addi %sum, %five : i32
  %product = affine.parallel (%i) = (1) to (6) step (2) reduce ("muli") -> i32 {
    %x = affine.load %m[%i] : memref<8xi32>
    affine.yield %x : i32
  }
  %v = affine.vector_load %m[2] : memref<8xi32>, vector<2xi32>
  return %total, %product, %v : i32, i32, vector<2xi32>
}

// gives: 4, -4, 0
func.func @terms_may_leave_the_range() -> (index, index, index) {
  %large = arith.constant 4611686018427387905 : index
  %less = arith.constant 4611686018427387904 : index
  %seven = arith.constant 7 : index
  %minus = arith.constant -2 : index
  %a = affine.apply affine_map<(d0, d1) -> (d0 * 4 - d1 * 4)>(%large, %less)
  %b = affine.apply affine_map<(d0) -> (d0 floordiv -2)>(%seven)
  %c = affine.apply affine_map<(d0)[s0] -> (((d0 * s0) floordiv 100) floordiv s0)>(%seven)[%minus]
  return %a, %b, %c : index, index, index
}

// gives: poison, poison, poison
func.func @overflow() -> (index, index, index) {
  %large = arith.constant 4611686018427387904 : index
  %a = affine.apply affine_map<(d0) -> (d0 * 2)>(%large)
  %b = affine.min affine_map<(d0) -> ((d0 * 2) floordiv 3, 5)>(%large)
  %c = affine.linearize_index [%large, %large] by (2) : index
  return %a, %b, %c : index, index, index
}

// gives: poison, poison, 20, -16, poison, -1
func.func @promises() -> (index, index, index, index, index, index) {
  %four = arith.constant 4 : index
  %minus = arith.constant -4 : index
  %a = affine.linearize_index disjoint [%four, %four] by (4) : index
  %b = affine.linearize_index disjoint [%four, %four] by (4, 5) : index
  %c = affine.linearize_index [%four, %four] by (4, 4) : index
  %d = affine.linearize_index disjoint [%minus, %four] by (5) : index
  %e:2 = affine.delinearize_index %four into (2, 2) : index, index
  %f:2 = affine.delinearize_index %minus into (2, 5) : index, index
  return %a, %b, %c, %d, %e#1, %f#0 : index, index, index, index, index, index
}

// fails: divides by a number that its map does not allow
func.func @poison_hides_no_division_by_zero() -> index {
  %p = ub.poison : index
  %zero = arith.constant 0 : index
  %r = affine.apply affine_map<(d0)[s0] -> (d0 mod s0)>(%p)[%zero]
  return %r : index
}

// fails: has the size 0 in its basis
func.func @poison_hides_no_empty_base() -> index {
  %p = ub.poison : index
  %zero = arith.constant 0 : index
  %r:2 = affine.delinearize_index %p into (%zero) : index, index
  return %r#0 : index
}

// fails: whose product overflows
func.func @bases_overflow() -> index {
  %x = arith.constant 5 : index
  %r:3 = affine.delinearize_index %x into (4294967296, 4294967296) : index, index, index
  return %r#0 : index
}
