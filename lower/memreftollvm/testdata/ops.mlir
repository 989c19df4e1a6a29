memref.global "private" constant @table : memref<2x3xf32> = dense<1.0> {alignment = 16}
memref.global @shared : memref<f32, 3> = uninitialized
memref.global @elsewhere : memref<2xindex>
func.func @globals() -> memref<2x3xf32> {
  %0 = memref.get_global @table : memref<2x3xf32>
  return %0 : memref<2x3xf32>
}

// -----

func.func @allocation(%n: index, %any: memref<*xf32>) {
  %0 = memref.alloc(%n) {alignment = 64} : memref<2x?x3xf32, 1>
  %1 = memref.alloc() : memref<vector<4xf32>>
  %2 = memref.alloca(%n) {alignment = 8} : memref<?xf32>
  memref.dealloc %any : memref<*xf32>
  return
}

// -----

func.func @access(%m: memref<?x4xf32, strided<[9, 2], offset: ?>>, %ints: memref<8xi32>, %i: index, %x: f32, %any: memref<*xf32>, %plain: memref<?x4xf32>) {
  %0 = memref.load %m[%i, %i] {alignment = 4, nontemporal = true} : memref<?x4xf32, strided<[9, 2], offset: ?>>
  memref.store %0, %plain[%i, %i] : memref<?x4xf32>
  memref.prefetch %ints[%i], write, locality<2>, instr : memref<8xi32>
  %1 = memref.atomic_rmw maximumf %x, %plain[%i, %i] : (f32, memref<?x4xf32>) -> f32
  memref.copy %m, %any : memref<?x4xf32, strided<[9, 2], offset: ?>> to memref<*xf32>
  return
}

// -----

func.func @promises(%a: memref<?xf32>, %b: memref<4xi8, strided<[1], offset: ?>>) {
  %0 = memref.assume_alignment %b, 16 : memref<4xi8, strided<[1], offset: ?>>
  %1:2 = memref.distinct_objects %a, %b : memref<?xf32>, memref<4xi8, strided<[1], offset: ?>>
  return
}

// -----

func.func @views(%m: memref<?x4xf32>, %any: memref<*xf32>, %bytes: memref<?xi8>, %n: index) {
  %0 = memref.cast %m : memref<?x4xf32> to memref<*xf32>
  %1 = memref.cast %any : memref<*xf32> to memref<4xf32>
  %2 = memref.memory_space_cast %bytes : memref<?xi8> to memref<?xi8, 1>
  %4 = memref.reinterpret_cast %any to offset: [%n], sizes: [4], strides: [%n] : memref<*xf32> to memref<4xf32, strided<[?], offset: ?>>
  %5 = memref.transpose %m (i, j) -> (j, i) : memref<?x4xf32> to memref<4x?xf32, strided<[1, 4]>>
  %6 = memref.view %bytes[%n][%n] : memref<?xi8> to memref<2x?x4xf32>
  %7 = memref.dim %m, %n : memref<?x4xf32>
  %8 = memref.dim %any, %n : memref<*xf32>
  %9 = memref.extract_aligned_pointer_as_index %any : memref<*xf32> -> index
  %10:4 = memref.extract_strided_metadata %bytes : memref<?xi8> -> memref<i8>, index, index, index
  %shape = memref.alloca() : memref<2xindex>
  %11 = memref.reshape %m(%shape) : (memref<?x4xf32>, memref<2xindex>) -> memref<?x?xf32>
  %13 = memref.view %bytes[%n][%n] : memref<?xi8> to memref<?x0xf32>
  return
}
