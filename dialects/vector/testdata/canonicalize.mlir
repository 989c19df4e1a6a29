// Code for each fold and canonical pattern, which the tests of tests/small run before and after it.

func.func @through_moves(%m: vector<2x3x2xi8>, %row: vector<2xi8>, %x: i8) -> (vector<2xi8>, vector<2xi8>, i8, i8, vector<2xi8>, i8) {
  %c1 = arith.constant 1 : index
  %t = vector.transpose %m, [1, 0, 2] : vector<2x3x2xi8> to vector<3x2x2xi8>
  %i = vector.insert %row, %t[2, 0] : vector<2xi8> into vector<3x2x2xi8>
  %a = vector.extract %i[2, %c1] : vector<2xi8> from vector<3x2x2xi8>
  %s = vector.shape_cast %m : vector<2x3x2xi8> to vector<6x2xi8>
  %b = vector.extract %s[4] : vector<2xi8> from vector<6x2xi8>
  %c = vector.extract %b[1] : i8 from vector<2xi8>
  %d = vector.extract %i[2, 0, 1] : i8 from vector<3x2x2xi8>
  %p = vector.extract_strided_slice %s {offsets = [3], sizes = [2], strides = [1]} : vector<6x2xi8> to vector<2x2xi8>
  %e = vector.extract %p[1] : vector<2xi8> from vector<2x2xi8>
  %q = vector.shuffle %row, %e [3, 0, 1] : vector<2xi8>, vector<2xi8>
  %f = vector.extract %q[0] : i8 from vector<3xi8>
  return %a, %b, %c, %d, %e, %f : vector<2xi8>, vector<2xi8>, i8, i8, vector<2xi8>, i8
}

func.func @slices(%m: vector<4x4xi8>, %p: vector<2x3xi8>) -> (i8, i8, vector<4xi8>, vector<1x2xi8>, vector<4x4xi8>, vector<1x4xi8>) {
  %w = vector.insert_strided_slice %p, %m {offsets = [1, 1], strides = [1, 1]} : vector<2x3xi8> into vector<4x4xi8>
  %a = vector.extract %w[2, 1] : i8 from vector<4x4xi8>
  %b = vector.extract %w[2, 0] : i8 from vector<4x4xi8>
  %c = vector.extract %w[1] : vector<4xi8> from vector<4x4xi8>
  %d = vector.extract_strided_slice %w {offsets = [2, 2], sizes = [1, 2], strides = [1, 1]} : vector<4x4xi8> to vector<1x2xi8>
  %s = vector.extract_strided_slice %m {offsets = [1, 2], sizes = [2, 2], strides = [1, 1]} : vector<4x4xi8> to vector<2x2xi8>
  %e = vector.insert_strided_slice %s, %m {offsets = [1, 2], strides = [1, 1]} : vector<2x2xi8> into vector<4x4xi8>
  %f = vector.extract_strided_slice %m {offsets = [2], sizes = [1], strides = [1]} : vector<4x4xi8> to vector<1x4xi8>
  return %a, %b, %c, %d, %e, %f : i8, i8, vector<4xi8>, vector<1x2xi8>, vector<4x4xi8>, vector<1x4xi8>
}

func.func @broadcasts(%col: vector<2x1xi8>, %row: vector<3xi8>, %i: index) -> (i8, vector<2x3xi8>, vector<2x2x3xi8>, vector<4x3xi8>, vector<2x2x3xi8>, vector<1x2xi8>, i8, vector<3x2x2xi8>) {
  %b = vector.broadcast %col : vector<2x1xi8> to vector<2x2x3xi8>
  %0 = vector.extract %b[0, %i, 2] : i8 from vector<2x2x3xi8>
  %1 = vector.extract %b[1] : vector<2x3xi8> from vector<2x2x3xi8>
  %r = vector.broadcast %row : vector<3xi8> to vector<2x3xi8>
  %2 = vector.broadcast %r : vector<2x3xi8> to vector<2x2x3xi8>
  %3 = vector.shape_cast %2 : vector<2x2x3xi8> to vector<4x3xi8>
  %4 = vector.transpose %2, [1, 0, 2] : vector<2x2x3xi8> to vector<2x2x3xi8>
  %5 = vector.extract_strided_slice %r {offsets = [1, 1], sizes = [1, 2], strides = [1, 1]} : vector<2x3xi8> to vector<1x2xi8>
  %e:6 = vector.to_elements %r : vector<2x3xi8>
  %6 = vector.transpose %b, [2, 1, 0] : vector<2x2x3xi8> to vector<3x2x2xi8>
  return %0, %1, %2, %3, %4, %5, %e#4, %6 : i8, vector<2x3xi8>, vector<2x2x3xi8>, vector<4x3xi8>, vector<2x2x3xi8>, vector<1x2xi8>, i8, vector<3x2x2xi8>
}

func.func @stretched_rows(%col: vector<2x1xi8>) -> (vector<3x2xi8>, vector<2x2x3xi8>) {
  %b = vector.broadcast %col : vector<2x1xi8> to vector<2x3xi8>
  %0 = vector.shape_cast %b : vector<2x3xi8> to vector<3x2xi8>
  %c = vector.broadcast %col : vector<2x1xi8> to vector<2x2x3xi8>
  %1 = vector.transpose %c, [1, 0, 2] : vector<2x2x3xi8> to vector<2x2x3xi8>
  return %0, %1 : vector<3x2xi8>, vector<2x2x3xi8>
}

func.func @elements(%x: i8, %y: i8, %v: vector<2xi8>, %one: vector<1x2xi8>) -> (vector<2x2xi8>, vector<2xi8>, vector<2xi8>, vector<1x2xi8>, vector<2xi8>, vector<4xi8>, vector<4xi8>, vector<2xi8>) {
  %m = vector.from_elements %x, %y, %y, %y : vector<2x2xi8>
  %0 = vector.transpose %m, [1, 0] : vector<2x2xi8> to vector<2x2xi8>
  %1 = vector.extract %m[0] : vector<2xi8> from vector<2x2xi8>
  %a = vector.insert %x, %v[1] : i8 into vector<2xi8>
  %2 = vector.insert %y, %a[0] : i8 into vector<2xi8>
  %3 = vector.insert %v, %one[0] : vector<2xi8> into vector<1x2xi8>
  %e:2 = vector.to_elements %v : vector<2xi8>
  %4 = vector.from_elements %e#0, %e#1 : vector<2xi8>
  %5 = vector.shuffle %v, %1 [0, 2, 1, 3] : vector<2xi8>, vector<2xi8>
  %s = vector.broadcast %x : i8 to vector<2xi8>
  %6 = vector.interleave %s, %s : vector<2xi8> -> vector<4xi8>
  %b = vector.insert %x, %v[0] : i8 into vector<2xi8>
  %7 = vector.insert %y, %b[0] : i8 into vector<2xi8>
  return %0, %1, %2, %3, %4, %5, %6, %7 : vector<2x2xi8>, vector<2xi8>, vector<2xi8>, vector<1x2xi8>, vector<2xi8>, vector<4xi8>, vector<4xi8>, vector<2xi8>
}

func.func @chains(%m: vector<2x3x1xi8>) -> (vector<1x2x3xi8>, vector<3x2xi8>, vector<6xi8>) {
  %t = vector.transpose %m, [1, 0, 2] : vector<2x3x1xi8> to vector<3x2x1xi8>
  %0 = vector.transpose %t, [2, 1, 0] : vector<3x2x1xi8> to vector<1x2x3xi8>
  %1 = vector.shape_cast %0 : vector<1x2x3xi8> to vector<3x2xi8>
  %2 = vector.shape_cast %t : vector<3x2x1xi8> to vector<6xi8>
  return %0, %1, %2 : vector<1x2x3xi8>, vector<3x2xi8>, vector<6xi8>
}

func.func @constants() -> (vector<2x2xi8>, vector<2xi8>, vector<3xi8>, vector<1xi32>) {
  %m = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi8>
  %v = arith.constant dense<[5, 6]> : vector<2xi8>
  %0 = vector.insert %v, %m[1] : vector<2xi8> into vector<2x2xi8>
  %1 = vector.extract %m[1] : vector<2xi8> from vector<2x2xi8>
  %p = ub.poison : vector<2xi8>
  %2 = vector.shuffle %p, %v [3, -1, 0] : vector<2xi8>, vector<2xi8>
  %s = arith.constant dense<-96> : vector<4xi8>
  %3 = vector.bitcast %s : vector<4xi8> to vector<1xi32>
  return %0, %1, %2, %3 : vector<2x2xi8>, vector<2xi8>, vector<3xi8>, vector<1xi32>
}

func.func @masks(%n: index) -> (vector<3x4xi1>, vector<4x3xi1>, vector<2x2xi1>, vector<4xi1>, vector<4xi1>, vector<4x3xi1>, vector<3xi1>, vector<3xi1>) {
  %c2 = arith.constant 2 : index
  %c9 = arith.constant 9 : index
  %0 = vector.create_mask %c2, %c9 : vector<3x4xi1>
  %1 = vector.transpose %0, [1, 0] : vector<3x4xi1> to vector<4x3xi1>
  %2 = vector.extract_strided_slice %0 {offsets = [1, 1], sizes = [2, 2], strides = [1, 1]} : vector<3x4xi1> to vector<2x2xi1>
  %m = vector.create_mask %c2, %n : vector<3x4xi1>
  %3 = vector.extract %m[1] : vector<4xi1> from vector<3x4xi1>
  %4 = vector.extract %m[2] : vector<4xi1> from vector<3x4xi1>
  %5 = vector.transpose %m, [1, 0] : vector<3x4xi1> to vector<4x3xi1>
  %u = vector.create_mask %n, %c2 : vector<3x1xi1>
  %6 = vector.shape_cast %u : vector<3x1xi1> to vector<3xi1>
  %w = vector.create_mask %c2, %n : vector<3x1xi1>
  %7 = vector.shape_cast %w : vector<3x1xi1> to vector<3xi1>
  return %0, %1, %2, %3, %4, %5, %6, %7 : vector<3x4xi1>, vector<4x3xi1>, vector<2x2xi1>, vector<4xi1>, vector<4xi1>, vector<4x3xi1>, vector<3xi1>, vector<3xi1>
}

func.func @reductions(%one: vector<1xf32>, %x: f32, %on: vector<1xi1>, %m: vector<2x1xi8>, %acc: vector<2xi8>, %some: vector<2x1xi1>, %two: vector<2xi1>) -> (f32, vector<2xi8>, i8, vector<2xi8>) {
  %0 = vector.mask %on { vector.reduction <add>, %one, %x : vector<1xf32> into f32 } : vector<1xi1> -> f32
  %1 = vector.mask %some { vector.multi_reduction <mul>, %m, %acc [1] : vector<2x1xi8> to vector<2xi8> } : vector<2x1xi1> -> vector<2xi8>
  %all = arith.constant dense<true> : vector<2xi1>
  %2 = vector.mask %all { vector.reduction <xor>, %acc : vector<2xi8> into i8 } : vector<2xi1> -> i8
  %3 = vector.mask %two, %acc { vector.yield %1 : vector<2xi8> } : vector<2xi1> -> vector<2xi8>
  return %0, %1, %2, %3 : f32, vector<2xi8>, i8, vector<2xi8>
}

func.func @accesses(%m: memref<4xi8>, %v: vector<2xi8>, %some: vector<2xi1>) -> (vector<2xi8>, vector<2xi8>, vector<2xi8>) {
  %c1 = arith.constant 1 : index
  %all = arith.constant dense<true> : vector<2xi1>
  %none = arith.constant dense<false> : vector<2xi1>
  %up = arith.constant dense<[0, 1]> : vector<2xi32>
  %0 = vector.maskedload %m[%c1], %all, %v : memref<4xi8>, vector<2xi1>, vector<2xi8> into vector<2xi8>
  %1 = vector.expandload %m[%c1], %none, %v : memref<4xi8>, vector<2xi1>, vector<2xi8> into vector<2xi8>
  %2 = vector.gather %m[%c1] [%up], %some, %v : memref<4xi8>, vector<2xi32>, vector<2xi1>, vector<2xi8> into vector<2xi8>
  vector.compressstore %m[%c1], %all, %v : memref<4xi8>, vector<2xi1>, vector<2xi8>
  vector.maskedstore %m[%c1], %none, %0 : memref<4xi8>, vector<2xi1>, vector<2xi8>
  vector.scatter %m[%c1] [%up], %some, %0 : memref<4xi8>, vector<2xi32>, vector<2xi1>, vector<2xi8>
  return %0, %1, %2 : vector<2xi8>, vector<2xi8>, vector<2xi8>
}

func.func @transfers(%t: tensor<3x2xi8>, %u: tensor<3x2xi8>, %a: vector<2xi8>, %b: vector<2xi8>, %x: i8) -> (vector<2xi8>, vector<2x4xi8>, tensor<3x2xi8>, tensor<3x2xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %w = vector.transfer_write %a, %t[%c0, %c0] : vector<2xi8>, tensor<3x2xi8>
  %w1 = vector.transfer_write %b, %w[%c1, %c0] : vector<2xi8>, tensor<3x2xi8>
  %0 = vector.transfer_read %w1[%c0, %c0], %x : tensor<3x2xi8>, vector<2xi8>
  %1 = vector.transfer_read %w1[%c1, %c0], %x {permutation_map = affine_map<(i, j) -> (j, 0)>} : tensor<3x2xi8>, vector<2x4xi8>
  %2 = vector.transfer_write %b, %w1[%c0, %c0] : vector<2xi8>, tensor<3x2xi8>
  %all = vector.transfer_read %t[%c0, %c0], %x : tensor<3x2xi8>, vector<3x2xi8>
  %3 = vector.transfer_write %all, %u[%c0, %c0] : vector<3x2xi8>, tensor<3x2xi8>
  return %0, %1, %2, %3 : vector<2xi8>, vector<2x4xi8>, tensor<3x2xi8>, tensor<3x2xi8>
}

func.func @partial_transfers(%t: tensor<3xi8>, %u: tensor<3xi8>, %a: vector<2xi8>, %some: vector<3xi1>, %x: i8) -> (vector<2xi8>, vector<2xi8>, tensor<3xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %w = vector.transfer_write %a, %t[%c2] : vector<2xi8>, tensor<3xi8>
  %0 = vector.transfer_read %w[%c2], %x : tensor<3xi8>, vector<2xi8>
  %w0 = vector.transfer_write %a, %t[%c0] : vector<2xi8>, tensor<3xi8>
  %w1 = vector.transfer_write %a, %w0[%c1] : vector<2xi8>, tensor<3xi8>
  %1 = vector.transfer_read %w1[%c0], %x : tensor<3xi8>, vector<2xi8>
  %r = vector.transfer_read %t[%c0], %x, %some : tensor<3xi8>, vector<3xi8>
  %2 = vector.transfer_write %r, %u[%c0], %some : vector<3xi8>, tensor<3xi8>
  return %0, %1, %2 : vector<2xi8>, vector<2xi8>, tensor<3xi8>
}
