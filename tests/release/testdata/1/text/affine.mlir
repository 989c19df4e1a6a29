module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<8x?xf32>, %arg1: index, %arg2: index, %arg3: index):
    %0 = affine.load %arg0[%arg1 + 1, -%arg3 + symbol(%arg2)] : memref<8x?xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<64xf32>, %arg1: index):
    %0 = affine.vector_load %arg0[%arg1 * 4] : memref<64xf32>, vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: memref<8xf32>, %arg2: index):
    affine.store %arg0, %arg1[%arg2 floordiv 2] : memref<8xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf32>, %arg1: memref<64xf32>, %arg2: index):
    affine.vector_store %arg0, %arg1[%arg2 * 4] : memref<64xf32>, vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<?xf32>, %arg1: index):
    affine.prefetch %arg0[%arg1 + 8], write, locality<0>, data : memref<?xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<64xf32>, %arg1: index, %arg2: memref<8xf32, 1>, %arg3: memref<1xi32>, %arg4: index):
    affine.dma_start %arg0[%arg1 + 8], %arg2[0], %arg3[0], %arg4 : memref<64xf32>, memref<8xf32, 1>, memref<1xi32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<2xi32>, %arg1: index, %arg2: index):
    affine.dma_wait %arg0[%arg1 mod 2], %arg2 : memref<2xi32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: index, %arg1: f32, %arg2: f32):
    %0 = affine.for %arg3 = 0 to %arg0 step 2 iter_args(%arg4 = %arg1) -> (f32) {
      %1 = arith.addf %arg4, %arg2 : f32
      affine.yield %1 : f32
    }
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: index, %arg1: f32):
    %0 = affine.parallel (%arg2, %arg3) = (0, 0) to (min(8, symbol(%arg0)), 16) step (1, 2) reduce ("addf") -> (f32) {
      affine.yield %arg1 : f32
    }
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
#set = affine_set<(d0)[s0] : (-d0 + s0 - 1 >= 0)>
module {
  "sample.scope"() ({
  ^bb0(%arg0: index, %arg1: index, %arg2: f32, %arg3: f32):
    %0 = affine.if #set(%arg0)[%arg1] -> f32 {
      affine.yield %arg2 : f32
    } else {
      affine.yield %arg3 : f32
    }
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: index, %arg1: f32, %arg2: f32):
    %0 = affine.for %arg3 = 0 to %arg0 step 2 iter_args(%arg4 = %arg1) -> (f32) {
      %1 = arith.addf %arg4, %arg2 : f32
      affine.yield %1 : f32
    }
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
#map = affine_map<(d0)[s0] -> (d0 * 4 + s0)>
module {
  "sample.scope"() ({
  ^bb0(%arg0: index, %arg1: index):
    %0 = affine.apply #map(%arg0)[%arg1]
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
#map = affine_map<(d0)[s0] -> (8, -d0 + s0)>
module {
  "sample.scope"() ({
  ^bb0(%arg0: index, %arg1: index):
    %0 = affine.min #map(%arg0)[%arg1]
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
#map = affine_map<(d0) -> (0, d0 - 1)>
module {
  "sample.scope"() ({
  ^bb0(%arg0: index):
    %0 = affine.max #map(%arg0)
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: index, %arg1: index):
    %0:2 = affine.delinearize_index %arg0 into (%arg1, 16) : index, index
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: index, %arg1: index, %arg2: index):
    %0 = affine.linearize_index disjoint [%arg0, %arg1] by (%arg2, 16) : index
    "sample.end"() : () -> ()
  }) : () -> ()
}
