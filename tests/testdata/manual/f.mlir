func.func @f(%x: f64, %m: memref<2xf64>, %i: index) -> f64 {
  %element = memref.load %m[%i] : memref<2xf64>
  %product = arith.mulf %x, %element : f64
  return %product : f64
}
