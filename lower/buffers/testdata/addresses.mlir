// RUN: --buffer-deallocation-pipeline

// CHECK-NOT: memref.dealloc

// gives: 7
func.func @in_a_later_block() -> i32 {
  %x = arith.constant 7 : i32
  %m = memref.alloc() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  %at = memref.extract_aligned_pointer_as_index %m : memref<i32> -> index
  %bits = arith.index_cast %at : index to i64
  %p = llvm.inttoptr %bits : i64 to !llvm.ptr
  cf.br ^next
^next:
  %y = llvm.load %p : !llvm.ptr -> i32
  return %y : i32
}

func.func private @address(%m: memref<i32>) -> index {
  %at = memref.extract_aligned_pointer_as_index %m : memref<i32> -> index
  return %at : index
}

func.func private @seven() -> index {
  %x = arith.constant 7 : i32
  %m = memref.alloc() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  %at = call @address(%m) : (memref<i32>) -> index
  return %at : index
}

// gives: 7
func.func @in_a_caller() -> i32 {
  %at = call @seven() : () -> index
  %bits = arith.index_cast %at : index to i64
  %p = llvm.inttoptr %bits : i64 to !llvm.ptr
  %y = llvm.load %p : !llvm.ptr -> i32
  return %y : i32
}
