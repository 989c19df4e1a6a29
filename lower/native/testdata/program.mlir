// Floats are reduced in order, and atomic updates lose nothing.
func.func @parallel(%n: index) -> (f32, i64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0.0 : f32
  %none = arith.constant 0 : i64
  %count = memref.alloca() : memref<i64>
  memref.store %none, %count[] : memref<i64>
  scf.forall (%i, %j) = (1, 2) to (%n, 9) step (1, 3) {
    %k = arith.muli %i, %j : index
    %w = arith.index_cast %k : index to i64
    %old = memref.atomic_rmw addi %w, %count[] : (i64, memref<i64>) -> i64
  }
  %sum = scf.parallel (%i, %j) = (%c1, %c0) to (%n, %n) step (%c1, %c1) init (%zero) -> f32 {
    %w = arith.index_cast %i : index to i32
    %x = arith.sitofp %w : i32 to f32
    %term = scf.for %k = %c0 to %c3 step %c1 iter_args(%y = %x) -> f32 {
      %root = math.sqrt %y : f32
      scf.yield %root : f32
    }
    scf.reduce(%term : f32) {
    ^bb0(%a: f32, %b: f32):
      %c = arith.addf %a, %b : f32
      scf.reduce.return %c : f32
    }
  }
  %total = memref.load %count[] : memref<i64>
  return %sum, %total : f32, i64
}

func.func @strided(%m: memref<3xf64, strided<[2], offset: 1>>) -> memref<2xf64, strided<[2], offset: 3>> {
  %x = affine.load %m[0] : memref<3xf64, strided<[2], offset: 1>>
  affine.store %x, %m[2] : memref<3xf64, strided<[2], offset: 1>>
  %tail = memref.subview %m[1] [2] [1] : memref<3xf64, strided<[2], offset: 1>> to memref<2xf64, strided<[2], offset: 3>>
  return %tail : memref<2xf64, strided<[2], offset: 3>>
}

func.func @tensors(%a: tensor<?x2xf32>) -> (tensor<?x2xf32>, tensor<2xi8>) {
  %b = arith.constant dense<[[0.1, 0.2], [0.3, 0x7F800000]]> : tensor<2x2xf32>
  %small = arith.constant dense<[-1, 100]> : tensor<2xi8>
  %twice = arith.addi %small, %small : tensor<2xi8>
  %c = linalg.matmul ins(%a, %b : tensor<?x2xf32>, tensor<2x2xf32>) outs(%a : tensor<?x2xf32>) -> tensor<?x2xf32>
  return %c, %twice : tensor<?x2xf32>, tensor<2xi8>
}

llvm.func @pointer(%p: !llvm.ptr) -> i32 {
  %second = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i32
  %size = llvm.mlir.constant(12 : i64) : i64
  %own = llvm.alloca %size x i8 : (i64) -> !llvm.ptr
  "llvm.intr.memcpy"(%own, %second, %size) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %x = llvm.load %own : !llvm.ptr -> i32
  llvm.return %x : i32
}

func.func @fails(%i: index) -> f64 {
  %m = memref.alloc() : memref<4xf64>
  %x = memref.load %m[%i] : memref<4xf64> // out of bounds
  %y = arith.addf %x, %x : f64
  return %y : f64
}

llvm.func @exit(i32)
llvm.func @putchar(i32) -> i32
llvm.func @puts(!llvm.ptr) -> i32
llvm.func @printf(!llvm.ptr, ...) -> i32

llvm.func @exits() {
  %mark = llvm.mlir.constant(33 : i32) : i32
  %status = llvm.mlir.constant(3 : i32) : i32
  %0 = llvm.call @putchar(%mark) : (i32) -> i32
  llvm.call @exit(%status) : (i32) -> ()
  llvm.unreachable
}

llvm.func @main(%argc: i32, %argv: !llvm.ptr) -> i32 {
  %second = llvm.getelementptr %argv[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.ptr
  %text = llvm.load %second : !llvm.ptr -> !llvm.ptr
  %0 = llvm.call @puts(%text) : (!llvm.ptr) -> i32
  llvm.return %argc : i32
}

llvm.mlir.global internal constant @format("%+05d|%-#6hhx|%lu|%.3s|%8.2f|%g|%#.0E|%c%%\0A\00")

llvm.func @formats() -> i32 {
  %f = llvm.mlir.addressof @format : !llvm.ptr
  %i = llvm.mlir.constant(-190 : i32) : i32
  %l = llvm.mlir.constant(-1 : i64) : i64
  %x = llvm.mlir.constant(-1234567.125 : f64) : f64
  %n = llvm.call @printf(%f, %i, %i, %l, %f, %x, %x, %x, %i) vararg(!llvm.func<i32 (ptr, ...)>)
    : (!llvm.ptr, i32, i32, i64, !llvm.ptr, f64, f64, f64, i32) -> i32
  llvm.return %n : i32
}
