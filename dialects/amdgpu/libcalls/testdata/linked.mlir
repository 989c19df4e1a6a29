// RUN: gomlir opt %s --amdgpu-simplifylib | FileCheck %s
// RUN: not gomlir opt %s --amdgpu-use-native=functions=tanh 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: 'tanh' has no native variant

llvm.func @_Z3sinf(f32) -> f32
llvm.func @_Z3cosf(f32) -> f32

// The library's own sincos must not become a call of itself.
// CHECK-LABEL: llvm.func @_Z6sincosfPf
// CHECK-NEXT: llvm.call @_Z3sinf
llvm.func @_Z6sincosfPf(%x: f32, %out: !llvm.ptr) -> f32 {
  %s = llvm.call @_Z3sinf(%x) : (f32) -> f32
  %c = llvm.call @_Z3cosf(%x) : (f32) -> f32
  llvm.store %c, %out : f32, !llvm.ptr
  llvm.return %s : f32
}

// CHECK-LABEL: @merged
// CHECK:      %[[SLOT:.*]] = llvm.alloca {{.*}} -> !llvm.ptr<5>
// CHECK:      ^bb1(%[[X:.*]]: f32):
// CHECK-NEXT: %[[OUT:.*]] = llvm.addrspacecast %[[SLOT]]
// CHECK-NEXT: %[[S:.*]] = llvm.call @_Z6sincosfPf(%[[X]], %[[OUT]]) {fastmathFlags = #llvm.fastmath<nnan>}
// CHECK-NEXT: %[[C:.*]] = llvm.load %[[SLOT]]
// CHECK-NEXT: llvm.intr.fma(%[[S]], %[[C]], %[[S]])
llvm.func @merged(%y: f32) -> f32 {
  llvm.br ^next(%y : f32)
^next(%x: f32):
  %s = llvm.call @_Z3sinf(%x) {fastmathFlags = #llvm.fastmath<nnan, nsz>} : (f32) -> f32
  %c = llvm.call @_Z3cosf(%x) {fastmathFlags = #llvm.fastmath<fast>} : (f32) -> f32
  %t = llvm.call @_Z3sinf(%x) {fastmathFlags = #llvm.fastmath<nnan>} : (f32) -> f32
  %r = llvm.intr.fma(%s, %c, %t) : (f32, f32, f32) -> f32
  llvm.return %r : f32
}

llvm.func @__read_pipe_2(!llvm.ptr<1>, !llvm.ptr, i32, i32) -> i32

// CHECK-LABEL: @pipes
// CHECK:      llvm.call @__read_pipe_2_4(%arg0, %arg1) : (!llvm.ptr<1>, !llvm.ptr {llvm.nonnull}) -> i32
// CHECK-NEXT: llvm.call @__read_pipe_2(
// CHECK:      llvm.func @__read_pipe_2_4(!llvm.ptr<1>, !llvm.ptr) -> i32
llvm.func @pipes(%pipe: !llvm.ptr<1>, %packet: !llvm.ptr) {
  %4 = llvm.mlir.constant(4 : i32) : i32
  %8 = llvm.mlir.constant(8 : i32) : i32
  %a = llvm.call @__read_pipe_2(%pipe, %packet, %4, %4) : (!llvm.ptr<1>, !llvm.ptr {llvm.nonnull}, i32, i32) -> i32
  %b = llvm.call @__read_pipe_2(%pipe, %packet, %8, %4) : (!llvm.ptr<1>, !llvm.ptr, i32, i32) -> i32
  llvm.return
}
