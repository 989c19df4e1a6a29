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
