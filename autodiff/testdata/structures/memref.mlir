memref.global "private" @state : memref<f64> = dense<0.5>
memref.global "private" constant @fixed : memref<4xf64> = dense<[0.1, 0.2, 0.3, 0.4]>

// A second derivative gives the global another shadow than the first did.
func.func @global(%x: f64, %y: f64, %m: memref<4xf64>, %n: index) -> f64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %state = memref.get_global @state : memref<f64>
  scf.for %i = %c0 to %n step %c1 {
    %old = memref.load %state[] : memref<f64>
    %new = math.fma %old, %x, %y : f64
    memref.store %new, %state[] : memref<f64>
  }
  %r = memref.load %state[] : memref<f64>
  return %r : f64
}

func.func @constant_or_active(%x: f64, %y: f64, %m: memref<4xf64>, %n: index) -> f64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %fixed = memref.get_global @fixed : memref<4xf64>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%u = %x) -> f64 {
    %odd = arith.index_castui %i : index to i1
    %from = arith.select %odd, %fixed, %m : memref<4xf64>
    %e = memref.load %from[%i] : memref<4xf64>
    %p = math.fma %e, %u, %y : f64
    scf.yield %p : f64
  }
  return %r : f64
}

func.func @views(%x: f64, %y: f64, %m: memref<4xf64>, %n: index) -> f64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %odd = memref.subview %m[1] [2] [2] : memref<4xf64> to memref<2xf64, strided<[2], offset: 1>>
  %square = memref.expand_shape %m [[0, 1]] output_shape [2, 2] : memref<4xf64> into memref<2x2xf64>
  %turned = memref.transpose %square (i, j) -> (j, i) : memref<2x2xf64> to memref<2x2xf64, strided<[1, 2]>>
  %flat = memref.collapse_shape %square [[0, 1]] : memref<2x2xf64> into memref<4xf64>
  %open = memref.cast %flat : memref<4xf64> to memref<?xf64>
  %aligned = memref.assume_alignment %open, 8 : memref<?xf64>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %odd : memref<2xf64, strided<[2], offset: 1>> -> memref<f64>, index, index, index
  %last = memref.reinterpret_cast %base to offset: [3], sizes: [], strides: [] : memref<f64> to memref<f64, strided<[], offset: 3>>
  %a = memref.load %odd[%c0] : memref<2xf64, strided<[2], offset: 1>>
  %p = arith.mulf %a, %x : f64
  memref.store %p, %turned[%c0, %c1] : memref<2x2xf64, strided<[1, 2]>>
  %b = memref.load %aligned[%size] : memref<?xf64>
  %c = memref.load %last[] : memref<f64, strided<[], offset: 3>>
  %r = math.fma %b, %c, %y : f64
  return %r : f64
}

func.func @bytes(%x: f64, %y: f64, %m: memref<4xf64>, %n: index) -> f64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %bytes = memref.alloc() : memref<32xi8>
  %floats = memref.view %bytes[%c0][] : memref<32xi8> to memref<4xf64>
  memref.copy %m, %floats : memref<4xf64> to memref<4xf64>
  memref.store %y, %floats[%c1] : memref<4xf64>
  %a = memref.load %floats[%c1] : memref<4xf64>
  %b = memref.load %floats[%n] : memref<4xf64>
  memref.dealloc %bytes : memref<32xi8>
  %r = math.fma %a, %b, %x : f64
  return %r : f64
}

func.func @reshape(%x: f64, %y: f64, %m: memref<4xf64>, %n: index) -> f64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %shape = memref.alloca() : memref<2xindex>
  memref.store %c2, %shape[%c0] : memref<2xindex>
  memref.store %c2, %shape[%c1] : memref<2xindex>
  %square = memref.reshape %m(%shape) : (memref<4xf64>, memref<2xindex>) -> memref<2x2xf64>
  %e = memref.load %square[%c1, %c0] : memref<2x2xf64>
  %r = math.fma %e, %x, %y : f64
  return %r : f64
}

func.func @realloc(%x: f64, %y: f64, %m: memref<4xf64>, %n: index) -> f64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %small = memref.alloc(%c1) : memref<?xf64>
  memref.store %x, %small[%c0] : memref<?xf64>
  %large = memref.realloc %small(%n) : memref<?xf64> to memref<?xf64>
  memref.store %y, %large[%c2] : memref<?xf64>
  %a = memref.load %large[%c0] : memref<?xf64>
  %b = memref.load %large[%c2] : memref<?xf64>
  memref.dealloc %large : memref<?xf64>
  %r = arith.mulf %a, %b : f64
  return %r : f64
}

func.func @atomic(%x: f64, %y: f64, %m: memref<4xf64>, %n: index) -> f64 {
  %c1 = arith.constant 1 : index
  %a = memref.atomic_rmw addf %x, %m[%c1] : (f64, memref<4xf64>) -> f64
  %p = arith.mulf %a, %y : f64
  %b = memref.atomic_rmw addf %p, %m[%c1] : (f64, memref<4xf64>) -> f64
  %r = arith.mulf %b, %x : f64
  return %r : f64
}

func.func @memrefs_in_memory(%x: f64, %y: f64, %m: memref<4xf64>, %n: index) -> f64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %own = memref.alloca() : memref<4xf64>
  %both = memref.alloca() : memref<2xmemref<4xf64>>
  memref.copy %m, %own : memref<4xf64> to memref<4xf64>
  memref.store %own, %both[%c0] : memref<2xmemref<4xf64>>
  memref.store %m, %both[%c1] : memref<2xmemref<4xf64>>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%u = %x) -> f64 {
    %which = arith.remui %i, %c2 : index
    %row = memref.load %both[%which] : memref<2xmemref<4xf64>>
    %e = memref.load %row[%c1] : memref<4xf64>
    %p = math.fma %e, %u, %y : f64
    memref.store %p, %row[%c1] : memref<4xf64>
    scf.yield %p : f64
  }
  return %r : f64
}

// The tape holds both shadows that the reverse sweep frees and shadows of the caller.
func.func @temporary_or_argument(%x: f64, %y: f64, %m: memref<4xf64>, %n: index) -> f64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%u = %x) -> f64 {
    %own = memref.alloc() : memref<4xf64>
    memref.store %y, %own[%c1] : memref<4xf64>
    %odd = arith.index_castui %i : index to i1
    %from = arith.select %odd, %own, %m : memref<4xf64>
    %p = scf.for %j = %c0 to %c2 step %c1 iter_args(%v = %u) -> f64 {
      %e = memref.load %from[%c1] : memref<4xf64>
      %q = arith.mulf %e, %v : f64
      scf.yield %q : f64
    }
    %next = scf.if %odd -> memref<4xf64> {
      scf.yield %own : memref<4xf64>
    } else {
      scf.yield %from : memref<4xf64>
    }
    memref.store %p, %next[%c1] : memref<4xf64>
    memref.dealloc %own : memref<4xf64>
    scf.yield %p : f64
  }
  return %r : f64
}

func.func @scope(%x: f64, %y: f64, %m: memref<4xf64>, %n: index) -> f64 {
  %c2 = arith.constant 2 : index
  %r = memref.alloca_scope -> f64 {
    %own = memref.alloca(%n) : memref<?xf64>
    memref.store %x, %own[%c2] : memref<?xf64>
    %e = memref.load %own[%c2] : memref<?xf64>
    %p = arith.mulf %e, %y : f64
    memref.alloca_scope.return %p : f64
  }
  return %r : f64
}
