func.func @indices(%i: index, %n: index) -> (index, index, index, index, index) {
  %0 = affine.apply affine_map<(d0)[s0] -> (d0 floordiv 3 + d0 mod s0 + d0 mod 5)>(%i)[%n]
  %1 = affine.min affine_map<(d0)[s0] -> (d0, s0 * 2, 7)>(%i)[%n]
  %2:4 = affine.delinearize_index %i into (%n, %i, 3) : index, index, index, index
  %3 = affine.linearize_index disjoint [%i, %n, %i] by (4, %n, 3) : index
  return %0, %1, %2#0, %2#2, %3 : index, index, index, index, index
}

// -----

func.func @loops(%m: memref<?x8xf32>, %n: index, %x: f32) -> (f32, f32) {
  %0 = affine.for %i = max affine_map<()[s0] -> (0, s0)>()[%n] to 64 step 2 iter_args(%a = %x) -> (f32) {
    affine.if affine_set<(d0)[s0] : (d0 - s0 == 0, d0 - 4 >= 0)>(%i)[%n] {
      affine.store %a, %m[%i + 1, 0] : memref<?x8xf32>
    }
    %k = affine.linearize_index [%i, %n] by (8) : index
    %1 = memref.load %m[%k, %k] : memref<?x8xf32>
    affine.yield %1 : f32
  }
  %2 = affine.parallel (%i, %j) = (0, 0) to (min(symbol(%n), 9), 8) step (1, 2) reduce ("maximumf") -> (f32) {
    %3 = affine.load %m[%i, %j] : memref<?x8xf32>
    affine.yield %3 : f32
  }
  return %0, %2 : f32, f32
}

// -----

func.func @transfers(%a: memref<64xf32>, %b: memref<8xf32, 1>, %tag: memref<1xi32>, %i: index) {
  affine.prefetch %a[%i + 8], read, locality<3>, data : memref<64xf32>
  %0 = affine.vector_load %a[%i * 4] : memref<64xf32>, vector<4xf32>
  affine.vector_store %0, %a[0] : memref<64xf32>, vector<4xf32>
  affine.dma_start %a[%i + 1], %b[2], %tag[0], %i, %i, %i : memref<64xf32>, memref<8xf32, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %i : memref<1xi32>
  return
}
