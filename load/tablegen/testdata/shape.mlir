func.func @common(%a: tensor<?x4xf32>, %b: !shape.shape) -> !shape.size {
  %of_a = shape.shape_of %a : tensor<?x4xf32> -> tensor<2xindex>
  %fits = shape.cstr_broadcastable %of_a, %b : tensor<2xindex>, !shape.shape
  %both = shape.broadcast %of_a, %b {error = "no fit"} : tensor<2xindex>, !shape.shape -> !shape.shape
  %n = "shape.assuming"(%fits) ({
    %count = shape.num_elements %both : !shape.shape -> !shape.size
    shape.assuming_yield %count : !shape.size
  }) : (!shape.witness) -> !shape.size
  return %n : !shape.size
}
