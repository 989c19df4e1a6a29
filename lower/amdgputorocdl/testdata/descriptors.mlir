// RUN: gomlir opt %s --convert-amdgpu-to-rocdl=chipset=gfx1250 --convert-to-llvm --reconcile-unrealized-casts --canonicalize | gomlir translate --mlir-to-llvmir | FileCheck %s

// The export folds each group of words to a constant.
!base = !amdgpu.tdm_base<i32>

// CHECK-LABEL: @five_dimensions
// CHECK: @llvm.amdgcn.tensor.load.to.lds(<4 x i32> %v1,
// CHECK-SAME: <8 x i32> <i32 131072, i32 327680, i32 262145, i32 1638400, i32 1507352, i32 14, i32 851969, i32 0>,
// CHECK-SAME: <4 x i32> <i32 3, i32 2, i32 12, i32 1441792>, <4 x i32> <i32 11, i32 65536, i32 1376256, i32 0>, i32 0)
func.func @five_dimensions(%base: !base) {
  %d = amdgpu.make_dma_descriptor %base globalSize [1, 2, 3, 4, 65541] globalStride [11, 12, 13, 4294967310, 1] sharedSize [21, 22, 23, 24, 25]
    : !base -> !amdgpu.tdm_descriptor
  amdgpu.tensor_load_to_lds %d : !amdgpu.tdm_descriptor
  return
}

// CHECK-LABEL: @options
// CHECK: @llvm.cttz.i32(i32 8,
// CHECK: or disjoint i32 1703936,
// CHECK: or disjoint i32 %{{.*}}, 100663296
// CHECK: @llvm.amdgcn.tensor.store.from.lds(<4 x i32> %v1,
// CHECK-SAME: <4 x i32> <i32 0, i32 8, i32 5, i32 262144>,
func.func @options(%base: !base) {
  %four = arith.constant 4 : i32
  %eight = arith.constant 8 : i32
  %five = arith.constant 5 : index
  %d = amdgpu.make_dma_descriptor %base globalSize [8] globalStride [1] sharedSize [4] padShared(%four every %eight) iterate %five, %eight, %five
    : !base -> !amdgpu.tdm_descriptor
  amdgpu.tensor_store_from_lds %d : !amdgpu.tdm_descriptor
  return
}

// CHECK-LABEL: @gather
// CHECK: <8 x i32> <i32 65536, i32 524288, i32 589824, i32 524288, i32 3, i32 8, i32 0, i32 0>,
// CHECK-SAME: <4 x i32> <i32 131073, i32 3, i32 poison, i32 poison>, <4 x i32> poison
func.func @gather(%base: !amdgpu.tdm_gather_base<f16, i16>) {
  %rows = arith.constant dense<[1, 2, 3]> : vector<3xi16>
  %d = amdgpu.make_gather_dma_descriptor %base[%rows] globalSize [9, 8] globalStride [8, 1] sharedSize [3, 8]
    : !amdgpu.tdm_gather_base<f16, i16>, vector<3xi16> -> !amdgpu.tdm_descriptor
  amdgpu.tensor_load_to_lds %d : !amdgpu.tdm_descriptor
  return
}
