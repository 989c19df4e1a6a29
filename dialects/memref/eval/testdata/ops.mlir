memref.global "private" constant @grid : memref<3x4xi32> = dense<[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]>

// gives: 11, 7, 9, 9, 6, 5, 2
func.func @views() -> (i32, i32, i32, i32, i32, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %grid = memref.get_global @grid : memref<3x4xi32>
  %odd = memref.subview %grid[1, 1] [2, 2] [1, 2] : memref<3x4xi32> to memref<2x2xi32, strided<[4, 2], offset: 5>>
  %0 = memref.load %odd[%c1, %c1] : memref<2x2xi32, strided<[4, 2], offset: 5>>
  %turned = memref.transpose %odd (i, j) -> (j, i) : memref<2x2xi32, strided<[4, 2], offset: 5>> to memref<2x2xi32, strided<[2, 4], offset: 5>>
  %1 = memref.load %turned[%c1, %c0] : memref<2x2xi32, strided<[2, 4], offset: 5>>
  %copy = memref.alloca() : memref<2x2xi32>
  memref.copy %turned, %copy : memref<2x2xi32, strided<[2, 4], offset: 5>> to memref<2x2xi32>
  %2 = memref.load %copy[%c0, %c1] : memref<2x2xi32>
  %flat = memref.collapse_shape %grid [[0, 1]] : memref<3x4xi32> into memref<12xi32>
  %3 = memref.load %flat[%c9] : memref<12xi32>
  %rows = memref.expand_shape %flat [[0, 1]] output_shape [2, 6] : memref<12xi32> into memref<2x6xi32>
  %4 = memref.load %rows[%c1, %c0] : memref<2x6xi32>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %odd
    : memref<2x2xi32, strided<[4, 2], offset: 5>> -> memref<i32>, index, index, index, index, index
  %any = memref.cast %grid : memref<3x4xi32> to memref<*xi32>
  %rank = memref.rank %any : memref<*xi32>
  return %0, %1, %2, %3, %4, %offset, %rank : i32, i32, i32, i32, i32, index, index
}

// gives: 5, 10, 100, 3
func.func @heap() -> (i32, i32, i32, index) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %five = arith.constant 5 : i32
  %small = memref.alloc() : memref<1xi32>
  memref.store %five, %small[%c0] : memref<1xi32>
  %large = memref.realloc %small(%c3) : memref<1xi32> to memref<?xi32>
  %cell = memref.alloca() : memref<memref<?xi32>>
  memref.store %large, %cell[] : memref<memref<?xi32>>
  %same = memref.load %cell[] : memref<memref<?xi32>>
  %0 = memref.atomic_rmw addi %five, %same[%c0] : (i32, memref<?xi32>) -> i32
  %1 = memref.generic_atomic_rmw %same[%c0] : memref<?xi32> {
  ^bb0(%x: i32):
    %square = arith.muli %x, %x : i32
    memref.atomic_yield %square : i32
  }
  %2 = memref.load %large[%c0] : memref<?xi32>
  %size = memref.dim %same, %c0 : memref<?xi32>
  memref.dealloc %large : memref<?xi32>
  return %0, %1, %2, %size : i32, i32, i32, index
}

// fails: index 4 in dimension 1 of size 4
func.func @past_a_row() {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %grid = memref.get_global @grid : memref<3x4xi32>
  %x = memref.load %grid[%c0, %c4] : memref<3x4xi32>
  return
}

// fails: writes to a constant
func.func @constant() {
  %c0 = arith.constant 0 : index
  %x = arith.constant 0 : i32
  %grid = memref.get_global @grid : memref<3x4xi32>
  memref.store %x, %grid[%c0, %c0] : memref<3x4xi32>
  return
}

// fails: reads stack memory whose scope has ended
func.func @scope() {
  %m = memref.alloca_scope -> memref<i32> {
    %inner = memref.alloca() : memref<i32>
    memref.alloca_scope.return %inner : memref<i32>
  }
  %x = memref.load %m[] : memref<i32>
  return
}

// fails: do not fit memref<3xi32>
func.func @cast() {
  %c2 = arith.constant 2 : index
  %m = memref.alloca(%c2) : memref<?xi32>
  %wrong = memref.cast %m : memref<?xi32> to memref<3xi32>
  return
}

// fails: goes over the limit
func.func @huge() {
  %n = arith.constant 4000000000000 : index
  %m = memref.alloc(%n, %n) : memref<?x?xi32>
  return
}

// gives: poison, 3, poison, poison, poison, poison
func.func @views_of_poison() -> (index, index, index, memref<2xi8, strided<[1], offset: ?>>, memref<?xi8>, memref<?xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.addi %c0, %c1 : index
  %any = ub.poison : memref<3x?xi8>
  %four = ub.poison : memref<4xi8>
  %size = memref.dim %any, %c1 : memref<3x?xi8>
  %three = memref.dim %any, %c0 : memref<3x?xi8>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %any : memref<3x?xi8> -> memref<i8>, index, index, index, index, index
  %half = memref.subview %four[%one] [2] [1] : memref<4xi8> to memref<2xi8, strided<[1], offset: ?>>
  %flat = memref.collapse_shape %any [[0, 1]] : memref<3x?xi8> into memref<?xi8>
  %new = memref.reinterpret_cast %any to offset: [0], sizes: [%one], strides: [1] : memref<3x?xi8> to memref<?xi8>
  return %size, %three, %strides#0, %half, %flat, %new : index, index, index, memref<2xi8, strided<[1], offset: ?>>, memref<?xi8>, memref<?xi8>
}

// fails: is out of bounds: 2 elements from 3
func.func @poison_has_bounds() {
  %c3 = arith.constant 3 : index
  %p = ub.poison : memref<4xi8>
  %half = memref.subview %p[%c3] [2] [1] : memref<4xi8> to memref<2xi8, strided<[1], offset: ?>>
  return
}
