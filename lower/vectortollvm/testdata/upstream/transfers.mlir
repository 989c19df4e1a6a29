func.func @print(%v: vector<2x3xf32>, %w: vector<3xi7>, %z: vector<f32>, %b: vector<2xi1>) {
  vector.print %v : vector<2x3xf32>
  vector.print %w : vector<3xi7> punctuation <comma>
  vector.print %z : vector<f32>
  vector.print %b : vector<2xi1>
  return
}

// -----
func.func @masked(%m: memref<?x?xf32>, %i: index, %p: f32, %k: vector<2x3xi1>) -> vector<2x3xf32> {
  %0 = vector.transfer_read %m[%i, %i], %p, %k : memref<?x?xf32>, vector<2x3xf32>
  return %0 : vector<2x3xf32>
}

// -----
func.func @deep(%m: memref<?x?x?xf32>, %i: index, %v: vector<4x2x3xf32>) {
  vector.transfer_write %v, %m[%i, %i, %i] {in_bounds = [true, false, false]} : vector<4x2x3xf32>, memref<?x?x?xf32>
  return
}

// -----
func.func @turned(%m: memref<?x?xf32>, %i: index, %p: f32, %k: vector<3x2xi1>) -> vector<2x3xf32> {
  %0 = vector.transfer_read %m[%i, %i], %p, %k {permutation_map = affine_map<(a, b) -> (b, a)>} : memref<?x?xf32>, vector<2x3xf32>
  return %0 : vector<2x3xf32>
}

// -----
func.func @repeated(%m: memref<?x?xf32>, %i: index, %p: f32) -> vector<2x3xf32> {
  %0 = vector.transfer_read %m[%i, %i], %p {in_bounds = [true, false], permutation_map = affine_map<(a, b) -> (0, b)>}
    : memref<?x?xf32>, vector<2x3xf32>
  return %0 : vector<2x3xf32>
}

// -----
func.func @tensor(%t: tensor<?x?xf32>, %i: index, %v: vector<2x3xf32>) -> tensor<?x?xf32> {
  %0 = vector.transfer_write %v, %t[%i, %i] : vector<2x3xf32>, tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
