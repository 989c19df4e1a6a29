// RUN: gomlir opt --split-input-file %s | gomlir opt --split-input-file | FileCheck %s

// CHECK-LABEL: func @transfers
// CHECK-NEXT: vector.transfer_read %arg0[%arg2, %arg2], %arg3 : memref<?x?xf32>, vector<4xf32>
// CHECK-NEXT: vector.transfer_read {{.*}}, %arg4 {in_bounds = [true, false, true], permutation_map = #map}
func.func @transfers(%m: memref<?x?xf32>, %t: tensor<f32>, %i: index, %pad: f32, %mask: vector<[8]x4xi1>, %rows: memref<?xvector<4xf32>>) -> tensor<f32> {
  %row = vector.transfer_read %m[%i, %i], %pad {in_bounds = [false], permutation_map = affine_map<(d0, d1) -> (d1)>} : memref<?x?xf32>, vector<4xf32>
  %box = vector.transfer_read %m[%i, %i], %pad, %mask {in_bounds = [true, false, true], permutation_map = affine_map<(d0, d1) -> (d1, d0, 0)>} : memref<?x?xf32>, vector<4x[8]x2xf32>
  %two = vector.transfer_read %rows[%i], %row : memref<?xvector<4xf32>>, vector<2x4xf32>
  %one = vector.transfer_read %t[], %pad : tensor<f32>, vector<f32>
  %new = vector.transfer_write %one, %t[] : vector<f32>, tensor<f32>
  return %new : tensor<f32>
}

// -----

// CHECK-LABEL: func @masks
// CHECK: vector.mask %{{.*}} { vector.transfer_write
func.func @masks(%m: memref<?xf32>, %i: index, %v: vector<4xf32>, %pad: f32) -> vector<4xf32> {
  %mask = vector.create_mask %i : vector<4xi1>
  %none = vector.constant_mask [0] : vector<i1>
  vector.mask %mask { vector.transfer_write %v, %m[%i] : vector<4xf32>, memref<?xf32> } : vector<4xi1>
  vector.mask %mask { } : vector<4xi1>
  %r = vector.mask %mask, %v {
    %read = vector.transfer_read %m[%i], %pad : memref<?xf32>, vector<4xf32>
    vector.yield %read : vector<4xf32>
  } : vector<4xi1> -> vector<4xf32>
  return %r : vector<4xf32>
}

// -----

// CHECK-LABEL: func @products
func.func @products(%a: vector<2x3xf16>, %b: vector<3xf16>, %c: vector<2xf32>, %x: f16) {
  %0 = vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
    iterator_types = ["parallel", "reduction"], kind = #vector.kind<maxnumf>} %a, %b, %c {note} : vector<2x3xf16>, vector<3xf16> into vector<2xf32>
  %1 = vector.outerproduct %b, %x, %b {kind = #vector.kind<mul>} : vector<3xf16>, f16
  %2 = vector.reduction <minimumf>, %b fastmath<nnan> : vector<3xf16> into f16
  vector.print str "done"
  vector.print punctuation <open>
  return
}
