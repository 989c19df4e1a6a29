// Code for the other patterns.

func.func @outer(%a: vector<2xf32>, %b: vector<3xf32>, %c: vector<2x3xf32>, %m: vector<2x3xi1>, %x: f32) -> (vector<2x3xf32>, vector<2x3xf32>, vector<2xf32>) {
  %0 = vector.outerproduct %a, %b : vector<2xf32>, vector<3xf32>
  %1 = vector.mask %m { vector.outerproduct %a, %b, %c : vector<2xf32>, vector<3xf32> } : vector<2x3xi1> -> vector<2x3xf32>
  %2 = vector.outerproduct %a, %x, %a {kind = #vector.kind<minimumf>} : vector<2xf32>, f32
  return %0, %1, %2 : vector<2x3xf32>, vector<2x3xf32>, vector<2xf32>
}

func.func @reductions(%v: vector<2x3x2xf32>, %a: vector<3xf32>, %b: vector<2x2xf32>, %x: f32, %m: vector<2x3x2xi1>) -> (vector<3xf32>, vector<2x2xf32>, f32) {
  %0 = vector.multi_reduction <add>, %v, %a [0, 2] : vector<2x3x2xf32> to vector<3xf32>
  %1 = vector.mask %m { vector.multi_reduction <maximumf>, %v, %b [1] : vector<2x3x2xf32> to vector<2x2xf32> } : vector<2x3x2xi1> -> vector<2x2xf32>
  %2 = vector.mask %m { vector.multi_reduction <mul>, %v, %x [0, 1, 2] : vector<2x3x2xf32> to f32 } : vector<2x3x2xi1> -> f32
  return %0, %1, %2 : vector<3xf32>, vector<2x2xf32>, f32
}

func.func @masked_rows(%v: vector<3xi8>, %f: vector<3xf32>, %m: vector<3xi1>) -> (i8, i8, f32) {
  %0 = vector.mask %m { vector.reduction <minsi>, %v : vector<3xi8> into i8 } : vector<3xi1> -> i8
  %1 = vector.mask %m { vector.reduction <and>, %v, %0 : vector<3xi8> into i8 } : vector<3xi1> -> i8
  %2 = vector.mask %m { vector.reduction <add>, %f : vector<3xf32> into f32 } : vector<3xi1> -> f32
  return %0, %1, %2 : i8, i8, f32
}

func.func @products(%a: vector<2x3xf32>, %b: vector<3x4xf32>, %c: vector<2x4xf32>, %m: vector<2x4x3xi1>) -> vector<2x4xf32> {
  %a1 = vector.broadcast %a : vector<2x3xf32> to vector<4x2x3xf32>
  %a2 = vector.transpose %a1, [1, 0, 2] : vector<4x2x3xf32> to vector<2x4x3xf32>
  %b1 = vector.broadcast %b : vector<3x4xf32> to vector<2x3x4xf32>
  %b2 = vector.transpose %b1, [0, 2, 1] : vector<2x3x4xf32> to vector<2x4x3xf32>
  %p = arith.mulf %a2, %b2 : vector<2x4x3xf32>
  %r = vector.mask %m { vector.multi_reduction <add>, %p, %c [2] : vector<2x4x3xf32> to vector<2x4xf32> } : vector<2x4x3xi1> -> vector<2x4xf32>
  return %r : vector<2x4xf32>
}

func.func @moves(%a: vector<4x1x3xi8>, %b: vector<3x2xi8>, %x: i8) -> (vector<3x4x1xi8>, vector<2x3xi8>, vector<1x4x3xi8>, vector<3x4xi8>, vector<6xi8>, vector<2x4x2x3xi8>, vector<2x2xi8>) {
  %0 = vector.transpose %a, [2, 0, 1] : vector<4x1x3xi8> to vector<3x4x1xi8>
  %1 = vector.transpose %b, [1, 0] : vector<3x2xi8> to vector<2x3xi8>
  %2 = vector.transpose %a, [1, 0, 2] : vector<4x1x3xi8> to vector<1x4x3xi8>
  %3 = vector.shape_cast %a : vector<4x1x3xi8> to vector<3x4xi8>
  %4 = vector.shape_cast %b : vector<3x2xi8> to vector<6xi8>
  %5 = vector.broadcast %a : vector<4x1x3xi8> to vector<2x4x2x3xi8>
  %6 = vector.broadcast %x : i8 to vector<2x2xi8>
  return %0, %1, %2, %3, %4, %5, %6 : vector<3x4x1xi8>, vector<2x3xi8>, vector<1x4x3xi8>, vector<3x4xi8>, vector<6xi8>, vector<2x4x2x3xi8>, vector<2x2xi8>
}

func.func @masks(%i: index, %j: index) -> (vector<2x2x3xi1>, vector<3x3xi1>) {
  %0 = vector.create_mask %i, %j, %j : vector<2x2x3xi1>
  %1 = vector.constant_mask [2, 1] : vector<3x3xi1>
  return %0, %1 : vector<2x2x3xi1>, vector<3x3xi1>
}

func.func @transfers(%m: memref<3x4xi8>, %t: tensor<3x4xi8>, %x: i8, %on: vector<2x3xi1>, %else: vector<3x2x2xi8>) -> (vector<3x2x2xi8>, tensor<3x4xi8>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = vector.mask %on, %else {
    vector.transfer_read %m[%c1, %c2], %x {permutation_map = affine_map<(i, j) -> (j, 0, i)>} : memref<3x4xi8>, vector<3x2x2xi8>
  } : vector<2x3xi1> -> vector<3x2x2xi8>
  %r = vector.transfer_read %t[%c1, %c2], %x {permutation_map = affine_map<(i, j) -> (j, 0)>} : tensor<3x4xi8>, vector<3x2xi8>
  %1 = vector.mask %on {
    vector.transfer_write %r, %t[%c2, %c1] {permutation_map = affine_map<(i, j) -> (j, i)>} : vector<3x2xi8>, tensor<3x4xi8>
  } : vector<2x3xi1> -> tensor<3x4xi8>
  return %0, %1 : vector<3x2x2xi8>, tensor<3x4xi8>
}

func.func @rows(%m: memref<3x4xi8>, %x: i8, %on: vector<2xi1>, %other: vector<2xi1>) -> vector<2xi8> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %at = arith.constant dense<[1, 0]> : vector<2xi32>
  %a = vector.transfer_read %m[%c1, %c2], %x {in_bounds = [true, true]} : memref<3x4xi8>, vector<2x2xi8>
  %b = vector.transfer_read %m[%c1, %c1], %x, %on {in_bounds = [true]} : memref<3x4xi8>, vector<2xi8>
  vector.transfer_write %a, %m[%c1, %c1] {in_bounds = [true, true]} : vector<2x2xi8>, memref<3x4xi8>
  vector.transfer_write %b, %m[%c2, %c2], %on {in_bounds = [true]} : vector<2xi8>, memref<3x4xi8>
  %g = vector.mask %other {
    vector.gather %m[%c1, %c1] [%at], %on, %b : memref<3x4xi8>, vector<2xi32>, vector<2xi1>, vector<2xi8> into vector<2xi8>
  } : vector<2xi1> -> vector<2xi8>
  return %g : vector<2xi8>
}
