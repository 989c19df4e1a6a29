// The memref dialect. meaning_test.go says how to read the templates.
memref.global "private" constant @bits : memref<2x3xi1> = dense<[[true, false, true], [false, false, true]]>
memref.global "private" constant @odd : memref<2x3xi24> = dense<[[1, -2, 3], [4, 5, -6]]> {alignment = 1}
memref.global "private" constant @indices : memref<2x3xindex> = dense<[[1, -2, 3], [4, 5, -6]]>
memref.global "private" constant @small : memref<2x3xf8E5M2> = dense<[[1.0, -2.0, 3.0], [4.0, 5.0, -6.0]]>
func.func private @same(%u: memref<*xi32>) -> memref<*xi32> {
  return %u : memref<*xi32>
}
// -----
// G,T: bits,i1 odd,i24 indices,index small,f8E5M2
func.func @f(%i: index {test.below = 2}, %j: index {test.below = 3}) -> $T {
  %m = memref.get_global @$G : memref<2x3x$T>
  %r = memref.load %m[%i, %j] : memref<2x3x$T>
  return %r : $T
}

// K,T: addi,i8 muli,i16 muli,i64 andi,i32 ori,i8 xori,i8 maxs,i8 maxu,i8 mins,i64 minu,i32 assign,i32 assign,f32
func.func @f(%x: $T, %y: $T) -> ($T, $T) {
  %m = memref.alloca() : memref<$T>
  memref.store %x, %m[] : memref<$T>
  %old = memref.atomic_rmw $K %y, %m[] : ($T, memref<$T>) -> $T
  %new = memref.load %m[] : memref<$T>
  return %old, %new : $T, $T
}

// K: addf mulf maximumf minimumf
// T: f16 f32 f64
func.func @f(%x: $T, %y: $T) -> ($T, $T, $T) {
  %m = memref.alloca() : memref<$T>
  memref.store %x, %m[] : memref<$T>
  %old = memref.atomic_rmw $K %y, %m[] : ($T, memref<$T>) -> $T
  %middle = memref.generic_atomic_rmw %m[] : memref<$T> {
  ^bb0(%now: $T):
    %next = arith.subf %now, %x : $T
    memref.atomic_yield %next : $T
  }
  %new = memref.load %m[] : memref<$T>
  return %old, %middle, %new : $T, $T, $T
}

// T: i1 i24 i64 i72 f32 index
// S,O: -1,5 -2,5 2,0 0,3 1,2
func.func @f(%v: vector<6x$T>, %i: index {test.below = 3}) -> ($T, vector<3x$T>) {
  %c0 = arith.constant 0 : index
  %stride = arith.constant $S : index
  %m = memref.alloc() : memref<6x$T>
  vector.store %v, %m[%c0] : memref<6x$T>, vector<6x$T>
  %view = memref.reinterpret_cast %m to offset: [$O], sizes: [3], strides: [%stride] : memref<6x$T> to memref<3x$T, strided<[?], offset: $O>>
  %r = memref.load %view[%i] : memref<3x$T, strided<[?], offset: $O>>
  %copy = memref.alloca() : memref<3x$T>
  memref.copy %view, %copy : memref<3x$T, strided<[?], offset: $O>> to memref<3x$T>
  %all = affine.vector_load %copy[0] : memref<3x$T>, vector<3x$T>
  memref.dealloc %m : memref<6x$T>
  return %r, %all : $T, vector<3x$T>
}

// T: i8 i24
func.func @f(%v: vector<4x4x$T>, %i: index {test.below = 4}, %step: index {test.below = 3}) -> vector<4x4x$T> {
  %m = memref.alloc() : memref<4x4x$T>
  %n = memref.alloc() : memref<4x4x$T>
  affine.vector_store %v, %m[0, 0] : memref<4x4x$T>, vector<4x4x$T>
  memref.copy %m, %n : memref<4x4x$T> to memref<4x4x$T>
  %back = arith.constant -1 : index
  %from = memref.subview %m[%i, 3] [2, 3] [%step, %back] : memref<4x4x$T> to memref<2x3x$T, strided<[?, ?], offset: ?>>
  %turned = memref.transpose %n (a, b) -> (b, a) : memref<4x4x$T> to memref<4x4x$T, strided<[1, 4]>>
  %to = memref.subview %turned[1, 0] [2, 3] [2, 1] : memref<4x4x$T, strided<[1, 4]>> to memref<2x3x$T, strided<[2, 4], offset: 1>>
  memref.copy %from, %to : memref<2x3x$T, strided<[?, ?], offset: ?>> to memref<2x3x$T, strided<[2, 4], offset: 1>>
  %r = affine.vector_load %n[0, 0] : memref<4x4x$T>, vector<4x4x$T>
  return %r : vector<4x4x$T>
}

// O: alloc alloca
// A: 1 4 256
// T: i64 vector<8xf32> vector<3x3xi32>
func.func @f(%x: $T, %i: index {test.below = 3}) -> ($T, index) {
  %m = memref.$O() {alignment = $A} : memref<3x$T>
  memref.store %x, %m[%i] : memref<3x$T>
  %r = memref.load %m[%i] : memref<3x$T>
  %address = memref.extract_aligned_pointer_as_index %m : memref<3x$T> -> index
  %a = arith.constant $A : index
  %rest = arith.remui %address, %a : index
  return %r, %rest : $T, index
}

func.func @f(%x: i32, %n: index {test.below = 9}) -> (i32, index) {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<4xi32>
  memref.store %x, %m[%c0] : memref<4xi32>
  %moved = memref.realloc %m(%n) {alignment = 512} : memref<4xi32> to memref<?xi32>
  %r = memref.load %moved[%c0] : memref<?xi32>
  %address = memref.extract_aligned_pointer_as_index %moved : memref<?xi32> -> index
  %a = arith.constant 512 : index
  %rest = arith.remui %address, %a : index
  return %r, %rest : i32, index
}

// X: func.call·@same(%cast)·:·(memref<*xi32>)·->·memref<*xi32> arith.select·%c;·%cast;·%a·:·memref<*xi32>
func.func @f(%n: index {test.below = 6}, %c: i1) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = memref.alloc() : memref<9xi32>
  %u = memref.cast %first : memref<9xi32> to memref<*xi32>
  %kept = memref.alloc() : memref<6xmemref<*xi32>>
  %last:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %u, %b = %u) -> (memref<*xi32>, memref<*xi32>) {
    %scratch = memref.alloca(%i) : memref<?xi32>
    %m = memref.alloc(%i) : memref<?xi32>
    %cast = memref.cast %m : memref<?xi32> to memref<*xi32>
    %new = $X
    memref.store %cast, %kept[%i] : memref<6xmemref<*xi32>>
    %sa = memref.dim %a, %c0 : memref<*xi32>
    %sb = memref.dim %b, %c0 : memref<*xi32>
    vector.print %sa : index
    vector.print %sb : index
    scf.yield %new, %a : memref<*xi32>, memref<*xi32>
  }
  scf.for %i = %c0 to %n step %c1 {
    %old = memref.load %kept[%i] : memref<6xmemref<*xi32>>
    %size = memref.dim %old, %c0 : memref<*xi32>
    vector.print %size : index
  }
  %r = memref.dim %last#0, %c0 : memref<*xi32>
  %s = memref.dim %last#1, %c0 : memref<*xi32>
  return %r, %s : index, index
}

func.func @f(%rank: index {test.below = 65}, %d: index {test.below = 2}) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %m = memref.alloc() : memref<2x3xi32>
  %shape = memref.alloc(%rank) : memref<?xindex>
  scf.for %i = %c0 to %rank step %c1 {
    memref.store %c1, %shape[%i] : memref<?xindex>
  }
  memref.store %c6, %shape[%d] : memref<?xindex>
  %u = memref.alloca_scope -> memref<*xi32> {
    %reshaped = memref.reshape %m(%shape) : (memref<2x3xi32>, memref<?xindex>) -> memref<*xi32>
    memref.alloca_scope.return %reshaped : memref<*xi32>
  }
  %r = memref.dim %u, %c0 : memref<*xi32>
  %s = memref.dim %m, %d : memref<2x3xi32>
  return %r, %s : index, index
}
