func.func @f() {
  // expected-error @below {{needs 1 sizes}}
  %0 = memref.alloc() : memref<?xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{needs 1 symbols}}
  %0 = memref.alloca() : memref<4xf32, strided<[1], offset: ?>>
  return
}

// -----

func.func @f() {
  // expected-error @below {{power of two}}
  %0 = memref.alloc() {alignment = 3} : memref<4xf32>
  return
}

// -----

// expected-error @below {{inside an allocation scope}}
%0 = memref.alloca() : memref<4xf32>

// -----

func.func @f(%v: memref<8xf32>) {
  // expected-error @below {{cannot change the element type}}
  %0 = memref.realloc %v : memref<8xf32> to memref<9xi32>
  return
}

// -----

func.func @f(%v: memref<8xf32>) {
  // expected-error @below {{needs 1 sizes}}
  %0 = memref.realloc %v : memref<8xf32> to memref<?xf32>
  return
}

// -----

func.func @f(%m: memref<4x8xf32>, %i: index) {
  // expected-error @below {{needs 2 indices}}
  %0 = memref.load %m[%i] : memref<4x8xf32>
  return
}

// -----

func.func @f(%m: memref<4x8xf32>, %x: f32, %i: index) {
  // expected-error @below {{needs 2 indices}}
  memref.store %x, %m[%i] : memref<4x8xf32>
  return
}

// -----

func.func @f(%m: memref<4x8xf32>, %v: memref<8xf32>) {
  // expected-error @below {{the same shape}}
  memref.copy %m, %v : memref<4x8xf32> to memref<8xf32>
  return
}

// -----

func.func @f(%v: memref<8xf32>, %i: index) {
  // expected-error @below {{expected 'write' or 'read'}}
  memref.prefetch %v[%i], erase, locality<0>, data : memref<8xf32>
  return
}

// -----

func.func @f(%v: memref<8xf32>, %i: index) {
  // expected-error @below {{from 0 to 3}}
  memref.prefetch %v[%i], read, locality<4>, data : memref<8xf32>
  return
}

// -----

func.func @f(%v: memref<8xf32>, %x: f32, %i: index) {
  // expected-error @below {{needs an integer}}
  %0 = memref.atomic_rmw addi %x, %v[%i] : (f32, memref<8xf32>) -> f32
  return
}

// -----

func.func @f(%v: memref<8xf32>, %i: index) {
  %0 = memref.generic_atomic_rmw %v[%i] : memref<8xf32> {
  ^bb0(%old: f32):
    // expected-error @below {{may touch memory}}
    %1 = memref.load %v[%i] : memref<8xf32>
    memref.atomic_yield %1 : f32
  }
  return
}

// -----

func.func @f(%v: memref<8xf32>, %i: index) {
  %0 = memref.generic_atomic_rmw %v[%i] : memref<8xf32> {
  ^bb0(%old: f32):
    // expected-error @below {{must yield f32}}
    memref.atomic_yield %i : index
  }
  return
}

// -----

func.func @f(%d: memref<?xf32>, %v: memref<8xf32>, %i: index, %n: index, %tag: memref<1xi32>) {
  // expected-error @below {{the count per stride}}
  memref.dma_start %v[%i], %d[%i], %n, %tag[%i], %n : memref<8xf32>, memref<?xf32>, memref<1xi32>
  return
}

// -----

func.func @f(%gaps: memref<4x8xf32, strided<[16, 1]>>) {
  // expected-error @below {{cannot convert}}
  %0 = memref.cast %gaps : memref<4x8xf32, strided<[16, 1]>> to memref<4x8xf32>
  return
}

// -----

func.func @f(%u: memref<*xf32>) {
  // expected-error @below {{cannot convert}}
  %0 = memref.cast %u : memref<*xf32> to memref<*xf32>
  return
}

// -----

func.func @f(%v: memref<8xf32>) {
  // expected-error @below {{cannot convert}}
  %0 = memref.memory_space_cast %v : memref<8xf32> to memref<?xf32, 1>
  return
}

// -----

func.func @f(%v: memref<8xf32>) {
  // expected-error @below {{must give memref<2xf32, strided<[2], offset: 1>>}}
  %0 = memref.subview %v[1] [2] [2] : memref<8xf32> to memref<2xf32>
  return
}

// -----

func.func @f(%v: memref<8xf32>) {
  // expected-error @below {{reaches 9 in dimension 0}}
  %0 = memref.subview %v[5] [3] [2] : memref<8xf32> to memref<3xf32, strided<[2], offset: 5>>
  return
}

// -----

func.func @f(%m: memref<4x8xf32>) {
  // expected-error @below {{needs 2 offsets}}
  %0 = memref.subview %m[0] [2] [1] : memref<4x8xf32> to memref<2xf32>
  return
}

// -----

func.func @f(%v: memref<8xf32>) {
  // expected-error @below {{cannot have -1 among its offsets}}
  %0 = memref.subview %v[-1] [2] [1] : memref<8xf32> to memref<2xf32, strided<[1], offset: -1>>
  return
}

// -----

func.func @f(%v: memref<8xf32>) {
  // expected-error @below {{must give 1 as stride 0}}
  %0 = memref.reinterpret_cast %v to offset: [0], sizes: [4], strides: [2] : memref<8xf32> to memref<4xf32>
  return
}

// -----

func.func @f(%gaps: memref<4x8xf32, strided<[16, 1]>>) {
  // expected-error @below {{not contiguous}}
  %0 = memref.collapse_shape %gaps [[0, 1]] : memref<4x8xf32, strided<[16, 1]>> into memref<32xf32, strided<[1]>>
  return
}

// -----

func.func @f(%m: memref<4x8xf32>) {
  // expected-error @below {{in order}}
  %0 = memref.collapse_shape %m [[1, 0]] : memref<4x8xf32> into memref<32xf32>
  return
}

// -----

func.func @f(%d: memref<?xf32>) {
  // expected-error @below {{only to a static shape}}
  %0 = memref.collapse_shape %d [] : memref<?xf32> into memref<f32>
  return
}

// -----

func.func @f(%v: memref<8xf32>) {
  // expected-error @below {{must have size 6, not 8}}
  %0 = memref.expand_shape %v [[0, 1]] output_shape [2, 3] : memref<8xf32> into memref<2x3xf32>
  return
}

// -----

func.func @f(%v: memref<8xf32>) {
  // expected-error @below {{the output size 2}}
  %0 = memref.expand_shape %v [[0, 1]] output_shape [4, 2] : memref<8xf32> into memref<2x4xf32>
  return
}

// -----

func.func @f(%m: memref<4x8xf32>, %shape: memref<2xindex>) {
  // expected-error @below {{a result of rank 1}}
  %0 = memref.reshape %m(%shape) : (memref<4x8xf32>, memref<2xindex>) -> memref<?xf32>
  return
}

// -----

func.func @f(%m: memref<4x8xf32>) {
  // expected-error @below {{must give memref<8x4xf32, strided<[1, 8]>>}}
  %0 = memref.transpose %m (i, j) -> (j, i) : memref<4x8xf32> to memref<8x4xf32>
  return
}

// -----

func.func @f(%bytes: memref<64xi8>, %i: index) {
  // expected-error @below {{cannot change the memory space}}
  %0 = memref.view %bytes[%i][] : memref<64xi8> to memref<4xf32, 1>
  return
}

// -----

func.func @f(%v: memref<8xf32>) {
  // expected-error @below {{must give (memref<f32>, index, index, index)}}
  %0:2 = memref.extract_strided_metadata %v : memref<8xf32> -> memref<f32>, index
  return
}

// -----

func.func @f() {
  // expected-error @below {{is no memref.global}}
  %0 = memref.get_global @f : memref<4xf32>
  return
}

// -----

// expected-error @below {{of static shape}}
memref.global @g : memref<?xf32>
