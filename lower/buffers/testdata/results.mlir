// RUN: --drop-equivalent-buffer-results --buffer-results-to-out-params=hoist-dynamic-allocs

// CHECK: func private @same(%{{.*}}: memref<2xi8>) -> i8
func.func private @same(%m: memref<2xi8>) -> (memref<?xi8>, i8) {
  %x = arith.constant 5 : i8
  %r = memref.cast %m : memref<2xi8> to memref<?xi8>
  return %r, %x : memref<?xi8>, i8
}

// CHECK: func private @make(%{{.*}}: index, %{{.*}}: memref<2xi8>, %[[OUT:.*]]: memref<?xi8>) {
// CHECK: outs(%[[OUT]] :
// CHECK: memref.copy
// CHECK-NEXT: memref.dealloc
func.func private @make(%n: index) -> (memref<2xi8>, memref<?xi8>) {
  %x = arith.constant 7 : i8
  %a = memref.alloc() : memref<2xi8>
  %b = memref.alloc(%n) : memref<?xi8>
  linalg.fill ins(%x : i8) outs(%a : memref<2xi8>)
  linalg.fill ins(%x : i8) outs(%b : memref<?xi8>)
  return %a, %b : memref<2xi8>, memref<?xi8>
}

// gives: 5, 7
func.func @f() -> (i8, i8) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a, %b = call @make(%c2) : (index) -> (memref<2xi8>, memref<?xi8>)
  %alias, %x = call @same(%a) : (memref<2xi8>) -> (memref<?xi8>, i8)
  memref.store %x, %alias[%c1] : memref<?xi8>
  %0 = memref.load %a[%c1] : memref<2xi8>
  %1 = memref.load %b[%c1] : memref<?xi8>
  return %0, %1 : i8, i8
}

func.func private @twice(%c: i1) -> (memref<i32>, memref<i32>) {
  %x = arith.constant 7 : i32
  %m = memref.alloc() : memref<i32>
  %r = scf.if %c -> memref<i32> {
    memref.dealloc %m : memref<i32>
    %new = memref.alloc() : memref<i32>
    scf.yield %new : memref<i32>
  } else {
    scf.yield %m : memref<i32>
  }
  memref.store %x, %r[] : memref<i32>
  return %r, %r : memref<i32>, memref<i32>
}

// Two results that are one buffer stay so.
// gives: 8
func.func @gets_one_buffer_twice() -> i32 {
  %false = arith.constant false
  %x = arith.constant 8 : i32
  %r:2 = call @twice(%false) : (i1) -> (memref<i32>, memref<i32>)
  memref.store %x, %r#0[] : memref<i32>
  %y = memref.load %r#1[] : memref<i32>
  return %y : i32
}
