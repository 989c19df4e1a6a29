// RUN: opt %s --expand-strided-metadata --mlir-print-local-scope

// CHECK-LABEL: @subview
// CHECK: %[[OFFSET:.*]] = affine.apply affine_map<()[s0] -> (s0 * 8 + 2)>()[%arg1]
// CHECK: memref.reinterpret_cast %base_buffer to offset: [%[[OFFSET]]], sizes: [3], strides: [2]
func.func @subview(%m: memref<4x8xf32>, %i: index) -> memref<3xf32, strided<[2], offset: ?>> {
  %0 = memref.subview %m[%i, 2] [1, 3] [1, 2] : memref<4x8xf32> to memref<3xf32, strided<[2], offset: ?>>
  return %0 : memref<3xf32, strided<[2], offset: ?>>
}

// A dimension of size 1 may have any stride, so the outer one's counts then.
// CHECK-LABEL: @collapse
// CHECK: %[[UNIT:.*]] = arith.cmpi eq, %sizes#1, %c1
// CHECK: arith.select %[[UNIT]], %strides#0, %strides#1
func.func @collapse(%m: memref<4x?xf32, strided<[?, ?]>>) -> memref<?xf32, strided<[?]>> {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<4x?xf32, strided<[?, ?]>> into memref<?xf32, strided<[?]>>
  return %0 : memref<?xf32, strided<[?]>>
}

// CHECK-LABEL: @allocation
// CHECK: return %arg0 : index
func.func @allocation(%n: index) -> index {
  %0 = memref.alloc(%n) : memref<4x?xf32>
  %1:6 = memref.extract_strided_metadata %0 : memref<4x?xf32> -> memref<f32>, index, index, index, index, index
  return %1#4 : index
}

// memref.view moves the pointer.
// CHECK-LABEL: @pointer
// CHECK: memref.extract_aligned_pointer_as_index %view
func.func @pointer(%bytes: memref<64xi8>, %shift: index) -> index {
  %0 = memref.view %bytes[%shift][] : memref<64xi8> to memref<4xf32>
  %1 = memref.cast %0 : memref<4xf32> to memref<?xf32>
  %2 = memref.extract_aligned_pointer_as_index %1 : memref<?xf32> -> index
  return %2 : index
}
