!v = tensor<6xf64>
!m = tensor<2x3xf64>
#all = affine_map<(i, j) -> (i, j)>
#rows = affine_map<(i, j) -> (i)>

// weigh gives each element another part in the result.
func.func private @weigh(%t: tensor<6xf64>) -> f64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %half = arith.constant 0.5 : f64
  %r = scf.for %i = %c0 to %c6 step %c1 iter_args(%sum = %half) -> f64 {
    %elem = tensor.extract %t[%i] : tensor<6xf64>
    %mixed = arith.addf %sum, %elem : f64
    %next = math.sin %mixed : f64
    scf.yield %next : f64
  }
  return %r : f64
}

func.func private @mix(%x: f64, %y: f64) -> !v {
  %e = tensor.empty() : !v
  %r = linalg.map outs(%e : !v) (%old: f64) {
    %i = linalg.index 0 : index
    %n = arith.index_cast %i : index to i32
    %k = arith.sitofp %n : i32 to f64
    %kx = arith.mulf %k, %x : f64
    %angle = arith.addf %kx, %y : f64
    %v = math.sin %angle : f64
    linalg.yield %v : f64
  }
  return %r : !v
}

func.func private @matrix(%x: f64, %y: f64) -> !m {
  %v = func.call @mix(%x, %y) : (f64, f64) -> !v
  %m = tensor.expand_shape %v [[0, 1]] output_shape [2, 3] : !v into !m
  return %m : !m
}

func.func private @weigh_matrix(%m: !m) -> f64 {
  %v = tensor.collapse_shape %m [[0, 1]] : !m into !v
  %r = func.call @weigh(%v) : (!v) -> f64
  return %r : f64
}

func.func @products(%x: f64, %y: f64) -> f64 {
  %a = func.call @matrix(%x, %y) : (f64, f64) -> !m
  %e = tensor.empty() : tensor<3x2xf64>
  %turned = linalg.transpose ins(%a : !m) outs(%e : tensor<3x2xf64>) permutation = [1, 0]
  %square = tensor.empty() : tensor<2x2xf64>
  %ys = linalg.fill ins(%y : f64) outs(%square : tensor<2x2xf64>) -> tensor<2x2xf64>
  %b = linalg.matmul ins(%a, %turned : !m, tensor<3x2xf64>) outs(%ys : tensor<2x2xf64>) -> tensor<2x2xf64>
  %c = linalg.matmul ins(%b, %a : tensor<2x2xf64>, !m) outs(%a : !m) -> !m
  %r = func.call @weigh_matrix(%c) : (!m) -> f64
  return %r : f64
}

func.func @windows(%x: f64, %y: f64) -> f64 {
  %a = func.call @mix(%x, %y) : (f64, f64) -> !v
  %b = func.call @mix(%y, %x) : (f64, f64) -> !v
  %long = tensor.concat dim(0) %a, %b : (!v, !v) -> tensor<12xf64>
  %w = tensor.from_elements %x, %y, %x : tensor<3xf64>
  %c = linalg.conv_1d ins(%long, %w : tensor<12xf64>, tensor<3xf64>) outs(%b : !v) -> !v
  %image = tensor.expand_shape %long [[0, 1, 2]] output_shape [1, 12, 1] : tensor<12xf64> into tensor<1x12x1xf64>
  %init = tensor.expand_shape %c [[0, 1, 2]] output_shape [1, 6, 1] : !v into tensor<1x6x1xf64>
  %window = tensor.empty() : tensor<2xf64>
  %most = linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>} ins(%image, %window : tensor<1x12x1xf64>, tensor<2xf64>)
    outs(%init : tensor<1x6x1xf64>) -> tensor<1x6x1xf64>
  %flat = tensor.collapse_shape %most [[0, 1, 2]] : tensor<1x6x1xf64> into !v
  %r = func.call @weigh(%flat) : (!v) -> f64
  return %r : f64
}

func.func private @rows(%a: tensor<?x?xf64>, %init: tensor<?xf64>, %y: f64) -> tensor<?x?xf64> {
  %r:2 = linalg.generic {indexing_maps = [#all, #rows, #all], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<?x?xf64>) outs(%init, %a : tensor<?xf64>, tensor<?x?xf64>) {
  ^bb0(%v: f64, %sum: f64, %old: f64):
    %two = arith.constant 2.0 : f64
    %scaled = arith.mulf %v, %y : f64
    %power = math.powf %two, %scaled : f64
    %next = arith.addf %power, %sum : f64
    %both = arith.mulf %power, %old : f64
    linalg.yield %next, %both : f64, f64
  } -> (tensor<?xf64>, tensor<?x?xf64>)
  %wide = linalg.broadcast ins(%r#0 : tensor<?xf64>) outs(%a : tensor<?x?xf64>) dimensions = [1]
  %q = linalg.div ins(%r#1, %wide : tensor<?x?xf64>, tensor<?x?xf64>) outs(%a : tensor<?x?xf64>) -> tensor<?x?xf64>
  return %q : tensor<?x?xf64>
}

func.func @dynamic_sizes(%x: f64, %y: f64) -> f64 {
  %a = func.call @matrix(%x, %y) : (f64, f64) -> !m
  %init = tensor.from_elements %x, %y : tensor<2xf64>
  %vague = tensor.cast %a : !m to tensor<?x?xf64>
  %start = tensor.cast %init : tensor<2xf64> to tensor<?xf64>
  %q = func.call @rows(%vague, %start, %y) : (tensor<?x?xf64>, tensor<?xf64>, f64) -> tensor<?x?xf64>
  %known = tensor.cast %q : tensor<?x?xf64> to !m
  %r = func.call @weigh_matrix(%known) : (!m) -> f64
  return %r : f64
}

func.func @softmax(%x: f64, %y: f64) -> f64 {
  %a = func.call @matrix(%x, %y) : (f64, f64) -> !m
  %s = linalg.softmax dimension(1) ins(%a : !m) outs(%a : !m) -> !m
  %r = func.call @weigh_matrix(%s) : (!m) -> f64
  return %r : f64
}

func.func @memrefs(%x: f64, %y: f64) -> f64 {
  %a = memref.alloca() : memref<3xf64>
  %sum = memref.alloca() : memref<f64>
  linalg.fill ins(%x : f64) outs(%a : memref<3xf64>)
  linalg.fill ins(%y : f64) outs(%sum : memref<f64>)
  linalg.exp ins(%a : memref<3xf64>) outs(%a : memref<3xf64>)
  linalg.dot ins(%a, %a : memref<3xf64>, memref<3xf64>) outs(%sum : memref<f64>)
  %r = memref.load %sum[] : memref<f64>
  return %r : f64
}
