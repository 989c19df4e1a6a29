// RUN: --convert-func-to-llvm=use-bare-ptr-memref-call-conv

// CHECK: llvm.func @same(%arg0: !llvm.ptr<1> {llvm.noalias}) -> !llvm.ptr<1>
func.func @same(%m: memref<2x3xf32, 1> {llvm.noalias}) -> memref<2x3xf32, 1> {
  %r = call @same(%m) : (memref<2x3xf32, 1>) -> memref<2x3xf32, 1>
  return %r : memref<2x3xf32, 1>
}

// CHECK: func.func private @dynamic
func.func private @dynamic(memref<?xf32>)
