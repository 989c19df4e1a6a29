// RUN: --convert-vector-to-llvm

// CHECK-LABEL: func @left
// CHECK: vector.type_cast
// CHECK: vector.transpose
func.func @left(%padded: memref<vector<2x3xf32>>, %vast: vector<65536x65536xi8>) {
  %flat = vector.type_cast %padded : memref<vector<2x3xf32>> to memref<2x3xf32>
  %turned = vector.transpose %vast, [1, 0] : vector<65536x65536xi8> to vector<65536x65536xi8>
  return
}

// CHECK-LABEL: func @scalable
// CHECK: llvm.shufflevector {{.*}} [0, 0, 0, 0] : vector<[4]xf32>
// CHECK: llvm.intr.stepvector : vector<[4]xi64>
func.func @scalable(%x: f32, %n: index) -> (vector<[4]xf32>, vector<[4]xi1>) {
  %all = vector.broadcast %x : f32 to vector<[4]xf32>
  %mask = vector.create_mask %n : vector<[4]xi1>
  return %all, %mask : vector<[4]xf32>, vector<[4]xi1>
}

// CHECK-LABEL: func @short_row
// CHECK-NEXT: vector.insert
func.func @short_row(%row: vector<1xi8>, %all: vector<3x8xi8>) -> vector<3x8xi8> {
  %0 = vector.insert %row, %all [0] : vector<1xi8> into vector<3x8xi8>
  return %0 : vector<3x8xi8>
}
