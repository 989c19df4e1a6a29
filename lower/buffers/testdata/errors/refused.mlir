// RUN: --ownership-based-buffer-deallocation --allow-unregistered-dialect

func.func @f(%c: i1, %arg: memref<i8>) -> memref<i8> {
  %m = memref.alloc() : memref<i8>
  %r = scf.if %c -> memref<i8> {
    memref.dealloc %m : memref<i8>
    scf.yield %arg : memref<i8>
  } else {
    scf.yield %m : memref<i8>
  }
  // expected-error @below {{either a borrowed buffer or one that the program frees}}
  return %r : memref<i8>
}

// -----

func.func @f() {
  %r = "other.region"() ({
    %m = memref.alloc() : memref<i8>
    // expected-error @below {{cannot be followed}}
    "other.yield"(%m) : (memref<i8>) -> ()
  }) : () -> memref<i8>
  return
}

// -----

func.func @f(%c: i1, %i: index, %arg: memref<i8>) -> i8 {
  %m = memref.alloc() : memref<8xi8>
  // expected-error @below {{cannot be recognized}}
  %v = memref.view %m[%i][] : memref<8xi8> to memref<i8>
  %r = arith.select %c, %v, %arg : memref<i8>
  %x = memref.load %r[] : memref<i8>
  return %x : i8
}

// -----

func.func private @part(%m: memref<8xi8>, %i: index) -> memref<i8> {
  // expected-error @below {{cannot be recognized}}
  %v = memref.view %m[%i][] : memref<8xi8> to memref<i8>
  return %v : memref<i8>
}

func.func @f(%i: index) -> memref<i8> {
  %m = memref.alloc() : memref<8xi8>
  %v = call @part(%m, %i) : (memref<8xi8>, index) -> memref<i8>
  return %v : memref<i8>
}

// -----

func.func private @same(%m: memref<i8>) -> memref<i8> {
  return %m : memref<i8>
}

func.func @f(%x: i8, %m: memref<i8>) {
  %callee = func.constant @same : (memref<i8>) -> memref<i8>
  // expected-error @below {{may call @same, which may return a buffer that is not new}}
  %r = func.call_indirect %callee(%m) : (memref<i8>) -> memref<i8>
  memref.store %x, %r[] : memref<i8>
  return
}
