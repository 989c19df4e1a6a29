func.func @f() {
  // expected-error @below {{needs 1 sizes}}
  %0 = tensor.empty() : tensor<?xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{needs 1 sizes}}
  %0 = tensor.splat %x : tensor<?xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{needs 2 elements}}
  %0 = tensor.from_elements %x : tensor<2xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{2 arguments of type index}}
  %0 = tensor.generate {
  ^bb0(%k: index):
    tensor.yield %x : f32
  } : tensor<2x2xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{yields i32, not f32}}
  %0 = tensor.generate {
  ^bb0(%k: index):
    tensor.yield %x : f32
  } : tensor<2xi32>
  return
}

// -----

func.func @f(%v: tensor<8xf32>, %x: f32) {
  // expected-error @below {{must give tensor<11xf32>}}
  %0 = tensor.pad %v low[1] high[2] {
  ^bb0(%k: index):
    tensor.yield %x : f32
  } : tensor<8xf32> to tensor<10xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>, %v: tensor<8xf32>) {
  // expected-error @below {{cannot join tensor<8xf32>}}
  %0 = tensor.concat dim(0) %t, %v : (tensor<4x8xf32>, tensor<8xf32>) -> tensor<5x8xf32>
  return
}

// -----

func.func @f(%v: tensor<8xf32>) {
  // expected-error @below {{gives tensor<16xf32>}}
  %0 = tensor.concat dim(0) %v, %v : (tensor<8xf32>, tensor<8xf32>) -> tensor<15xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>, %i: index) {
  // expected-error @below {{needs 2 indices}}
  %0 = tensor.extract %t[%i] : tensor<4x8xf32>
  return
}

// -----

func.func @f(%v: tensor<8xf32>, %x: f32) {
  // expected-error @below {{needs 1 indices}}
  %0 = tensor.insert %x into %v[] : tensor<8xf32>
  return
}

// -----

func.func @f(%v: tensor<8xf32>) {
  // expected-error @below {{do not give tensor<3xf32>}}
  %0 = tensor.extract_slice %v[0] [2] [1] : tensor<8xf32> to tensor<3xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>, %v: tensor<8xf32>) {
  // expected-error @below {{starts at 4 in dimension 0}}
  %0 = tensor.insert_slice %v into %t[4, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x8xf32>
  return
}

// -----

func.func @f(%v: tensor<8xf32>) {
  // expected-error @below {{must stand directly in}}
  tensor.parallel_insert_slice %v into %v[0] [8] [1] : tensor<8xf32> into tensor<8xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>, %at: tensor<2x1xindex>) {
  // expected-error @below {{needs slices of type tensor<2x1x8xf32> or tensor<2x8xf32>}}
  %0 = tensor.gather %t[%at] gather_dims([0]) : (tensor<4x8xf32>, tensor<2x1xindex>) -> tensor<2x4xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>, %at: tensor<2x1xindex>) {
  // expected-error @below {{in increasing order}}
  %0 = tensor.gather %t[%at] gather_dims([2]) : (tensor<4x8xf32>, tensor<2x1xindex>) -> tensor<2x8xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>, %at: tensor<2x1xindex>) {
  // expected-error @below {{marked unique}}
  %0 = tensor.scatter %t into %t[%at] scatter_dims([0]) : (tensor<4x8xf32>, tensor<4x8xf32>, tensor<2x1xindex>) -> tensor<4x8xf32>
  return
}

// -----

func.func @f(%v: tensor<8xf32>) {
  // expected-error @below {{cannot convert}}
  %0 = tensor.cast %v : tensor<8xf32> to tensor<9xf32>
  return
}

// -----

func.func @f(%v: tensor<8xf32>) {
  // expected-error @below {{cannot convert}}
  %0 = tensor.bitcast %v : tensor<8xf32> to tensor<8xi16>
  return
}

// -----

func.func @f(%v: tensor<8xf32>, %shape: tensor<2xindex>) {
  // expected-error @below {{cannot make 6 elements of 8}}
  %0 = tensor.reshape %v(%shape) : (tensor<8xf32>, tensor<2xindex>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%dd: tensor<?x?xf32>) {
  // expected-error @below {{must have size ?, not 8}}
  %0 = tensor.collapse_shape %dd [[0, 1]] : tensor<?x?xf32> into tensor<8xf32>
  return
}

// -----

func.func @f(%v: tensor<8xf32>) {
  // expected-error @below {{cannot change the element type}}
  %0 = tensor.expand_shape %v [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xi32>
  return
}
