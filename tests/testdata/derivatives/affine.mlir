func.func @stencil(%x: f64, %y: f64) -> f64 {
  %cells = memref.alloca() : memref<6xf64>
  %last = affine.for %i = 0 to 6 iter_args(%power = %x) -> (f64) {
    affine.store %power, %cells[5 - %i] : memref<6xf64>
    %next = arith.mulf %power, %y : f64
    affine.yield %next : f64
  }
  affine.for %i = 1 to 6 {
    affine.for %j = 0 to min affine_map<(d0) -> (d0, 2)>(%i) {
      %a = affine.load %cells[%i] : memref<6xf64>
      %b = affine.load %cells[%i - %j - 1] : memref<6xf64>
      %wave = math.sin %b : f64
      %c = arith.mulf %a, %wave : f64
      affine.store %c, %cells[%i] : memref<6xf64>
    }
  }
  %end = affine.load %cells[5] : memref<6xf64>
  %r = arith.addf %end, %last : f64
  return %r : f64
}

func.func @reduction(%x: f64, %y: f64) -> f64 {
  %r = affine.parallel (%i) = (0) to (5) reduce ("mulf") -> (f64) {
    %factor = affine.if affine_set<(d0) : (d0 mod 2 == 0)>(%i) -> f64 {
      affine.yield %x : f64
    } else {
      %wave = math.cos %y : f64
      affine.yield %wave : f64
    }
    affine.yield %factor : f64
  }
  return %r : f64
}
