// RUN: opt %s --finalize-memref-to-llvm=use-aligned-alloc=true | FileCheck %s --check-prefix=ALIGNED
// RUN: opt %s --finalize-memref-to-llvm=use-generic-functions=true | FileCheck %s --check-prefix=GENERIC
// RUN: opt %s --finalize-memref-to-llvm=index-bitwidth=32 | FileCheck %s --check-prefix=NARROW

// ALIGNED: %[[ALIGNMENT:.*]] = llvm.mlir.constant(16 : index)
// ALIGNED: llvm.urem
// ALIGNED: llvm.call @aligned_alloc(%[[ALIGNMENT]],
// GENERIC: llvm.call @_mlir_memref_to_llvm_alloc(
// GENERIC: llvm.call @_mlir_memref_to_llvm_free(
// NARROW: llvm.func @malloc(i32)
func.func @f() {
  %0 = memref.alloc() : memref<3xf32>
  memref.dealloc %0 : memref<3xf32>
  return
}

// GENERIC-LABEL: @other_space
// GENERIC: %[[FLAT:.*]] = llvm.addrspacecast
// GENERIC-NEXT: llvm.call @_mlir_memref_to_llvm_free(%[[FLAT]])
func.func @other_space(%m: memref<3xf32, 1>) {
  memref.dealloc %m : memref<3xf32, 1>
  return
}
