// an affine division stays in a loop that does not run
// passes: --loop-invariant-code-motion
// main(0, 0) gives: 0
func.func @main(%n: index, %d: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%last = %c0) -> index {
    %x = affine.apply affine_map<()[s0] -> (7 ceildiv s0)>()[%d]
    scf.yield %x : index
  }
  return %r : index
}

// -----

// an affine remainder stays in a loop that does not run
// passes: --loop-invariant-code-motion
// main(0, -2) gives: 0
func.func @main(%n: index, %d: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%last = %c0) -> index {
    %x = affine.max affine_map<()[s0] -> (7 mod s0, 1)>()[%d]
    scf.yield %x : index
  }
  return %r : index
}

// -----

// a dynamic basis stays in a loop that does not run
// passes: --loop-invariant-code-motion
// main(0, 0) gives: 0
func.func @main(%n: index, %d: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%last = %c0) -> index {
    %x, %y = affine.delinearize_index %c4 into (%d) : index, index
    scf.yield %x : index
  }
  return %r : index
}

// -----

// a choice on poison stays in a loop that does not run
// passes: --loop-invariant-code-motion
// main(0, poison) gives: 0
func.func @main(%n: index, %c: i1) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%last = %c0) -> index {
    %x = scf.if %c -> index {
      scf.yield %c1 : index
    } else {
      scf.yield %c0 : index
    }
    scf.yield %x : index
  }
  return %r : index
}

// -----

// an affine choice that divides stays in a loop that does not run
// passes: --loop-invariant-code-motion
// main(0, 0) gives: 0
func.func @main(%n: index, %d: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%last = %c0) -> index {
    %x = affine.if affine_set<()[s0] : (7 floordiv s0 >= 0)>()[%d] -> index {
      affine.yield %c1 : index
    } else {
      affine.yield %c0 : index
    }
    scf.yield %x : index
  }
  return %r : index
}

// -----

// a loop up to poison stays in a loop that does not run
// passes: --loop-invariant-code-motion
// main(0, poison) gives: 0
func.func @main(%n: index, %m: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%last = %c0) -> index {
    %x = scf.for %j = %c0 to %m step %c1 iter_args(%k = %c0) -> index {
      scf.yield %j : index
    }
    scf.yield %x : index
  }
  return %r : index
}

// -----

// a very long loop stays in a loop that does not run
// passes: --loop-invariant-code-motion
// main(0, 1000000000000) gives: 0
func.func @main(%n: index, %m: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%last = %c0) -> index {
    %x = affine.for %j = 0 to %m iter_args(%k = %c0) -> index {
      affine.yield %j : index
    }
    scf.yield %x : index
  }
  return %r : index
}

// -----

// an element out of bounds stays in a loop that does not run
// passes: --loop-invariant-code-motion
// main(0, 2) gives: 0
func.func @main(%n: index, %k: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<[1, 2]> : tensor<2xindex>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%last = %c0) -> index {
    %x = tensor.extract %t[%k] : tensor<2xindex>
    scf.yield %x : index
  }
  return %r : index
}

// -----

// a slice out of bounds stays in a loop that does not run
// passes: --loop-invariant-code-motion
// main(0, 2) gives: 0
func.func @main(%n: index, %k: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<[1, 2]> : tensor<2xindex>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%last = %c0) -> index {
    %part = tensor.extract_slice %t[%k] [1] [1] : tensor<2xindex> to tensor<index>
    %x = tensor.extract %part[] : tensor<index>
    scf.yield %x : index
  }
  return %r : index
}

// -----

// a negative size stays in a loop that does not run
// passes: --loop-invariant-code-motion
// main(0, -1) gives: 0
func.func @main(%n: index, %k: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%last = %c0) -> index {
    %t = tensor.empty(%k) : tensor<?xi8>
    %x = tensor.dim %t, %c0 : tensor<?xi8>
    scf.yield %x : index
  }
  return %r : index
}

// -----

// a cast to other sizes stays in a loop that does not run
// passes: --loop-invariant-code-motion
// main(0, 3) gives: 0
func.func @main(%n: index, %k: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloca(%k) : memref<?xi8>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%last = %c0) -> index {
    %fixed = memref.cast %m : memref<?xi8> to memref<4xi8>
    %x = memref.dim %fixed, %c0 : memref<4xi8>
    scf.yield %x : index
  }
  return %r : index
}

// -----

// a subview out of bounds stays in a loop that does not run
// passes: --loop-invariant-code-motion
// main(0, 5) gives: 0
func.func @main(%n: index, %k: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloca() : memref<4xi8>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%last = %c0) -> index {
    %part = memref.subview %m[0] [%k] [1] : memref<4xi8> to memref<?xi8, strided<[1]>>
    %x = memref.dim %part, %c0 : memref<?xi8, strided<[1]>>
    scf.yield %x : index
  }
  return %r : index
}

// -----

// a mask of poison lanes stays in a loop that does not run
// passes: --loop-invariant-code-motion
// main(0, poison) gives: 0
func.func @main(%n: index, %k: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%last = %c0) -> index {
    %mask = vector.create_mask %k : vector<2xi1>
    %on = vector.extract %mask[0] : i1 from vector<2xi1>
    %x = arith.index_cast %on : i1 to index
    scf.yield %x : index
  }
  return %r : index
}

// -----

// an inner condition that is poison is not tested
// passes: --canonicalize
// main(0, poison) gives: 0
func.func private @four() -> index {
  %c4 = arith.constant 4 : index
  return %c4 : index
}
func.func @main(%outer: i1, %inner: i1) -> index {
  %c0 = arith.constant 0 : index
  %r = scf.if %outer -> index {
    %s = scf.if %inner -> index {
      %u = func.call @four() : () -> index
      scf.yield %u : index
    } else {
      scf.yield %c0 : index
    }
    scf.yield %s : index
  } else {
    scf.yield %c0 : index
  }
  return %r : index
}

// -----

// a scope in a loop stays
// passes: --canonicalize --lower-to-llvm
// main(1000, 5, 1) gives: 1000
func.func @main(%n: index, %k: index, %c: i1) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %total = memref.alloca() : memref<index>
  memref.store %c0, %total[] : memref<index>
  scf.for %i = %c0 to %n step %c1 {
    memref.alloca_scope {
      %buffer = memref.alloca() : memref<128xindex>
      memref.store %c1, %buffer[%k] : memref<128xindex>
      %one = memref.load %buffer[%k] : memref<128xindex>
      %old = memref.load %total[] : memref<index>
      %new = arith.addi %old, %one : index
      memref.store %new, %total[] : memref<index>
    }
  }
  %r = memref.load %total[] : memref<index>
  return %r : index
}

// -----

// an allocation does not move from a scope into a loop
// passes: --canonicalize --lower-to-llvm
// main(1000, 5, 1) gives: 1000
func.func @main(%n: index, %k: index, %c: i1) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %total = memref.alloca() : memref<index>
  memref.store %c0, %total[] : memref<index>
  affine.for %i = 0 to %n {
    scf.if %c {
      memref.alloca_scope {
        %buffer = memref.alloca() : memref<128xindex>
        memref.store %c1, %buffer[%k] : memref<128xindex>
        %one = memref.load %buffer[%k] : memref<128xindex>
        %old = memref.load %total[] : memref<index>
        %new = arith.addi %old, %one : index
        memref.store %new, %total[] : memref<index>
      }
    }
  }
  %r = memref.load %total[] : memref<index>
  return %r : index
}

// -----

// a loop of one round frees its stack memory
// passes: --canonicalize
// main(1000, 5, 1) gives: 1000
func.func @main(%n: index, %k: index, %c: i1) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %total = memref.alloca() : memref<index>
  memref.store %c0, %total[] : memref<index>
  %last = scf.while (%i = %c0) : (index) -> index {
    %more = arith.cmpi slt, %i, %n : index
    scf.condition(%more) %i : index
  } do {
  ^bb0(%j: index):
    scf.for %once = %c0 to %c1 step %c1 {
      %buffer = memref.alloca() : memref<128xindex>
      memref.store %c1, %buffer[%k] : memref<128xindex>
      %one = memref.load %buffer[%k] : memref<128xindex>
      %old = memref.load %total[] : memref<index>
      %new = arith.addi %old, %one : index
      memref.store %new, %total[] : memref<index>
    }
    %next = arith.addi %j, %c1 : index
    scf.yield %next : index
  }
  %r = memref.load %total[] : memref<index>
  return %r : index
}

// -----

// a parallel loop of one round frees its stack memory
// passes: --canonicalize
// main(1000, 5, 1) gives: 1000
func.func @main(%n: index, %k: index, %c: i1) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %total = memref.alloca() : memref<index>
  memref.store %c0, %total[] : memref<index>
  %last = scf.while (%i = %c0) : (index) -> index {
    %more = arith.cmpi slt, %i, %n : index
    scf.condition(%more) %i : index
  } do {
  ^bb0(%j: index):
    scf.parallel (%once) = (%c0) to (%c1) step (%c1) {
      %buffer = memref.alloca() : memref<128xindex>
      memref.store %c1, %buffer[%k] : memref<128xindex>
      %one = memref.load %buffer[%k] : memref<128xindex>
      %old = memref.load %total[] : memref<index>
      %new = arith.addi %old, %one : index
      memref.store %new, %total[] : memref<index>
    }
    %next = arith.addi %j, %c1 : index
    scf.yield %next : index
  }
  %r = memref.load %total[] : memref<index>
  return %r : index
}

// -----

// one thread frees its stack memory
// passes: --canonicalize
// main(1000, 5, 1) gives: 1000
func.func @main(%n: index, %k: index, %c: i1) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %total = memref.alloca() : memref<index>
  memref.store %c0, %total[] : memref<index>
  %last = scf.while (%i = %c0) : (index) -> index {
    %more = arith.cmpi slt, %i, %n : index
    scf.condition(%more) %i : index
  } do {
  ^bb0(%j: index):
    scf.forall (%once) in (1) {
      %buffer = memref.alloca() : memref<128xindex>
      memref.store %c1, %buffer[%k] : memref<128xindex>
      %one = memref.load %buffer[%k] : memref<128xindex>
      %old = memref.load %total[] : memref<index>
      %new = arith.addi %old, %one : index
      memref.store %new, %total[] : memref<index>
    }
    %next = arith.addi %j, %c1 : index
    scf.yield %next : index
  }
  %r = memref.load %total[] : memref<index>
  return %r : index
}

// -----

// an allocation stays under its condition
// passes: --canonicalize
// main(-1) gives: -1
func.func private @fill(%buffer: memref<?xindex>) {
  return
}
func.func @main(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %some = arith.cmpi sgt, %n, %c0 : index
  scf.if %some {
    memref.alloca_scope {
      %buffer = memref.alloca(%n) : memref<?xindex>
      func.call @fill(%buffer) : (memref<?xindex>) -> ()
    }
  }
  return %n : index
}

// -----

// an endless loop stays
// passes: --canonicalize --cse
// main(2) stops: steps
func.func @main(%n: i8) -> i8 {
  %two = arith.constant 2 : i8
  %one = arith.constant 1 : i8
  %r = scf.while (%i = %one) : (i8) -> i8 {
    %more = arith.cmpi ne, %i, %n : i8
    scf.condition(%more) %i : i8
  } do {
  ^bb0(%j: i8):
    %next = arith.addi %j, %two : i8
    scf.yield %next : i8
  }
  return %n : i8
}

// -----

// an endless cycle of blocks stays
// passes: --canonicalize
// main(1) stops: steps
func.func @main(%c: i1) -> i1 {
  scf.execute_region {
    cf.br ^again
  ^again:
    cf.cond_br %c, ^again, ^end
  ^end:
    scf.yield
  }
  return %c : i1
}

// -----

// a carried tensor may change its size
// passes: --canonicalize
// main(2) gives: [2, 2, 2]
func.func @main(%n: index) -> tensor<?xi8> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x = arith.index_cast %n : index to i8
  %t = tensor.from_elements %x : tensor<1xi8>
  %start = tensor.cast %t : tensor<1xi8> to tensor<?xi8>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%list = %start) -> tensor<?xi8> {
    %longer = tensor.concat dim(0) %list, %t : (tensor<?xi8>, tensor<1xi8>) -> tensor<?xi8>
    scf.yield %longer : tensor<?xi8>
  }
  return %r : tensor<?xi8>
}

// -----

// an update that never runs may lie out of bounds
// passes: --canonicalize
// main(0) gives: [0]
func.func @main(%n: index) -> tensor<?xindex> {
  %t = tensor.from_elements %n : tensor<1xindex>
  %start = tensor.cast %t : tensor<1xindex> to tensor<?xindex>
  %r = scf.forall (%i) in (%n) shared_outs(%out = %start) -> tensor<?xindex> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %out[3] [1] [1] : tensor<1xindex> into tensor<?xindex>
    }
  }
  return %r : tensor<?xindex>
}

// -----

// an unused reallocation frees its source
// passes: --canonicalize
// main(3) gives: 3
func.func @main(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %old = memref.alloc(%n) : memref<?xindex>
  memref.store %n, %old[%c0] : memref<?xindex>
  %r = memref.load %old[%c0] : memref<?xindex>
  %new = memref.realloc %old : memref<?xindex> to memref<8xindex>
  memref.dealloc %new : memref<8xindex>
  return %r : index
}

// -----

// a size is not read before its guard
// passes: --canonicalize
// main(1) gives: 0
func.func @main(%k: index) -> index {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %m = memref.alloca() : memref<4xi8>
  %shape = memref.alloca() : memref<1xindex>
  memref.store %c4, %shape[%c0] : memref<1xindex>
  %flat = memref.reshape %m(%shape) : (memref<4xi8>, memref<1xindex>) -> memref<?xi8>
  %exists = arith.cmpi eq, %k, %c0 : index
  %r = scf.if %exists -> index {
    %size = memref.dim %flat, %k : memref<?xi8>
    scf.yield %size : index
  } else {
    scf.yield %c0 : index
  }
  return %r : index
}

// -----

// a pad may shift
// passes: --canonicalize
// main(1, -1) gives: [0, 1]
func.func @main(%low: index, %high: index) -> tensor<2xindex> {
  %c0 = arith.constant 0 : index
  %t = arith.constant dense<[1, 2]> : tensor<2xindex>
  %r = tensor.pad %t low[%low] high[%high] {
  ^bb0(%i: index):
    tensor.yield %c0 : index
  } : tensor<2xindex> to tensor<2xindex>
  return %r : tensor<2xindex>
}

// -----

// a pad does not bring back what another took
// passes: --canonicalize
// main(-1) gives: [0, 2]
func.func @main(%low: index) -> tensor<?xindex> {
  %c0 = arith.constant 0 : index
  %t = arith.constant dense<[1, 2]> : tensor<2xindex>
  %cut = tensor.pad %t low[%low] high[0] {
  ^bb0(%i: index):
    tensor.yield %c0 : index
  } : tensor<2xindex> to tensor<?xindex>
  %r = tensor.pad %cut low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %c0 : index
  } : tensor<?xindex> to tensor<?xindex>
  return %r : tensor<?xindex>
}

// -----

// a pad does not assert what a guarded cast does
// passes: --canonicalize
// main(2) gives: [2, 2, 2]
func.func @main(%high: index) -> tensor<3xindex> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<[1, 2]> : tensor<2xindex>
  %wide = tensor.pad %t low[0] high[%high] {
  ^bb0(%i: index):
    tensor.yield %c0 : index
  } : tensor<2xindex> to tensor<?xindex>
  %fits = arith.cmpi eq, %high, %c1 : index
  %r = scf.if %fits -> tensor<3xindex> {
    %fixed = tensor.cast %wide : tensor<?xindex> to tensor<3xindex>
    scf.yield %fixed : tensor<3xindex>
  } else {
    %other = tensor.splat %high : tensor<3xindex>
    scf.yield %other : tensor<3xindex>
  }
  return %r : tensor<3xindex>
}

// -----

// the body of an unused pad runs
// passes: --canonicalize
// main(9) gives: 9
func.func @main(%x: index) -> index {
  %c0 = arith.constant 0 : index
  %t = arith.constant dense<[1, 2]> : tensor<2xindex>
  %m = memref.alloca() : memref<index>
  memref.store %c0, %m[] : memref<index>
  %wide = tensor.pad %t low[0] high[1] {
  ^bb0(%i: index):
    memref.store %x, %m[] : memref<index>
    tensor.yield %c0 : index
  } : tensor<2xindex> to tensor<3xindex>
  %r = memref.load %m[] : memref<index>
  return %r : index
}

// -----

// a slice with a stride of 0 keeps its last element
// passes: --canonicalize
// main(0) gives: [2, 2]
func.func @main(%stride: index) -> tensor<2xindex> {
  %t = arith.constant dense<[1, 2]> : tensor<2xindex>
  %whole = tensor.splat %stride : tensor<4xindex>
  %put = tensor.insert_slice %t into %whole[0] [2] [%stride] : tensor<2xindex> into tensor<4xindex>
  %r = tensor.extract_slice %put[0] [2] [%stride] : tensor<4xindex> to tensor<2xindex>
  return %r : tensor<2xindex>
}

// -----

// an empty tensor may expand to other sizes
// passes: --canonicalize
// main(3, 5) gives: 5
func.func @main(%m: index, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %t = tensor.empty(%m) : tensor<?x0xi8>
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<?x0xi8> into tensor<?xi8>
  %back = tensor.expand_shape %flat [[0, 1]] output_shape [%n, 0] : tensor<?xi8> into tensor<?x0xi8>
  %r = tensor.dim %back, %c0 : tensor<?x0xi8>
  return %r : index
}

// -----

// reshapes that never run may disagree
// passes: --canonicalize
// main(0) gives: 0
func.func @main(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = tensor.from_elements %n, %n : tensor<2xindex>
  %shape = tensor.from_elements %n : tensor<1xindex>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%last = %c0) -> index {
    %any = tensor.reshape %t(%shape) : (tensor<2xindex>, tensor<1xindex>) -> tensor<?xindex>
    %three = tensor.reshape %any(%shape) : (tensor<?xindex>, tensor<1xindex>) -> tensor<3xindex>
    %x = tensor.extract %three[%i] : tensor<3xindex>
    scf.yield %x : index
  }
  return %r : index
}

// -----

// an outermost digit of base 1 may be negative
// passes: --canonicalize
// main(-2, 3) gives: -5
func.func @main(%a: index, %b: index) -> index {
  %r = affine.linearize_index disjoint [%a, %b] by (1, 4) : index
  return %r : index
}

// -----

// a negative outermost digit is split
// passes: --canonicalize
// main(-1, 3) gives: -1, 1, 3
func.func @main(%a: index, %b: index) -> (index, index, index) {
  %whole = affine.linearize_index disjoint [%a, %b] by (2, 4) : index
  %x, %y, %z = affine.delinearize_index %whole into (2, 4) : index, index, index
  return %x, %y, %z : index, index, index
}

// -----

// a base in code that never runs may be 0
// passes: --canonicalize
// main(0) gives: 0
func.func @main(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%last = %c0) -> index {
    %a, %b, %c = affine.delinearize_index %i into (%c0, 2) : index, index, index
    %x = affine.linearize_index [%n, %b, %c] by (%c0, 2) : index
    scf.yield %x : index
  }
  return %r : index
}

// -----

// a product of loop counters is written so that it reads back
// passes: --canonicalize
// main(4) gives: 148
func.func @main(%n: index) -> index {
  %r = affine.for %i = 1 to %n iter_args(%last = %n) -> index {
    %a, %b, %c = affine.delinearize_index %n into (%i, %i) : index, index, index
    %x = affine.linearize_index [%last, %b, %c] by (%i, %i) : index
    affine.yield %x : index
  }
  return %r : index
}

// -----

// a divisor may turn out to be a loop counter
// passes: --canonicalize
// main(4, 60) gives: 10
func.func @main(%n: index, %x: index) -> index {
  %c1 = arith.constant 1 : index
  %r = affine.for %i = 1 to %n iter_args(%last = %x) -> index {
    %end = arith.addi %i, %c1 overflow<nsw> : index
    %s = scf.for %j = %i to %end step %c1 iter_args(%k = %last) -> index {
      %q = affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0)>(%k)[%j]
      scf.yield %q : index
    }
    affine.yield %s : index
  }
  return %r : index
}

// -----

// a symbol is not passed from one region of a loop to the other
// passes: --canonicalize
// main(2) gives: 4
func.func @main(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %m = memref.alloca() : memref<8xindex>
  %r = scf.while (%i = %c0) : (index) -> index {
    %more = arith.cmpi slt, %i, %n : index
    %twice = arith.addi %n, %n : index
    scf.if %more {
      affine.store %twice, %m[symbol(%twice)] : memref<8xindex>
    }
    scf.condition(%more) %i : index
  } do {
  ^bb0(%j: index):
    %next = arith.addi %j, %c1 : index
    scf.yield %next : index
  }
  %x = memref.load %m[%c4] : memref<8xindex>
  return %x : index
}

// -----

// blocks with affine accesses stay apart in a nested region
// passes: --canonicalize=region-simplify=aggressive
// main(0, 0, 1) gives: 3
memref.global "private" @primes : memref<2xindex> = dense<[2, 3]>
func.func @main(%c: i1, %a: index, %b: index) -> index {
  %m = memref.get_global @primes : memref<2xindex>
  %r = scf.execute_region -> index no_inline {
    cf.cond_br %c, ^first, ^second
  ^first:
    %x = affine.load %m[symbol(%a)] : memref<2xindex>
    scf.yield %x : index
  ^second:
    %y = affine.load %m[symbol(%b)] : memref<2xindex>
    scf.yield %y : index
  }
  return %r : index
}
