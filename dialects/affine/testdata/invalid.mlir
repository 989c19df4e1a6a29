func.func @f(%n: index) {
  // expected-error @below {{expected 1 dimensions and 0 symbols}}
  %0 = affine.apply affine_map<(d0) -> (d0)>()[%n]
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{a map with one result}}
  %0 = affine.apply affine_map<(d0) -> (d0, d0)>(%n)
  return
}

// -----

func.func @f() {
  // expected-error @below {{at least one result}}
  %0 = affine.min affine_map<() -> ()>()
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 8 {
    // expected-error @below {{as symbol 0}}
    %0 = affine.apply affine_map<()[s0] -> (s0)>()[%i]
  }
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 8 {
    // expected-error @below {{as symbol 0}}
    affine.for %j = 0 to %i {
    }
  }
  return
}

// -----

func.func @f(%v: memref<?xf32>, %at: memref<index>) {
  affine.for %i = 0 to 8 {
    %0 = memref.load %at[] : memref<index>
    // expected-error @below {{as dimension 0}}
    %1 = affine.load %v[%0] : memref<?xf32>
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected 'min'}}
  affine.for %i = 0 to affine_map<() -> (1, 2)>() {
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{negative step}}
  affine.for %i = 0 to 8 step -1 {
  }
  return
}

// -----

func.func @f(%m: memref<8x8xf32>, %x: f32) {
  // expected-error @below {{needs 2 indices}}
  affine.store %x, %m[0] : memref<8x8xf32>
  return
}

// -----

func.func @f(%v: memref<?xf32>) {
  // expected-error @below {{needs a vector of f32}}
  %0 = affine.vector_load %v[0] : memref<?xf32>, vector<4xi32>
  return
}

// -----

func.func @f(%x: f32, %n: index) {
  // expected-error @below {{needs an else region}}
  %0 = affine.if affine_set<(d0) : (d0 >= 0)>(%n) -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----

func.func @f(%x: f32) {
  affine.parallel (%i) = (0) to (8) {
    // expected-error @below {{must yield ()}}
    affine.yield %x : f32
  }
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{cannot reduce f32 by addi}}
  %0 = affine.parallel (%i) = (0) to (8) reduce ("addi") -> (f32) {
    affine.yield %x : f32
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{as many lower bounds}}
  affine.parallel (%i, %j) = (0) to (8, 8) {
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{needs positive bases}}
  %0:2 = affine.delinearize_index %n into (0) : index, index
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{as many bases or one fewer}}
  %0 = affine.linearize_index [%n] by (2, 3) : index
  return
}

// -----

func.func @f(%v: memref<?xf32>, %n: index, %tag: memref<1xi32>) {
  // expected-error @below {{must end with a count}}
  affine.dma_start %v[0], %v[1], %tag[0], %n, %n : memref<?xf32>, memref<?xf32>, memref<1xi32>
  return
}
