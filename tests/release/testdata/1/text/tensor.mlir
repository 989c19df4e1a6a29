module {
  "sample.scope"() ({
  ^bb0(%arg0: tensor<4x?xf32>, %arg1: index, %arg2: index):
    %extracted = tensor.extract %arg0[%arg1, %arg2] : tensor<4x?xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: tensor<4x?xf32>, %arg2: index, %arg3: index):
    %inserted = tensor.insert %arg0 into %arg1[%arg2, %arg3] : tensor<4x?xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: tensor<4x8xf32>, %arg1: index):
    %extracted_slice = tensor.extract_slice %arg0[%arg1, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<8xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: tensor<8xf32>, %arg1: tensor<4x8xf32>, %arg2: index):
    %inserted_slice = tensor.insert_slice %arg0 into %arg1[%arg2, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x8xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: tensor<4x8xf32>, %arg1: tensor<8xf32>):
    %0 = scf.forall (%arg2) in (4) shared_outs(%arg3 = %arg0) -> (tensor<4x8xf32>) {
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %arg1 into %arg3[%arg2, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x8xf32>
      }
    }
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: tensor<4x8xf32>, %arg1: tensor<2x1xindex>):
    %gather = tensor.gather %arg0[%arg1] gather_dims([0]) unique : (tensor<4x8xf32>, tensor<2x1xindex>) -> tensor<2x8xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: tensor<2x8xf32>, %arg1: tensor<4x8xf32>, %arg2: tensor<2x1xindex>):
    %scatter = tensor.scatter %arg0 into %arg1[%arg2] scatter_dims([0]) unique : (tensor<2x8xf32>, tensor<4x8xf32>, tensor<2x1xindex>) -> tensor<4x8xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: index):
    %0 = tensor.empty(%arg0) : tensor<?x4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: index):
    %splat = tensor.splat %arg0[%arg1] : tensor<?x4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: f32, %arg2: f32, %arg3: f32):
    %from_elements = tensor.from_elements %arg0, %arg1, %arg2, %arg3 : tensor<2x2xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: index):
    %generated = tensor.generate %arg0 {
    ^bb0(%arg1: index):
      tensor.yield %arg1 : index
    } : tensor<?xindex>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: tensor<4xf32>, %arg1: index, %arg2: f32):
    %padded = tensor.pad %arg0 low[1] high[%arg1] {
    ^bb0(%arg3: index):
      tensor.yield %arg2 : f32
    } : tensor<4xf32> to tensor<?xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: index):
    %generated = tensor.generate %arg0 {
    ^bb0(%arg1: index):
      tensor.yield %arg1 : index
    } : tensor<?xindex>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: tensor<1x4xf32>, %arg1: tensor<2x4xf32>):
    %concat = tensor.concat dim(0) %arg0, %arg1 : (tensor<1x4xf32>, tensor<2x4xf32>) -> tensor<3x4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: tensor<4x?xf32>, %arg1: index):
    %dim = tensor.dim %arg0, %arg1 : tensor<4x?xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: tensor<*xf32>):
    %rank = tensor.rank %arg0 : tensor<*xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: tensor<4xf32>):
    %cast = tensor.cast %arg0 : tensor<4xf32> to tensor<?xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: tensor<4xf32>):
    %0 = tensor.bitcast %arg0 : tensor<4xf32> to tensor<4xui32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: tensor<?xf32>, %arg1: tensor<2xindex>):
    %reshape = tensor.reshape %arg0(%arg1) : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: tensor<2x3x4xf32>):
    %collapsed = tensor.collapse_shape %arg0 [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: tensor<?xf32>, %arg1: index):
    %expanded = tensor.expand_shape %arg0 [[0, 1]] output_shape [%arg1, 4] : tensor<?xf32> into tensor<?x4xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
