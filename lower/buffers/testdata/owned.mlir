// RUN: --buffer-deallocation-pipeline

// These programs use and free their buffers in ways that are hard to follow.

// gives: 7
func.func @frees_what_it_resized() -> i32 {
  %c0 = arith.constant 0 : index
  %x = arith.constant 7 : i32
  %m = memref.alloc() : memref<2xi32>
  memref.store %x, %m[%c0] : memref<2xi32>
  %longer = memref.realloc %m : memref<2xi32> to memref<4xi32>
  %y = memref.load %longer[%c0] : memref<4xi32>
  memref.dealloc %longer : memref<4xi32>
  return %y : i32
}

// gives: 7
func.func @resizes_in_a_loop() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %x = arith.constant 7 : i32
  %m = memref.alloc(%c1) : memref<?xi32>
  memref.store %x, %m[%c0] : memref<?xi32>
  %last = scf.for %n = %c1 to %c4 step %c1 iter_args(%old = %m) -> memref<?xi32> {
    %new = memref.realloc %old(%n) : memref<?xi32> to memref<?xi32>
    scf.yield %new : memref<?xi32>
  }
  %y = memref.load %last[%c0] : memref<?xi32>
  memref.dealloc %last : memref<?xi32>
  return %y : i32
}

func.func private @grow(%m: memref<?xi32>, %n: index) -> memref<?xi32> {
  %longer = memref.realloc %m(%n) : memref<?xi32> to memref<?xi32>
  return %longer : memref<?xi32>
}

// gives: 7
func.func @resizes_in_a_callee() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %x = arith.constant 7 : i32
  %m = memref.alloc(%c1) : memref<?xi32>
  memref.store %x, %m[%c0] : memref<?xi32>
  %longer = call @grow(%m, %c4) : (memref<?xi32>, index) -> memref<?xi32>
  %y = memref.load %longer[%c0] : memref<?xi32>
  memref.dealloc %longer : memref<?xi32>
  return %y : i32
}

func.func private @same(%m: memref<i32>) -> memref<i32> {
  return %m : memref<i32>
}

func.func private @put(%box: memref<memref<i32>>) {
  %x = arith.constant 7 : i32
  %m = memref.alloc() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  %lent = call @same(%m) : (memref<i32>) -> memref<i32>
  memref.store %lent, %box[] : memref<memref<i32>>
  return
}

// gives: 7
func.func @stores_what_a_call_lends() -> i32 {
  %box = memref.alloca() : memref<memref<i32>>
  call @put(%box) : (memref<memref<i32>>) -> ()
  %m = memref.load %box[] : memref<memref<i32>>
  %y = memref.load %m[] : memref<i32>
  memref.dealloc %m : memref<i32>
  return %y : i32
}

func.func private @drop(%m: memref<i32>) {
  memref.dealloc %m : memref<i32>
  return
}

// gives: 7
func.func @frees_by_an_indirect_call() -> i32 {
  %x = arith.constant 7 : i32
  %m = memref.alloc() : memref<i32>
  %f = func.constant @drop : (memref<i32>) -> ()
  %flag = memref.alloca() : memref<i1>
  %false = arith.constant false
  memref.store %false, %flag[] : memref<i1>
  func.call_indirect %f(%m) : (memref<i32>) -> ()
  %other = memref.alloc() : memref<i32>
  %c = memref.load %flag[] : memref<i1>
  scf.if %c {
    func.call_indirect %f(%other) : (memref<i32>) -> ()
  } else {
    memref.dealloc %other : memref<i32>
  }
  return %x : i32
}

func.func private @address(%m: memref<i32>) -> !llvm.ptr {
  %at = memref.extract_aligned_pointer_as_index %m : memref<i32> -> index
  %bits = arith.index_cast %at : index to i64
  %p = llvm.inttoptr %bits : i64 to !llvm.ptr
  return %p : !llvm.ptr
}

// The address is used only while the block lasts, so the pass frees the buffer.
// CHECK-LABEL: func @uses_an_address
// CHECK: memref.dealloc
// gives: 7
func.func @uses_an_address() -> i32 {
  %x = arith.constant 7 : i32
  %m = memref.alloc() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  %p = call @address(%m) : (memref<i32>) -> !llvm.ptr
  %y = llvm.load %p : !llvm.ptr -> i32
  return %y : i32
}

func.func private @second_half() -> memref<i32> {
  %c4 = arith.constant 4 : index
  %x = arith.constant 7 : i32
  %m = memref.alloc() : memref<8xi8>
  %half = memref.view %m[%c4][] : memref<8xi8> to memref<i32>
  memref.store %x, %half[] : memref<i32>
  return %half : memref<i32>
}

// gives: 7
func.func @gets_a_view() -> i32 {
  %half = call @second_half() : () -> memref<i32>
  %y = memref.load %half[] : memref<i32>
  return %y : i32
}
