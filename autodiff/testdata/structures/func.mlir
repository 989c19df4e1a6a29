func.func private @power(%x: f64, %n: index) -> (f64, f64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = arith.cmpi eq, %n, %c0 : index
  %r = scf.if %last -> f64 {
    scf.yield %x : f64
  } else {
    %less = arith.subi %n, %c1 : index
    %a, %b = func.call @power(%x, %less) : (f64, index) -> (f64, f64)
    %p = arith.mulf %a, %b : f64
    scf.yield %p : f64
  }
  return %r, %x : f64, f64
}

func.func @recursion(%x: f64, %y: f64, %m: memref<4xf64>, %n: index) -> f64 {
  %k = arith.constant 1.5 : f64
  %a, %b = call @power(%x, %n) : (f64, index) -> (f64, f64)
  %c, %d = call @power(%k, %n) : (f64, index) -> (f64, f64)
  %r = math.fma %a, %c, %y : f64
  return %r : f64
}

func.func @indirect(%x: f64, %y: f64, %m: memref<4xf64>, %n: index) -> f64 {
  %fn = func.constant @power : (f64, index) -> (f64, f64)
  %a, %b = func.call_indirect %fn(%y, %n) : (f64, index) -> (f64, f64)
  return %a : f64
}

func.func private @fresh(%x: f64) -> memref<f64> {
  %m = memref.alloc() : memref<f64>
  %s = math.sin %x : f64
  memref.store %s, %m[] : memref<f64>
  return %m : memref<f64>
}

func.func @callee_allocates(%x: f64, %y: f64, %m: memref<4xf64>, %n: index) -> f64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%u = %x) -> f64 {
    %box = func.call @fresh(%u) : (f64) -> memref<f64>
    %v = memref.load %box[] : memref<f64>
    memref.dealloc %box : memref<f64>
    %p = arith.mulf %v, %y : f64
    scf.yield %p : f64
  }
  return %r : f64
}
