// Loops over memory, for BenchmarkRun. Each function fills its buffers, and gives a number that depends on its work.

func.func @dot(%n: index) -> f64 {
  %zero = arith.constant 0.0 : f64
  %half = arith.constant 0.5 : f64
  %x = memref.alloca(%n) : memref<?xf64>
  %y = memref.alloca(%n) : memref<?xf64>
  affine.for %i = 0 to %n {
    affine.store %half, %x[%i] : memref<?xf64>
    affine.store %half, %y[%i] : memref<?xf64>
  }
  %total = affine.for %round = 0 to 8 iter_args(%before = %zero) -> f64 {
    %after = affine.for %i = 0 to %n iter_args(%sum = %before) -> f64 {
      %a = affine.load %x[%i] : memref<?xf64>
      %b = affine.load %y[%i] : memref<?xf64>
      %product = arith.mulf %a, %b : f64
      %next = arith.addf %sum, %product : f64
      affine.yield %next : f64
    }
    affine.yield %after : f64
  }
  return %total : f64
}

// The vectors are the two columns of a matrix.
func.func @saxpy(%n: index) -> f32 {
  %scale = arith.constant 1.5 : f32
  %both = memref.alloca(%n) : memref<?x2xf32>
  %x = memref.subview %both[0, 0] [%n, 1] [1, 1] : memref<?x2xf32> to memref<?xf32, strided<[2]>>
  %y = memref.subview %both[0, 1] [%n, 1] [1, 1] : memref<?x2xf32> to memref<?xf32, strided<[2], offset: 1>>
  affine.for %i = 0 to %n {
    affine.store %scale, %both[%i, 0] : memref<?x2xf32>
    affine.store %scale, %both[%i, 1] : memref<?x2xf32>
  }
  affine.for %round = 0 to 8 {
    affine.for %i = 0 to %n {
      %a = affine.load %x[%i] : memref<?xf32, strided<[2]>>
      %b = affine.load %y[%i] : memref<?xf32, strided<[2], offset: 1>>
      %product = arith.mulf %scale, %a : f32
      %sum = arith.addf %product, %b : f32
      affine.store %sum, %y[%i] : memref<?xf32, strided<[2], offset: 1>>
    }
  }
  %first = affine.load %both[0, 1] : memref<?x2xf32>
  return %first : f32
}

func.func @matmul(%n: index) -> i32 {
  %three = arith.constant 3 : i32
  %a = memref.alloca() : memref<48x48xi32>
  %c = memref.alloca() : memref<48x48xi32>
  affine.for %i = 0 to 48 {
    affine.for %j = 0 to 48 {
      affine.store %three, %a[%i, %j] : memref<48x48xi32>
      affine.store %three, %c[%i, %j] : memref<48x48xi32>
    }
  }
  affine.for %i = 0 to 48 {
    affine.for %j = 0 to 48 {
      affine.for %k = 0 to 48 {
        %x = affine.load %a[%i, %k] : memref<48x48xi32>
        %y = affine.load %a[%k, %j] : memref<48x48xi32>
        %old = affine.load %c[%i, %j] : memref<48x48xi32>
        %product = arith.muli %x, %y : i32
        %new = arith.addi %old, %product : i32
        affine.store %new, %c[%i, %j] : memref<48x48xi32>
      }
    }
  }
  %last = affine.load %c[47, 47] : memref<48x48xi32>
  return %last : i32
}

func.func @stencil(%n: index) -> f64 {
  %weight = arith.constant 0.3 : f64
  %u = memref.alloca(%n) : memref<?x10xf64>
  affine.for %i = 0 to %n {
    affine.for %j = 0 to 10 {
      affine.store %weight, %u[%i, %j] : memref<?x10xf64>
    }
  }
  affine.for %i = 1 to affine_map<()[n] -> (n - 1)>()[%n] {
    affine.for %j = 1 to 9 {
      %north = affine.load %u[%i - 1, %j] : memref<?x10xf64>
      %south = affine.load %u[%i + 1, %j] : memref<?x10xf64>
      %west = affine.load %u[%i, %j - 1] : memref<?x10xf64>
      %east = affine.load %u[%i, %j + 1] : memref<?x10xf64>
      %column = arith.addf %north, %south : f64
      %row = arith.addf %west, %east : f64
      %sum = arith.addf %column, %row : f64
      %new = arith.mulf %sum, %weight : f64
      affine.store %new, %u[%i, %j] : memref<?x10xf64>
    }
  }
  %first = affine.load %u[1, 1] : memref<?x10xf64>
  return %first : f64
}

func.func @histogram(%n: index) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %text = memref.alloca(%n) : memref<?xi8>
  %counts = memref.alloca() : memref<256xi32>
  affine.for %i = 0 to 256 {
    affine.store %zero, %counts[%i] : memref<256xi32>
  }
  affine.for %i = 0 to %n {
    %byte = arith.index_cast %i : index to i8
    affine.store %byte, %text[%i] : memref<?xi8>
  }
  affine.for %round = 0 to 8 {
    affine.for %i = 0 to %n {
      %byte = affine.load %text[%i] : memref<?xi8>
      %bin = arith.index_castui %byte : i8 to index
      %old = memref.load %counts[%bin] : memref<256xi32>
      %new = arith.addi %old, %one : i32
      memref.store %new, %counts[%bin] : memref<256xi32>
    }
  }
  %first = affine.load %counts[0] : memref<256xi32>
  return %first : i32
}
