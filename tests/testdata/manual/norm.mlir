func.func @norm(%x: memref<8xf32>) -> memref<8xf32> {
  %squares = memref.alloca() : memref<8xf32>
  %out = memref.alloc() : memref<8xf32>
  affine.for %i = 0 to 8 {
    %a = affine.load %x[%i] : memref<8xf32>
    %b = arith.mulf %a, %a : f32
    affine.store %b, %squares[%i] : memref<8xf32>
  }
  affine.for %i = 0 to 8 {
    %b = affine.load %squares[%i] : memref<8xf32>
    %c = math.sqrt %b : f32
    affine.store %c, %out[%i] : memref<8xf32>
  }
  return %out : memref<8xf32>
}
