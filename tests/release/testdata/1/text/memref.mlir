module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<4x?xf32>, %arg1: index, %arg2: index):
    %0 = memref.load %arg0[%arg1, %arg2] : memref<4x?xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: memref<4x?xf32>, %arg2: index, %arg3: index):
    memref.store %arg0, %arg1[%arg2, %arg3] : memref<4x?xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<?xf32>, %arg1: memref<4xf32, strided<[2]>>):
    memref.copy %arg0, %arg1 : memref<?xf32> to memref<4xf32, strided<[2]>>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<?xf32>, %arg1: index):
    memref.prefetch %arg0[%arg1], read, locality<3>, data : memref<?xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: memref<8xf32>, %arg2: index):
    %0 = memref.atomic_rmw addf %arg0, %arg1[%arg2] : (f32, memref<8xf32>) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<8xf32>, %arg1: index):
    %0 = memref.generic_atomic_rmw %arg0[%arg1] : memref<8xf32> {
    ^bb0(%arg2: f32):
      %1 = arith.negf %arg2 : f32
      memref.atomic_yield %1 : f32
    }
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<8xf32>, %arg1: index):
    %0 = memref.generic_atomic_rmw %arg0[%arg1] : memref<8xf32> {
    ^bb0(%arg2: f32):
      %1 = arith.negf %arg2 : f32
      memref.atomic_yield %1 : f32
    }
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<64xf32>, %arg1: index, %arg2: memref<8xf32, 1>, %arg3: index, %arg4: index, %arg5: memref<1xi32>, %arg6: index):
    memref.dma_start %arg0[%arg1], %arg2[%arg3], %arg4, %arg5[%arg6] : memref<64xf32>, memref<8xf32, 1>, memref<1xi32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<1xi32>, %arg1: index, %arg2: index):
    memref.dma_wait %arg0[%arg1], %arg2 : memref<1xi32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: index):
    %alloc = memref.alloc(%arg0) {alignment = 64 : i64} : memref<?x4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
    %alloca = memref.alloca() : memref<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<4xf32>, %arg1: index):
    %0 = memref.realloc %arg0(%arg1) : memref<4xf32> to memref<?xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<4xf32>):
    memref.dealloc %arg0 : memref<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = memref.alloca_scope  -> (f32) {
      memref.alloca_scope.return %arg0 : f32
    }
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = memref.alloca_scope  -> (f32) {
      memref.alloca_scope.return %arg0 : f32
    }
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  memref.global "private" constant @primes : memref<3xi32> = dense<[2, 3, 5]>
}
// -----
module {
  memref.global @table : memref<3xi32>
  %0 = memref.get_global @table : memref<3xi32>
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<4x?xf32>, %arg1: index):
    %dim = memref.dim %arg0, %arg1 : memref<4x?xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<*xf32>):
    %0 = memref.rank %arg0 : memref<*xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<4xf32>):
    %intptr = memref.extract_aligned_pointer_as_index %arg0 : memref<4xf32> -> index
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<?xf32>):
    %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %arg0 : memref<?xf32> -> memref<f32>, index, index, index
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<4xf32>):
    %cast = memref.cast %arg0 : memref<4xf32> to memref<?xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<4xf32, 3>):
    %memspacecast = memref.memory_space_cast %arg0 : memref<4xf32, 3> to memref<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<4xf32>):
    %assume_align = memref.assume_alignment %arg0, 16 : memref<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<?xf32>, %arg1: memref<4xi32>):
    %0:2 = memref.distinct_objects %arg0, %arg1 : memref<?xf32>, memref<4xi32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<4x8xf32>, %arg1: index):
    %subview = memref.subview %arg0[%arg1, 0] [1, 8] [1, 1] : memref<4x8xf32> to memref<8xf32, strided<[1], offset: ?>>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<?xf32>, %arg1: index):
    %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [%arg1, 4], strides: [4, 1] : memref<?xf32> to memref<?x4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<?xf32>, %arg1: memref<2xindex>):
    %reshape = memref.reshape %arg0(%arg1) : (memref<?xf32>, memref<2xindex>) -> memref<?x?xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<2x3x4xf32>):
    %collapse_shape = memref.collapse_shape %arg0 [[0, 1], [2]] : memref<2x3x4xf32> into memref<6x4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<?xf32>, %arg1: index):
    %expand_shape = memref.expand_shape %arg0 [[0, 1]] output_shape [%arg1, 4] : memref<?xf32> into memref<?x4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<2x3xf32>):
    %transpose = memref.transpose %arg0 (d0, d1) -> (d1, d0) : memref<2x3xf32> to memref<3x2xf32, strided<[1, 3]>>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<2048xi8>, %arg1: index, %arg2: index):
    %view = memref.view %arg0[%arg1][%arg2] : memref<2048xi8> to memref<?x4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
