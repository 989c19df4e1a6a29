module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4x8xf32>, %arg1: index):
    %0 = vector.extract %arg0[3, %arg1] : f32 from vector<4x8xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: vector<4x8xf32>, %arg2: index):
    %0 = vector.insert %arg0, %arg1 [3, %arg2] : f32 into vector<4x8xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<2xf32>):
    %0:2 = vector.to_elements %arg0 : vector<2xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: f32):
    %0 = vector.from_elements %arg0, %arg1 : vector<2xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4x8xf32>):
    %0 = vector.extract_strided_slice %arg0 {offsets = [1], sizes = [2], strides = [1]} : vector<4x8xf32> to vector<2x8xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<2xf32>, %arg1: vector<4x8xf32>):
    %0 = vector.insert_strided_slice %arg0, %arg1 {offsets = [1, 4], strides = [1]} : vector<2xf32> into vector<4x8xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<[8]xf32>):
    %0 = vector.scalable.extract %arg0[4] : vector<4xf32> from vector<[8]xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf32>, %arg1: vector<[8]xf32>):
    %0 = vector.scalable.insert %arg0, %arg1[4] : vector<4xf32> into vector<[8]xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  %0 = vector.step : vector<4xindex>
}
// -----
module {
  %vscale = vector.vscale
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf32>):
    vector.print %arg0 : vector<4xf32> punctuation <comma>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  %0 = vector.constant_mask [3, 2] : vector<4x4xi1>
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: index, %arg1: index):
    %0 = vector.create_mask %arg0, %arg1 : vector<4x4xi1>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi1>, %arg1: vector<4xf32>):
    %0 = vector.mask %arg0 { vector.reduction <add>, %arg1 : vector<4xf32> into f32 } : vector<4xi1> -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xi1>, %arg1: vector<4xf32>):
    %0 = vector.mask %arg0 { vector.yield %arg1 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<?xf32>, %arg1: index):
    %0 = vector.load %arg0[%arg1] : memref<?xf32>, vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf32>, %arg1: memref<?xf32>, %arg2: index):
    vector.store %arg0, %arg1[%arg2] : memref<?xf32>, vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<?xf32>, %arg1: index, %arg2: vector<4xi1>, %arg3: vector<4xf32>):
    %0 = vector.maskedload %arg0[%arg1], %arg2, %arg3 : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<?xf32>, %arg1: index, %arg2: vector<4xi1>, %arg3: vector<4xf32>):
    %0 = vector.expandload %arg0[%arg1], %arg2, %arg3 : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<?xf32>, %arg1: index, %arg2: vector<4xi1>, %arg3: vector<4xf32>):
    vector.maskedstore %arg0[%arg1], %arg2, %arg3 : memref<?xf32>, vector<4xi1>, vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<?xf32>, %arg1: index, %arg2: vector<4xi1>, %arg3: vector<4xf32>):
    vector.compressstore %arg0[%arg1], %arg2, %arg3 : memref<?xf32>, vector<4xi1>, vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<?xf32>, %arg1: index, %arg2: vector<4xi32>, %arg3: vector<4xi1>, %arg4: vector<4xf32>):
    %0 = vector.gather %arg0[%arg1] [%arg2], %arg3, %arg4 : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<?xf32>, %arg1: index, %arg2: vector<4xi32>, %arg3: vector<4xi1>, %arg4: vector<4xf32>):
    vector.scatter %arg0[%arg1] [%arg2], %arg3, %arg4 : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<?x?xf32>, %arg1: index, %arg2: index, %arg3: f32):
    %0 = vector.transfer_read %arg0[%arg1, %arg2], %arg3 {in_bounds = [true]} : memref<?x?xf32>, vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf32>, %arg1: memref<?x?xf32>, %arg2: index, %arg3: index):
    vector.transfer_write %arg0, %arg1[%arg2, %arg3] : vector<4xf32>, memref<?x?xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<4x8xf32>):
    %0 = vector.type_cast %arg0 : memref<4x8xf32> to memref<vector<4x8xf32>>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf32>, %arg1: f32):
    %0 = vector.reduction <add>, %arg0, %arg1 : vector<4xf32> into f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4x8xf32>, %arg1: vector<4xf32>):
    %0 = vector.multi_reduction <add>, %arg0, %arg1 [1] : vector<4x8xf32> to vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4x8xf32>, %arg1: vector<4xf32>):
    %dest, %accumulated_value = vector.scan <add>, %arg0, %arg1 {inclusive = true, reduction_dim = 1 : i64} : vector<4x8xf32>, vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf32>, %arg1: vector<4xf32>, %arg2: f32):
    %0 = vector.contract {indexing_maps = [#map, #map, #map1], iterator_types = ["reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 : vector<4xf32>, vector<4xf32> into f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf32>, %arg1: vector<8xf32>):
    %0 = vector.outerproduct %arg0, %arg1 : vector<4xf32>, vector<8xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf32>, %arg1: vector<4xf32>, %arg2: vector<4xf32>):
    %0 = vector.fma %arg0, %arg1, %arg2 : vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = vector.broadcast %arg0 : f32 to vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<2x4xf32>):
    %0 = vector.shape_cast %arg0 : vector<2x4xf32> to vector<8xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<2x4xi8>):
    %0 = vector.bitcast %arg0 : vector<2x4xi8> to vector<2x1xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<2x4xf32>):
    %0 = vector.transpose %arg0, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf32>, %arg1: vector<2xf32>):
    %0 = vector.shuffle %arg0, %arg1 [0, 5, 2] : vector<4xf32>, vector<2xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<4xf32>, %arg1: vector<4xf32>):
    %0 = vector.interleave %arg0, %arg1 : vector<4xf32> -> vector<8xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: vector<8xf32>):
    %res1, %res2 = vector.deinterleave %arg0 : vector<8xf32> -> vector<4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
