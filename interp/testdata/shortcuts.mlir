// Loops that go well for some rounds, and then meet what a shortcut must leave to the op's step.

// fails: 'affine.load' op is out of bounds: index 4 in dimension 1 of size 4
func.func @past_the_row() {
  %m = memref.alloca() : memref<4x4xi32>
  affine.for %j = 0 to 5 {
    %x = affine.load %m[0, %j] : memref<4x4xi32>
  }
  return
}

// fails: 'memref.load' op is out of bounds: index 4 in dimension 1 of size 4
func.func @past_the_row_by_values() {
  %zero = arith.constant 0 : index
  %m = memref.alloca() : memref<4x4xi32>
  affine.for %j = 0 to 5 {
    %x = memref.load %m[%zero, %j] : memref<4x4xi32>
  }
  return
}

// fails: 'affine.store' op is out of bounds: index -1 in dimension 0 of size 4
func.func @before_the_view() {
  %one = arith.constant 1 : i8
  %m = memref.alloca() : memref<8xi8>
  %view = memref.subview %m[4] [4] [1] : memref<8xi8> to memref<4xi8, strided<[1], offset: 4>>
  affine.for %i = 0 to 5 {
    affine.store %one, %view[3 - %i] : memref<4xi8, strided<[1], offset: 4>>
  }
  return
}

// fails: reads out of bounds: 4 bytes at offset 4 of 7
func.func @past_the_allocation() {
  %zero = arith.constant 0 : index
  %m = memref.alloca() : memref<7xi8>
  %view = memref.view %m[%zero][] : memref<7xi8> to memref<2xi32>
  affine.for %i = 0 to 2 {
    %x = affine.load %view[%i] : memref<2xi32>
  }
  return
}

// fails: reads memory that was freed
func.func @freed_meanwhile() {
  %m = memref.alloc() : memref<4xf32>
  affine.for %i = 0 to 4 {
    %x = affine.load %m[%i] : memref<4xf32>
    affine.if affine_set<(i) : (i == 2)>(%i) {
      memref.dealloc %m : memref<4xf32>
    }
  }
  return
}

// fails: reads stack memory whose scope has ended
func.func @from_the_last_round() {
  %first = memref.alloca() : memref<f32>
  %last = affine.for %i = 0 to 2 iter_args(%old = %first) -> memref<f32> {
    %x = affine.load %old[] : memref<f32>
    %new = memref.alloca() : memref<f32>
    affine.yield %new : memref<f32>
  }
  return
}

memref.global constant @table : memref<2xi16> = dense<3>

// fails: writes to a constant
func.func @constant() {
  %m = memref.get_global @table : memref<2xi16>
  %x = affine.load %m[0] : memref<2xi16>
  affine.store %x, %m[1] : memref<2xi16>
  return
}

// gives: 120, poison, 5
func.func @poison_goes_through_memory() -> (i8, i8, i8) {
  %five = arith.constant 5 : i8
  %sixty = arith.constant 60 : i8
  %m = memref.alloca() : memref<4xi8>
  %end = affine.for %i = 0 to 4 iter_args(%sum = %sixty) -> i8 {
    %next = arith.addi %sum, %sixty overflow<nsw> : i8
    affine.store %next, %m[%i] : memref<4xi8>
    affine.yield %next : i8
  }
  affine.store %five, %m[2] : memref<4xi8>
  %0 = affine.load %m[0] : memref<4xi8>
  %1 = affine.load %m[1] : memref<4xi8>
  %2 = affine.load %m[2] : memref<4xi8>
  return %0, %1, %2 : i8, i8, i8
}

// fails: 'memref.load' op depends on a value that is poison
func.func @poison_index() {
  %zero = arith.constant 0 : index
  %poison = ub.poison : index
  %m = memref.alloca() : memref<4x4xi8>
  %x = memref.load %m[%zero, %poison] : memref<4x4xi8>
  return
}

// fails: 'affine.load' op depends on a value that is poison or overflows
func.func @index_that_wraps_into_bounds() {
  %large = arith.constant 0x4000000000000000 : index
  %m = memref.alloca() : memref<4xi8>
  %x = affine.load %m[%large * 4] : memref<4xi8>
  return
}

// gives: poison, -7, 9
func.func @sums() -> (index, index, index) {
  %large = arith.constant 0x40000000 : index
  %minus = arith.constant -2 : index
  %two = arith.constant 2 : index
  %0 = affine.apply affine_map<(i) -> (i * 0x400000000)>(%large)
  %1 = affine.apply affine_map<(i) -> (i * 4 + 1)>(%minus)
  %2 = affine.apply affine_map<(i) -> (i * 4 + 1)>(%two)
  return %0, %1, %2 : index, index, index
}

// fails: 'cf.cond_br' op depends on a value that is poison
func.func @poison_condition() {
  %hundred = arith.constant 100 : i8
  %zero = arith.constant 0 : i8
  cf.br ^loop(%zero : i8)
^loop(%i: i8):
  %next = arith.addi %i, %hundred overflow<nsw> : i8
  %more = arith.cmpi ne, %next, %zero : i8
  cf.cond_br %more, ^loop(%next : i8), ^end
^end:
  return
}

// gives: 2, 1, 2, 1
func.func @values_move_at_once() -> (i8, i8, i8, i8) {
  %one = arith.constant 1 : i8
  %two = arith.constant 2 : i8
  %r:2 = affine.for %i = 0 to 3 iter_args(%a = %one, %b = %two) -> (i8, i8) {
    affine.yield %b, %a : i8, i8
  }
  cf.br ^loop(%one, %two : i8, i8)
^loop(%a: i8, %b: i8):
  %again = arith.cmpi slt, %a, %b : i8
  cf.cond_br %again, ^loop(%b, %a : i8, i8), ^end
^end:
  return %r#0, %r#1, %a, %b : i8, i8, i8, i8
}

// The counter passes through zero, and is yielded before it moves on.
// gives: 1, 3
func.func @narrow_counter() -> (i8, i64) {
  %start = arith.constant -3 : i8
  %end = arith.constant 4 : i8
  %two = arith.constant 2 : i8
  %zero = arith.constant 0 : i64
  %r:3 = scf.for %i = %start to %end step %two iter_args(%older = %start, %old = %start, %wide = %zero) -> (i8, i8, i64) : i8 {
    %unsigned = arith.extui %i : i8 to i64
    scf.yield %old, %i, %unsigned : i8, i8, i64
  }
  return %r#0, %r#2 : i8, i64
}

// gives: 7
llvm.func @negative_offsets() -> i8 {
  %seven = llvm.mlir.constant(7 : i8) : i8
  %back = llvm.mlir.constant(-1 : i8) : i8
  %n = llvm.mlir.constant(300 : i64) : i64
  %p = llvm.alloca %n x i32 : (i64) -> !llvm.ptr
  llvm.store %seven, %p : i8, !llvm.ptr
  %0 = llvm.getelementptr %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %1 = llvm.getelementptr %0[%back, %back] : (!llvm.ptr, i8, i8) -> !llvm.ptr, !llvm.array<2 x i8>
  %2 = llvm.getelementptr %1[%back] : (!llvm.ptr, i8) -> !llvm.ptr, i8
  %x = llvm.load %2 : !llvm.ptr -> i8
  llvm.return %x : i8
}
