// RUN: --convert-amdgpu-to-rocdl=chipset=gfx942 --verify-diagnostics --split-input-file

// CHECK-LABEL: @sparse_bf16
// CHECK: rocdl.smfmac.f32.16x16x32.bf16 {{.*}} (vector<4xi16>, vector<8xi16>,
func.func @sparse_bf16(%a: vector<4xbf16>, %b: vector<8xbf16>, %c: vector<4xf32>, %at: vector<4xi8>) {
  %d = amdgpu.sparse_mfma 16x16x32 %a * %b + %c sparse(%at : vector<4xi8>) : vector<4xbf16>, vector<8xbf16>, vector<4xf32>
  return
}

// CHECK-LABEL: @odd_width
// CHECK: llvm.zext %{{.*}} : i48 to i64
// CHECK-COUNT-2: rocdl.ds_swizzle
// CHECK: llvm.trunc %{{.*}} : i64 to i48
func.func @odd_width(%v: vector<3xf16>) {
  %r = amdgpu.swizzle_bitmode %v 31 0 1 : vector<3xf16>
  return
}

// -----

func.func @nibbles(%m: memref<8xi4>, %i: i32) {
  // expected-error @below {{cannot convert}}
  // expected-note @below {{must be whole bytes}}
  %r = amdgpu.raw_buffer_load %m[%i] : memref<8xi4>, i32 -> vector<8xi4>
  return
}

// -----

func.func @other_format(%v: f8E5M2) {
  // expected-error @below {{cannot convert}}
  // expected-note @below {{gfx942 has no instructions for f8E5M2}}
  %r = amdgpu.ext_packed_fp8 %v[0] : f8E5M2 to f32
  return
}
