// RUN: --buffer-deallocation-pipeline --convert-bufferization-to-memref

memref.global "private" @table : memref<2xi8> = dense<[3, 4]>

// The caller of a public function owns each result.
// CHECK-LABEL: func @gives_a_global
// CHECK: memref.alloc
// CHECK: memref.copy
// gives: [3, 4]
func.func @gives_a_global() -> memref<2xi8> {
  %m = memref.get_global @table : memref<2xi8>
  return %m : memref<2xi8>
}

func.func private @frees(%m: memref<i8>) {
  memref.dealloc %m : memref<i8>
  return
}

// CHECK-LABEL: func @freed_by_the_callee
// CHECK-NOT: memref.dealloc
// CHECK: return
// gives: 7
func.func @freed_by_the_callee() -> i8 {
  %x = arith.constant 7 : i8
  %m = memref.alloc() : memref<i8>
  call @frees(%m) : (memref<i8>) -> ()
  return %x : i8
}

// CHECK-LABEL: func @stored
// gives: 7
func.func @stored() -> i8 {
  %x = arith.constant 7 : i8
  %box = memref.alloc() : memref<memref<i8>>
  %m = memref.alloc() : memref<i8>
  memref.store %x, %m[] : memref<i8>
  memref.store %m, %box[] : memref<memref<i8>>
  %back = memref.load %box[] : memref<memref<i8>>
  %y = memref.load %back[] : memref<i8>
  memref.dealloc %back : memref<i8>
  return %y : i8
}

// CHECK-LABEL: func @grows
// CHECK-NOT: memref.realloc
// gives: 7
func.func @grows() -> i8 {
  %x = arith.constant 7 : i8
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = memref.alloc(%c1) : memref<?xi8>
  memref.store %x, %first[%c0] : memref<?xi8>
  %last = affine.for %n = 1 to 4 iter_args(%m = %first) -> memref<?xi8> {
    %longer = memref.realloc %m(%n) : memref<?xi8> to memref<?xi8>
    affine.yield %longer : memref<?xi8>
  }
  %y = memref.load %last[%c0] : memref<?xi8>
  return %y : i8
}

func.func private @sometimes(%c: i1) {
  %m = memref.alloc() : memref<i8>
  scf.if %c {
    memref.dealloc %m : memref<i8>
  }
  return
}

// gives: true
func.func @freed_on_one_path() -> i1 {
  %yes = arith.constant true
  %no = arith.constant false
  call @sometimes(%yes) : (i1) -> ()
  call @sometimes(%no) : (i1) -> ()
  return %yes : i1
}
