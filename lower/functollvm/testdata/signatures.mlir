// RUN: --convert-func-to-llvm

// CHECK: llvm.func @types(!llvm.ptr, !llvm.array<2 x vector<3xi64>>, !llvm.struct<(f32, f32)>, i8, vector<1xf32>, i32)
func.func private @types((i32) -> i32, vector<2x3xindex>, complex<f32>, f8E5M2, vector<f32>, si32)

// CHECK: llvm.func extern_weak @variadic(i32, ...)
func.func private @variadic(i32) attributes {func.varargs = true, llvm.linkage = #llvm.linkage<extern_weak>}

// CHECK: llvm.func @pure() attributes {memory_effects
func.func private @pure() attributes {llvm.readnone}

// CHECK: llvm.func private @outside(
// CHECK: llvm.call @_mlir_ciface_outside
// CHECK: llvm.func @_mlir_ciface_outside(!llvm.ptr, !llvm.ptr {llvm.noalias}, !llvm.ptr, i64 {llvm.signext})
func.func private @outside(memref<?xf32> {llvm.noalias}, memref<*xf32>, index {llvm.signext}) -> (memref<*xf32>, i32)
  attributes {llvm.emit_c_interface}

// CHECK-LABEL: llvm.func @inside(
// CHECK: llvm.call @malloc
// CHECK: llvm.func @_mlir_ciface_inside(
func.func @inside(%u: memref<*xf32>) -> memref<*xf32> attributes {llvm.emit_c_interface} {
  return %u : memref<*xf32>
}

// CHECK-LABEL: llvm.func @indirect(
// CHECK: llvm.mlir.addressof @pure
// CHECK: llvm.call %arg0(%0)
func.func @indirect(%f: (() -> ()) -> ()) {
  %g = constant @pure : () -> ()
  call_indirect %f(%g) : (() -> ()) -> ()
  return
}
