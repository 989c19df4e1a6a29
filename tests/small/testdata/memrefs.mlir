// Code for the folds and patterns of memrefs.

func.func @reshapes(%cube: memref<2x2x2xi8>, %row: memref<8xi8>, %grid: memref<2x4xi8>)
    -> (memref<8xi8>, memref<2x2x2xi8>, memref<8xi8>, memref<8xi8>, memref<2x4xi8>) {
  %a = memref.collapse_shape %cube [[0, 1], [2]] : memref<2x2x2xi8> into memref<4x2xi8>
  %flat = memref.collapse_shape %a [[0, 1]] : memref<4x2xi8> into memref<8xi8>
  %b = memref.expand_shape %row [[0, 1]] output_shape [4, 2] : memref<8xi8> into memref<4x2xi8>
  %deep = memref.expand_shape %b [[0, 1], [2]] output_shape [2, 2, 2] : memref<4x2xi8> into memref<2x2x2xi8>
  %c = memref.expand_shape %grid [[0], [1, 2]] output_shape [2, 2, 2] : memref<2x4xi8> into memref<2x2x2xi8>
  %joined = memref.collapse_shape %c [[0, 1, 2]] : memref<2x2x2xi8> into memref<8xi8>
  %same = memref.collapse_shape %b [[0, 1]] : memref<4x2xi8> into memref<8xi8>
  %d = memref.collapse_shape %grid [[0, 1]] : memref<2x4xi8> into memref<8xi8>
  %back = memref.expand_shape %d [[0, 1]] output_shape [2, 4] : memref<8xi8> into memref<2x4xi8>
  return %flat, %deep, %joined, %same, %back : memref<8xi8>, memref<2x2x2xi8>, memref<8xi8>, memref<8xi8>, memref<2x4xi8>
}

func.func @metadata(%m: memref<2x4xi8>) -> (index, index, index) {
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m : memref<2x4xi8> -> memref<i8>, index, index, index, index, index
  %rank = memref.rank %m : memref<2x4xi8>
  return %sizes#1, %strides#0, %rank : index, index, index
}

func.func @metadata_of_cast(%m: memref<2x?xi8>) -> (index, index) {
  %any = memref.cast %m : memref<2x?xi8> to memref<?x?xi8>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %any : memref<?x?xi8> -> memref<i8>, index, index, index, index, index
  return %sizes#0, %sizes#1 : index, index
}

func.func @views(%m: memref<8xi8>) -> (memref<?xi8>, memref<2xi8, strided<[1], offset: 1>>, memref<2xi16>, memref<8xi8>, memref<4xi8>, memref<8xi8>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %any = memref.cast %m : memref<8xi8> to memref<?xi8>
  %front = memref.reinterpret_cast %m to offset: [0], sizes: [%c4], strides: [1] : memref<8xi8> to memref<?xi8>
  %part = memref.subview %any[1] [2] [1] : memref<?xi8> to memref<2xi8, strided<[1], offset: 1>>
  %words = memref.view %any[%c4][] : memref<?xi8> to memref<2xi16>
  %whole = memref.subview %m[0] [8] [1] : memref<8xi8> to memref<8xi8>
  %again = memref.reinterpret_cast %any to offset: [0], sizes: [4], strides: [1] : memref<?xi8> to memref<4xi8>
  %bytes = memref.view %m[%c0][] : memref<8xi8> to memref<8xi8>
  return %front, %part, %words, %whole, %again, %bytes
      : memref<?xi8>, memref<2xi8, strided<[1], offset: 1>>, memref<2xi16>, memref<8xi8>, memref<4xi8>, memref<8xi8>
}

func.func @through_casts(%m: memref<4xi8>, %to: memref<4xi8>, %x: i8) -> i8 {
  %c1 = arith.constant 1 : index
  %any = memref.cast %m : memref<4xi8> to memref<?xi8>
  memref.store %x, %any[%c1] : memref<?xi8>
  affine.store %x, %any[2] : memref<?xi8>
  memref.prefetch %any[%c1], read, locality<0>, data : memref<?xi8>
  affine.prefetch %any[1], read, locality<0>, data : memref<?xi8>
  %old = memref.atomic_rmw addi %x, %any[%c1] : (i8, memref<?xi8>) -> i8
  memref.copy %any, %to : memref<?xi8> to memref<4xi8>
  return %old : i8
}

func.func @freed_through_a_cast(%m: memref<4xi8>) {
  %any = memref.cast %m : memref<4xi8> to memref<?xi8>
  memref.dealloc %any : memref<?xi8>
  return
}

func.func @transfers(%from: memref<4xi8>, %to: memref<4xi8, 1>, %tag: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %any = memref.cast %from : memref<4xi8> to memref<?xi8>
  %some = memref.cast %tag : memref<1xi32> to memref<?xi32>
  memref.dma_start %any[%c0], %to[%c0], %c2, %some[%c0] : memref<?xi8>, memref<4xi8, 1>, memref<?xi32>
  memref.dma_wait %some[%c0], %c2 : memref<?xi32>
  affine.dma_start %any[2], %to[2], %some[0], %c2 : memref<?xi8>, memref<4xi8, 1>, memref<?xi32>
  affine.dma_wait %some[0], %c2 : memref<?xi32>
  return
}

func.func @twice(%m: memref<4xi8>) -> (memref<4xi8, 2>, memref<4xi8>) {
  %one = memref.memory_space_cast %m : memref<4xi8> to memref<4xi8, 1>
  %two = memref.memory_space_cast %one : memref<4xi8, 1> to memref<4xi8, 2>
  %a = memref.assume_alignment %m, 1 : memref<4xi8>
  %b = memref.assume_alignment %a, 1 : memref<4xi8>
  return %two, %b : memref<4xi8, 2>, memref<4xi8>
}

func.func @size_on_the_device(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %m = gpu.alloc (%n) : memref<?xi8>
  %size = memref.dim %m, %c0 : memref<?xi8>
  return %size : index
}
