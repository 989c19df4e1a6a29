// RUN: --convert-vector-to-scf=lower-scalable

// CHECK: vector.vscale
// CHECK: scf.for %[[I:.*]] =
// CHECK: vector.extract %arg0[0, %[[I]]]
// CHECK: vector.extract %arg0[1, %[[I]]]
// CHECK: vector.transfer_write {{.*}} : vector<2xf32>
func.func @columns(%v: vector<2x[4]xf32>, %m: memref<?x?xf32>, %i: index) {
  %turned = vector.transpose %v, [1, 0] : vector<2x[4]xf32> to vector<[4]x2xf32>
  vector.transfer_write %turned, %m[%i, %i] : vector<[4]x2xf32>, memref<?x?xf32>
  return
}
