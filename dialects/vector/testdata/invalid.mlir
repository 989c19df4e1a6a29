func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{index 4 is outside dimension 0}}
  %r = vector.extract %v[4] : f32 from vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{has 2 indices for a vector of rank 1}}
  %r = vector.extract %v[0, 0] : f32 from vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4x2xf32>) {
  // expected-error @below {{needs its result to be vector<2xf32>}}
  %r = vector.extract %v[0] : f32 from vector<4x2xf32>
  return
}

// -----

func.func @f(%x: f32, %v: vector<4x2xf32>) {
  // expected-error @below {{needs a position of 2 indices}}
  %r = vector.insert %x, %v[0] : f32 into vector<4x2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{2 elements from offset 3 do not fit}}
  %r = vector.extract_strided_slice %v {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%s: vector<2xf32>, %v: vector<[4]xf32>) {
  // expected-error @below {{all of a scalable dimension}}
  %r = vector.insert_strided_slice %s, %v {offsets = [0], strides = [1]} : vector<2xf32> into vector<[4]xf32>
  return
}

// -----

func.func @f(%v: vector<[8]xf32>) {
  // expected-error @below {{a multiple of 4}}
  %r = vector.scalable.extract %v[2] : vector<4xf32> from vector<[8]xf32>
  return
}

// -----

func.func @f(%v: vector<3xf32>) {
  // expected-error @below {{cannot stretch}}
  %r = vector.broadcast %v : vector<3xf32> to vector<3x4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{as many elements}}
  %r = vector.shape_cast %v : vector<4xf32> to vector<2x3xf32>
  return
}

// -----

func.func @f(%v: vector<3xi8>) {
  // expected-error @below {{rows of 24 bits as rows of 32}}
  %r = vector.bitcast %v : vector<3xi8> to vector<1xi32>
  return
}

// -----

func.func @f(%v: vector<2x2xi8>) {
  // expected-error @below {{needs a permutation}}
  %r = vector.transpose %v, [0, 0] : vector<2x2xi8> to vector<2x2xi8>
  return
}

// -----

func.func @f(%v: vector<2xi8>) {
  // expected-error @below {{cannot pick index 4 of 4}}
  %r = vector.shuffle %v, %v [4] : vector<2xi8>, vector<2xi8>
  return
}

// -----

func.func @f(%v: vector<2xf32>) {
  // expected-error @below {{cannot combine values of type f32 by 'xor'}}
  %r = vector.reduction <xor>, %v : vector<2xf32> into f32
  return
}

// -----

func.func @f(%v: vector<2x3xf32>, %a: vector<3xf32>) {
  // expected-error @below {{needs its result to be vector<2xf32>}}
  %r = vector.multi_reduction <add>, %v, %a [1] : vector<2x3xf32> to vector<3xf32>
  return
}

// -----

func.func @f(%v: vector<2xf32>, %a: vector<f32>) {
  // expected-error @below {{cannot scan dimension 1}}
  %r:2 = vector.scan <add>, %v, %a {inclusive = true, reduction_dim = 1} : vector<2xf32>, vector<f32>
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: vector<3xf32>, %c: f32) {
  // expected-error @below {{both 2 and 3 as the length of loop 0}}
  %r = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %b, %c : vector<2xf32>, vector<3xf32> into f32
  return
}

// -----

func.func @f(%m: memref<8xf32, strided<[2]>>, %i: index) {
  // expected-error @below {{last stride is 1}}
  %r = vector.load %m[%i] : memref<8xf32, strided<[2]>>, vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>, %v: vector<4xf32>) {
  // expected-error @below {{needs 1 indices, not 0}}
  vector.store %v, %m[] : memref<8xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>, %i: index, %p: f32) {
  // expected-error @below {{needs a 'permutation_map'}}
  %r = vector.transfer_read %m[%i], %p : memref<8xf32>, vector<2x4xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>, %i: index, %v: vector<4xf32>) {
  // expected-error @below {{cannot broadcast}}
  vector.transfer_write %v, %m[%i] {permutation_map = affine_map<(d0) -> (0)>} : vector<4xf32>, memref<8xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{cannot view}}
  %r = vector.type_cast %m : memref<4xf32> to memref<vector<8xf32>>
  return
}

// -----

func.func @f() {
  // expected-error @below {{all sizes to be 0 if one is}}
  %r = vector.constant_mask [0, 1] : vector<2x2xi1>
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{needs 2 sizes, not 1}}
  %r = vector.create_mask %i : vector<2x2xi1>
  return
}

// -----

func.func @f(%m: vector<2xi1>, %v: vector<4xf32>) {
  // expected-error @below {{needs its mask to be vector<4xi1>}}
  %r = vector.mask %m { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<2xi1> -> f32
  return
}

// -----

func.func @f(%m: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @below {{cannot mask 'arith.negf'}}
  %r = vector.mask %m { arith.negf %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4294967296xi8>) {
  // expected-error @below {{at most 1048576 elements}}
  vector.to_elements %v : vector<4294967296xi8>
  return
}

// -----

func.func @f(%m: memref<?xmemref<f32>>, %i: index, %pad: memref<f32>) {
  // expected-error @below {{cannot move elements of type memref<f32>}}
  %r = vector.transfer_read %m[%i], %pad : memref<?xmemref<f32>>, vector<4xf32>
  return
}
