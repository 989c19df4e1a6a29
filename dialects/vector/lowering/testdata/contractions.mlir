// Contractions of integers, or whose products are exact, which each strategy must keep.

func.func @matmul(%a: vector<2x3xi8>, %b: vector<3x4xi8>, %c: vector<2x4xi32>) -> vector<2x4xi32> {
  %r = vector.contract {
    indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } %a, %b, %c : vector<2x3xi8>, vector<3x4xi8> into vector<2x4xi32>
  return %r : vector<2x4xi32>
}

func.func @transposed(%a: vector<3x2xf16>, %b: vector<4x3xf16>, %c: vector<4x2xf32>) -> vector<4x2xf32> {
  %r = vector.contract {
    indexing_maps = [affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (j, i)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } %a, %b, %c : vector<3x2xf16>, vector<4x3xf16> into vector<4x2xf32>
  return %r : vector<4x2xf32>
}

func.func @batched(%a: vector<2x2x3xi8>, %b: vector<3x2x2xi8>, %c: vector<2x2xi8>) -> vector<2x2xi8> {
  %r = vector.contract {
    indexing_maps = [affine_map<(i, j, k, l) -> (i, j, k)>, affine_map<(i, j, k, l) -> (k, l, i)>, affine_map<(i, j, k, l) -> (l, j)>],
    iterator_types = ["reduction", "parallel", "reduction", "parallel"]
  } %a, %b, %c : vector<2x2x3xi8>, vector<3x2x2xi8> into vector<2x2xi8>
  return %r : vector<2x2xi8>
}

func.func @masked(%a: vector<2x3xi8>, %b: vector<3xi8>, %c: vector<2xi8>, %m: vector<2x3xi1>) -> vector<2xi8> {
  %r = vector.mask %m { vector.contract {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>],
    iterator_types = ["parallel", "reduction"], kind = #vector.kind<maxsi>
  } %a, %b, %c : vector<2x3xi8>, vector<3xi8> into vector<2xi8> } : vector<2x3xi1> -> vector<2xi8>
  return %r : vector<2xi8>
}

func.func @dot(%a: vector<2x3xf32>, %b: vector<3x2xf32>, %c: f32, %m: vector<2x3xi1>) -> f32 {
  %r = vector.mask %m { vector.contract {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> ()>],
    iterator_types = ["reduction", "reduction"]
  } %a, %b, %c : vector<2x3xf32>, vector<3x2xf32> into f32 } : vector<2x3xi1> -> f32
  return %r : f32
}
