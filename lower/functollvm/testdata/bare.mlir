// RUN: --convert-func-to-llvm=use-bare-ptr-memref-call-conv

// CHECK: llvm.func @same(!llvm.ptr<1> {llvm.noalias}) -> !llvm.ptr<1>
func.func private @same(memref<2x3xf32, 1> {llvm.noalias}) -> memref<2x3xf32, 1>

func.func @caller(%m: memref<2x3xf32, 1>) {
  %r = call @same(%m) : (memref<2x3xf32, 1>) -> memref<2x3xf32, 1>
  return
}

// CHECK: func.func private @dynamic
func.func private @dynamic(memref<?xf32>)
