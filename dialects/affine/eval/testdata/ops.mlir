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
