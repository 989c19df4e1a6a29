// RUN: gomlir opt %s --amdgpu-lower-kernel-arguments=chipset=gfx90a | FileCheck %s --check-prefixes=CHECK,NEW
// RUN: gomlir opt %s --amdgpu-lower-kernel-arguments=chipset=gfx600 | FileCheck %s --check-prefixes=CHECK,OLD
module attributes {llvm.target_triple = "amdgcn-amd-amdhsa"} {
  llvm.func @use(...)

  // CHECK-LABEL: @kinds
  // CHECK:      llvm.alloca
  // CHECK-NEXT: %[[S:.*]] = llvm.call_intrinsic "llvm.amdgcn.kernarg.segment.ptr"() : () -> (!llvm.ptr<4> {llvm.align = 16 : i64, llvm.dereferenceable = 304 : i64, llvm.nonnull})
  // CHECK-NEXT: llvm.getelementptr inbounds %[[S]][0]
  // CHECK-NEXT: invariant {alignment = 16 : i64} : !llvm.ptr<4> -> i32
  // CHECK-NEXT: llvm.mlir.constant(16 : i32)
  // CHECK-NEXT: llvm.lshr
  // CHECK-NEXT: llvm.trunc
  // CHECK-NEXT: %[[HALF:.*]] = llvm.bitcast {{.*}} : i16 to f16
  // CHECK-NEXT: %[[S]][8]
  // CHECK-NEXT: %[[PTR:.*]] = llvm.load {{.*}} invariant dereferenceable<bytes = 4, mayBeNull = true> {alignment = 8 : i64, llvm.noundef}
  // CHECK-NEXT: %[[S]][16]
  // CHECK-NEXT: -> vector<4xf32>
  // CHECK:      %[[THREE:.*]] = llvm.shufflevector {{.*}} [0, 1, 2]
  // CHECK-NEXT: %[[S]][32]
  // CHECK-NEXT: %[[REF:.*]] = llvm.addrspacecast
  // CHECK-NEXT: llvm.call @use(%[[HALF]], %[[PTR]], %[[THREE]], %[[REF]], %arg5)
  llvm.func amdgpu_kernelcc @kinds(%unused: i8, %half: f16, %ptr: !llvm.ptr<1> {llvm.dereferenceable_or_null = 4, llvm.noundef},
      %three: vector<3xf32>, %ref: !llvm.ptr {llvm.byref = i64}, %reg: i32 {llvm.inreg}) {
    %one = llvm.mlir.constant(1 : i32) : i32
    %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr<5>
    llvm.call @use(%half, %ptr, %three, %ref, %reg) vararg(!llvm.func<void (...)>) : (f16, !llvm.ptr<1>, vector<3xf32>, !llvm.ptr, i32) -> ()
    llvm.return
  }

  // CHECK-LABEL: @local
  // NEW-NEXT: kernarg.segment.ptr
  // OLD-NEXT: llvm.call @use(%arg0)
  llvm.func amdgpu_kernelcc @local(%p: !llvm.ptr<3>) {
    llvm.call @use(%p) vararg(!llvm.func<void (...)>) : (!llvm.ptr<3>) -> ()
    llvm.return
  }

  // CHECK-LABEL: @not_a_kernel
  // CHECK-NEXT: llvm.return %arg0
  llvm.func @not_a_kernel(%x: i32) -> i32 {
    llvm.return %x : i32
  }
}

// The loads come before a region that uses an argument, even if an alloca follows it.
// CHECK-LABEL: @region
// CHECK: llvm.load
// CHECK: scf.execute_region
llvm.func amdgpu_kernelcc @region(%x: i32) {
  %y = scf.execute_region -> i32 {
    scf.yield %x : i32
  }
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr<5>
  llvm.store %y, %slot : i32, !llvm.ptr<5>
  llvm.return
}
