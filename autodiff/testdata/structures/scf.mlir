func.func @for_swaps(%x: f64, %y: f64, %m: memref<4xf64>, %n: index) -> f64 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %a, %b = scf.for %i = %c1 to %c4 step %c2 iter_args(%u = %x, %v = %y) -> (f64, f64) {
    %e = memref.load %m[%i] : memref<4xf64>
    %p = math.fma %u, %v, %e : f64
    scf.yield %v, %p : f64, f64
  }
  %r = arith.divf %a, %b : f64
  return %r : f64
}

func.func @for_never(%x: f64, %y: f64, %m: memref<4xf64>, %n: index) -> f64 {
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %n to %c1 step %c1 iter_args(%u = %x) -> f64 {
    %p = arith.mulf %u, %y : f64
    scf.yield %p : f64
  }
  return %r : f64
}

func.func @for_unsigned(%x: f64, %y: f64, %m: memref<4xf64>, %n: index) -> f64 {
  %from = arith.constant 100 : i8
  %to = arith.constant 200 : i8
  %by = arith.constant 25 : i8
  %r = scf.for unsigned %i = %from to %to step %by iter_args(%u = %x) -> f64 : i8 {
    %w = arith.uitofp %i : i8 to f64
    %p = math.fma %u, %y, %w : f64
    scf.yield %p : f64
  }
  return %r : f64
}

func.func @while_on_data(%x: f64, %y: f64, %m: memref<4xf64>, %n: index) -> f64 {
  %limit = arith.constant 5.0 : f64
  %r = scf.while (%u = %x) : (f64) -> f64 {
    %e = math.exp %u : f64
    %more = arith.cmpf olt, %e, %limit : f64
    scf.condition(%more) %e : f64
  } do {
  ^bb0(%v: f64):
    %p = math.fma %x, %y, %v : f64
    scf.yield %p : f64
  }
  return %r : f64
}

func.func @choices(%x: f64, %y: f64, %m: memref<4xf64>, %n: index) -> f64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%u = %x) -> f64 {
    %s = scf.index_switch %i -> f64
    case 0 {
      %p = arith.mulf %u, %y : f64
      scf.yield %p : f64
    }
    case 2 {
      scf.yield %y : f64
    }
    default {
      %p = math.cos %u : f64
      scf.yield %p : f64
    }
    %odd = arith.index_castui %i : index to i1
    scf.if %odd {
      memref.store %s, %m[%i] : memref<4xf64>
    }
    scf.yield %s : f64
  }
  return %r : f64
}

func.func @execute_region(%x: f64, %y: f64, %m: memref<4xf64>, %n: index) -> f64 {
  %r = scf.execute_region -> f64 {
    %less = arith.cmpf olt, %y, %x : f64
    cf.cond_br %less, ^product, ^done(%x : f64)
  ^product:
    %p = arith.mulf %x, %y : f64
    cf.br ^done(%p : f64)
  ^done(%v: f64):
    scf.yield %v : f64
  }
  return %r : f64
}

func.func @parallel(%x: f64, %y: f64, %m: memref<4xf64>, %n: index) -> f64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = scf.parallel (%i, %j) = (%c0, %c1) to (%c2, %n) step (%c1, %c1) init (%x) -> f64 {
    %k = arith.addi %i, %j : index
    %e = memref.load %m[%k] : memref<4xf64>
    %t = arith.addf %e, %y : f64
    scf.reduce(%t : f64) {
    ^bb0(%a: f64, %b: f64):
      %p = arith.mulf %a, %b : f64
      scf.reduce.return %p : f64
    }
  }
  return %r : f64
}
