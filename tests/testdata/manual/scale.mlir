// Scales each element, and returns their sum.
func.func @scale(%m: memref<?xf64>, %k: f64) -> f64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f64
  %n = memref.dim %m, %c0 : memref<?xf64>
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%before = %zero) -> f64 {
    %x = memref.load %m[%i] : memref<?xf64>
    %y = arith.mulf %x, %k : f64
    memref.store %y, %m[%i] : memref<?xf64>
    %after = arith.addf %before, %y : f64
    scf.yield %after : f64
  }
  return %sum : f64
}
