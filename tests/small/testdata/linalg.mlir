// Code for the folds and patterns of linalg and bufferization.

func.func @chains(%row: tensor<2xi8>, %grid: tensor<2x3xi8>, %flipped: tensor<3x2xi8>, %cube: tensor<2x3x2xi8>)
    -> (tensor<2x3x2xi8>, tensor<2x3xi8>, tensor<3x2xi8>) {
  %a = linalg.broadcast ins(%row : tensor<2xi8>) outs(%grid : tensor<2x3xi8>) dimensions = [1]
  %deep = linalg.broadcast ins(%a : tensor<2x3xi8>) outs(%cube : tensor<2x3x2xi8>) dimensions = [2]
  %b = linalg.transpose ins(%grid : tensor<2x3xi8>) outs(%flipped : tensor<3x2xi8>) permutation = [1, 0]
  %back = linalg.transpose ins(%b : tensor<3x2xi8>) outs(%grid : tensor<2x3xi8>) permutation = [1, 0]
  %c = linalg.broadcast ins(%row : tensor<2xi8>) outs(%grid : tensor<2x3xi8>) dimensions = [1]
  %turned = linalg.transpose ins(%c : tensor<2x3xi8>) outs(%flipped : tensor<3x2xi8>) permutation = [1, 0]
  return %deep, %back, %turned : tensor<2x3x2xi8>, tensor<2x3xi8>, tensor<3x2xi8>
}

func.func @sizes(%t: tensor<4xi8>, %any: tensor<?xi8>, %x: i8, %i: index) -> (tensor<?xi8>, i8) {
  %cast = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %sum = linalg.add ins(%cast, %any : tensor<?xi8>, tensor<?xi8>) outs(%any : tensor<?xi8>) -> tensor<?xi8>
  %filled = linalg.fill ins(%x : i8) outs(%t : tensor<4xi8>) -> tensor<4xi8>
  %element = tensor.extract %filled[%i] : tensor<4xi8>
  return %sum, %element : tensor<?xi8>, i8
}

#same = affine_map<(d0) -> (d0)>

func.func @bodies(%t: tensor<4xi8>, %init: tensor<4xi8>, %one: tensor<1xindex>) -> (tensor<4xi8>, tensor<1xindex>) {
  %copy = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel"]} ins(%t : tensor<4xi8>) outs(%init : tensor<4xi8>) {
  ^bb0(%in: i8, %out: i8):
    linalg.yield %in : i8
  } -> tensor<4xi8>
  %counted = linalg.generic {indexing_maps = [#same], iterator_types = ["parallel"]} outs(%one : tensor<1xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    %sum = arith.addi %i, %out : index
    linalg.yield %sum : index
  } -> tensor<1xindex>
  return %copy, %counted : tensor<4xi8>, tensor<1xindex>
}

func.func @on_buffers(%none: memref<0xi8>, %m: memref<4xf32>, %to: memref<4xf32>, %x: i8, %y: f32) {
  linalg.fill ins(%x : i8) outs(%none : memref<0xi8>)
  %any = memref.cast %m : memref<4xf32> to memref<?xf32>
  linalg.softmax dimension(0) ins(%any : memref<?xf32>) outs(%to : memref<4xf32>)
  linalg.fill ins(%y : f32) outs(%any : memref<?xf32>)
  return
}

func.func @packing(%row: tensor<4xi8>, %tiles: tensor<2x2xi8>, %x: i8)
    -> (tensor<4xi8>, tensor<2x2xi8>, tensor<2x2xi8>, tensor<2x2xi8>, tensor<4xi8>) {
  %a = linalg.pack %row inner_dims_pos = [0] inner_tiles = [2] into %tiles : tensor<4xi8> -> tensor<2x2xi8>
  %same = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [2] into %row : tensor<2x2xi8> -> tensor<4xi8>
  %b = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [2] into %row : tensor<2x2xi8> -> tensor<4xi8>
  %again = linalg.pack %b inner_dims_pos = [0] inner_tiles = [2] into %tiles : tensor<4xi8> -> tensor<2x2xi8>
  %padded = linalg.pack %row padding_value(%x : i8) inner_dims_pos = [0] inner_tiles = [2] into %tiles : tensor<4xi8> -> tensor<2x2xi8>
  %ones = arith.constant dense<1> : tensor<4xi8>
  %twos = arith.constant dense<2> : tensor<2x2xi8>
  %packed = linalg.pack %ones inner_dims_pos = [0] inner_tiles = [2] into %tiles : tensor<4xi8> -> tensor<2x2xi8>
  %unpacked = linalg.unpack %twos inner_dims_pos = [0] inner_tiles = [2] into %row : tensor<2x2xi8> -> tensor<4xi8>
  return %same, %again, %padded, %packed, %unpacked : tensor<4xi8>, tensor<2x2xi8>, tensor<2x2xi8>, tensor<2x2xi8>, tensor<4xi8>
}

func.func @packed_sizes(%t: tensor<4x4xi8>, %init: tensor<?x2x2xi8>) -> tensor<?x2x2xi8> {
  %r = linalg.pack %t inner_dims_pos = [1] inner_tiles = [2] into %init : tensor<4x4xi8> -> tensor<?x2x2xi8>
  return %r : tensor<?x2x2xi8>
}

func.func @new_tensors(%n: index, %m: memref<?xi8>) -> (index, index, tensor<?xi8>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %some = bufferization.alloc_tensor(%n) : tensor<?xi8>
  %size = tensor.dim %some, %c0 : tensor<?xi8>
  %held = bufferization.to_tensor %m : memref<?xi8> to tensor<?xi8>
  %length = tensor.dim %held, %c0 : tensor<?xi8>
  %two = bufferization.alloc_tensor(%c2) : tensor<?xi8>
  return %size, %length, %two : index, index, tensor<?xi8>
}

func.func @buffers_of_tensors(%t: tensor<4xi8>, %any: tensor<?xi8>, %i: index) -> (memref<?xi8>, i8, tensor<4xi8>) {
  %cast = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %buffer = bufferization.to_buffer %cast : tensor<?xi8> to memref<?xi8>
  %read = bufferization.to_buffer %any read_only : tensor<?xi8> to memref<?xi8>
  %element = memref.load %read[%i] : memref<?xi8>
  %there = bufferization.to_buffer %t : tensor<4xi8> to memref<4xi8>
  %back = bufferization.to_tensor %there : memref<4xi8> to tensor<4xi8>
  return %buffer, %element, %back : memref<?xi8>, i8, tensor<4xi8>
}

func.func @same_buffer(%m: memref<4xi8>) -> (memref<4xi8>, memref<4xi8, strided<[?], offset: ?>>) {
  %t = bufferization.to_tensor %m : memref<4xi8> to tensor<4xi8>
  %same = bufferization.to_buffer %t : tensor<4xi8> to memref<4xi8>
  %looser = bufferization.to_buffer %t : tensor<4xi8> to memref<4xi8, strided<[?], offset: ?>>
  return %same, %looser : memref<4xi8>, memref<4xi8, strided<[?], offset: ?>>
}

func.func @owners(%m: memref<4xi8>, %kept: memref<4xi8>) -> (memref<?xi8>, i1) {
  %false = arith.constant false
  %any = memref.cast %m : memref<4xi8> to memref<?xi8>
  %copy = bufferization.clone %any : memref<?xi8> to memref<?xi8>
  %owned = bufferization.dealloc (%m : memref<4xi8>) if (%false) retain (%kept : memref<4xi8>)
  return %copy, %owned : memref<?xi8>, i1
}
