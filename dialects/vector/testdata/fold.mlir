// RUN: --canonicalize

// CHECK-LABEL: func @constants
// CHECK-DAG: %[[TURNED:.*]] = arith.constant dense<{{\[\[}}1, 3], [2, 4]]>
// CHECK-DAG: %[[ALL:.*]] = arith.constant dense<3> : vector<[4]xi8>
// CHECK: return %[[TURNED]], %[[ALL]]
func.func @constants() -> (vector<2x2xi8>, vector<[4]xi8>) {
  %row = arith.constant dense<[1, 2, 3, 4]> : vector<4xi8>
  %square = vector.shape_cast %row : vector<4xi8> to vector<2x2xi8>
  %turned = vector.transpose %square, [1, 0] : vector<2x2xi8> to vector<2x2xi8>
  %corner = vector.extract %turned[0, 1] : i8 from vector<2x2xi8>
  %all = vector.broadcast %corner : i8 to vector<[4]xi8>
  return %turned, %all : vector<2x2xi8>, vector<[4]xi8>
}

// CHECK-LABEL: func @forwarded
// CHECK: %[[SWAPPED:.*]] = vector.shuffle %arg0, %arg1 [1, 0]
// CHECK-NEXT: return %arg1, %[[SWAPPED]], %arg2
func.func @forwarded(%a: vector<2xf32>, %b: vector<2xf32>, %x: f32) -> (vector<2xf32>, vector<2xf32>, f32) {
  %second = vector.shuffle %a, %b [2, 3] : vector<2xf32>, vector<2xf32>
  %swapped = vector.shuffle %a, %b [1, 0] : vector<2xf32>, vector<2xf32>
  %with = vector.insert %x, %a[1] : f32 into vector<2xf32>
  %back = vector.extract %with[1] : f32 from vector<2xf32>
  return %second, %swapped, %back : vector<2xf32>, vector<2xf32>, f32
}
