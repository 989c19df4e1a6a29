// The vector dialect. meaning_test.go says how to read the templates.
// -----
// T: i1 i7 i8 i64 i65 i128 index f16 bf16 f8E4M3FN f32 f64
func.func @f(%x: $T, %v: vector<2x1x3x$T>, %z: vector<$T>) {
  vector.print %x : $T
  vector.print %v : vector<2x1x3x$T> punctuation <comma>
  vector.print %z : vector<$T> punctuation <no_punctuation>
  vector.print punctuation <open>
  vector.print str "100%s \00 done\n"
  return
}

// T,U: i8,ui8 i8,si8 i64,ui64 i100,ui100 i100,si100
func.func @f(%x: vector<2x$T>) {
  %y = vector.bitcast %x : vector<2x$T> to vector<2x$U>
  vector.print %y : vector<2x$U>
  return
}

// T: i1 i24 f32 index
func.func @f(%v: vector<2x3x2x$T>, %x: $T, %i: index {test.below = 2}, %j: index {test.below = 3}) -> ($T, vector<2x3x2x$T>) {
  %r = vector.extract %v[%i, %j, %i] : $T from vector<2x3x2x$T>
  %row = vector.extract %v[1, %j] : vector<2x$T> from vector<2x3x2x$T>
  %plane = vector.extract %v[%i] : vector<3x2x$T> from vector<2x3x2x$T>
  %a = vector.insert %plane, %v[0] : vector<3x2x$T> into vector<2x3x2x$T>
  %b = vector.insert %row, %a[%i, %i] : vector<2x$T> into vector<2x3x2x$T>
  %c = vector.insert %x, %b[%i, %j, 1] : $T into vector<2x3x2x$T>
  return %r, %c : $T, vector<2x3x2x$T>
}

// K,T: add,i1 add,i8 mul,i24 and,i1 or,i8 xor,i64 minui,i8 maxui,index minsi,i1 maxsi,i7 add,f32 mul,f64 add,f16 minimumf,f32 maximumf,f64
// I: true false
func.func @f(%v: vector<3x5x$T>, %acc: vector<3x$T>, %x: $T) -> ($T, $T, vector<3x$T>, vector<3x5x$T>, vector<3x$T>) {
  %r = vector.reduction <$K>, %acc : vector<3x$T> into $T
  %s = vector.reduction <$K>, %acc, %x : vector<3x$T> into $T
  %m = vector.multi_reduction <$K>, %v, %acc [1] : vector<3x5x$T> to vector<3x$T>
  %running, %total = vector.scan <$K>, %v, %acc {inclusive = $I, reduction_dim = 1} : vector<3x5x$T>, vector<3x$T>
  return %r, %s, %m, %running, %total : $T, $T, vector<3x$T>, vector<3x5x$T>, vector<3x$T>
}

// T,U: i8,i8 i8,i32 f16,f32 f64,f64
func.func @f(%a: vector<2x3x$T>, %b: vector<3x2x$T>, %c: vector<2x2x$U>, %d: vector<2x$U>) -> (vector<2x2x$U>, vector<2x2x$U>) {
  %r = vector.contract {indexing_maps = [affine_map<(k, i, j) -> (i, k)>, affine_map<(k, i, j) -> (k, j)>, affine_map<(k, i, j) -> (j, i)>],
    iterator_types = ["reduction", "parallel", "parallel"]} %a, %b, %c : vector<2x3x$T>, vector<3x2x$T> into vector<2x2x$U>
  %s = vector.outerproduct %d, %d, %c : vector<2x$U>, vector<2x$U>
  return %r, %s : vector<2x2x$U>, vector<2x2x$U>
}

// T: f32 f64
func.func @f(%x: vector<4x$T>, %y: vector<4x$T>) -> vector<4x$T> {
  %product = arith.mulf %x, %y : vector<4x$T>
  %minus = arith.negf %product : vector<4x$T>
  %lost = vector.fma %x, %y, %minus : vector<4x$T>
  return %lost : vector<4x$T>
}

// T,U: 2x8xi1,2x1xi8 2x2xi24,2x3xi16 3x3xi4,3x1xi12 2xf32,8xi8
func.func @f(%x: vector<$T>, %i: index, %j: index) -> (vector<$U>, vector<2x3xi1>) {
  %r = vector.bitcast %x : vector<$T> to vector<$U>
  %mask = vector.create_mask %i, %j : vector<2x3xi1>
  return %r, %mask : vector<$U>, vector<2x3xi1>
}

// T: i1 i4 i8 i24 i40 i96 f32 f80 index
func.func @f(%all: vector<3x4x$T>, %v: vector<2x3x$T>, %mask: vector<2x3xi1>, %i: index {test.below = 2}) -> (vector<2x3x$T>, vector<3x4x$T>) {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() {alignment = 64} : memref<3x4x$T>
  vector.store %all, %m[%c0, %c0] {alignment = 64} : memref<3x4x$T>, vector<3x4x$T>
  %x = vector.extract %v[0, 0] : $T from vector<2x3x$T>
  memref.store %x, %m[%i, %i] : memref<3x4x$T>
  %r = vector.maskedload %m[%i, %i], %mask, %v : memref<3x4x$T>, vector<2x3xi1>, vector<2x3x$T> into vector<2x3x$T>
  vector.maskedstore %m[%c0, %i], %mask, %v : memref<3x4x$T>, vector<2x3xi1>, vector<2x3x$T>
  %after = vector.load %m[%c0, %c0] {alignment = 64} : memref<3x4x$T>, vector<3x4x$T>
  return %r, %after : vector<2x3x$T>, vector<3x4x$T>
}

// T: i1 i24 i32 f64
// S,O,L: 1,1,1 2,1,2 -2,11,-2 %two,0,?
// I: i8 i64 index
func.func @f(%all: vector<12x$T>, %v: vector<5x$T>, %mask: vector<5xi1>, %at: vector<5x$I> {test.below = 5}, %i: index {test.below = 2})
    -> (vector<5x$T>, vector<5x$T>, vector<5x$T>, vector<12x$T>) {
  %c0 = arith.constant 0 : index
  %two = arith.constant 2 : index
  %m = memref.alloca() : memref<12x$T>
  vector.store %all, %m[%c0] : memref<12x$T>, vector<12x$T>
  %s = memref.reinterpret_cast %m to offset: [$O], sizes: [6], strides: [$S] : memref<12x$T> to memref<6x$T, strided<[$L], offset: $O>>
  %g = vector.gather %s[%i][%at], %mask, %v : memref<6x$T, strided<[$L], offset: $O>>, vector<5x$I>, vector<5xi1>, vector<5x$T> into vector<5x$T>
  vector.scatter %s[%c0][%at], %mask, %v : memref<6x$T, strided<[$L], offset: $O>>, vector<5x$I>, vector<5xi1>, vector<5x$T>
  %e = vector.expandload %s[%i], %mask, %v : memref<6x$T, strided<[$L], offset: $O>>, vector<5xi1>, vector<5x$T> into vector<5x$T>
  vector.compressstore %s[%c0], %mask, %g : memref<6x$T, strided<[$L], offset: $O>>, vector<5xi1>, vector<5x$T>
  %l = vector.maskedload %s[%i], %mask, %v : memref<6x$T, strided<[$L], offset: $O>>, vector<5xi1>, vector<5x$T> into vector<5x$T>
  vector.maskedstore %s[%i], %mask, %e : memref<6x$T, strided<[$L], offset: $O>>, vector<5xi1>, vector<5x$T>
  %after = vector.load %m[%c0] : memref<12x$T>, vector<12x$T>
  return %g, %e, %l, %after : vector<5x$T>, vector<5x$T>, vector<5x$T>, vector<12x$T>
}

// T: i1 i24 f32
// P,V,M: (c),3,3 (a),3,3 (b;c),2x3,2x3 (c;a),2x3,3x2 (a;b;c),2x2x3,2x2x3 (b;c;a),2x3x4,4x2x3
// Q,L: a;b;c,8;4;1 c;b;a,1;4;8
// K: · ;·%mask
func.func @f(%all: vector<4x2x4x$T>, %v: vector<$Vx$T>, %mask: vector<$Mxi1>, %x: $T, %i: index {test.below = 4}, %j: index {test.below = 2})
    -> (vector<$Vx$T>, vector<4x2x4x$T>) {
  %c0 = arith.constant 0 : index
  %m = memref.alloca() : memref<4x2x4x$T>
  vector.store %all, %m[%c0, %c0, %c0] : memref<4x2x4x$T>, vector<4x2x4x$T>
  %s = memref.transpose %m (a, b, c) -> ($Q) : memref<4x2x4x$T> to memref<4x2x4x$T, strided<[$L]>>
  %r = vector.transfer_read %s[%i, %j, %i], %x $K {permutation_map = affine_map<(a, b, c) -> $P>} : memref<4x2x4x$T, strided<[$L]>>, vector<$Vx$T>
  vector.transfer_write %v, %s[%j, %j, %i] $K {permutation_map = affine_map<(a, b, c) -> $P>} : vector<$Vx$T>, memref<4x2x4x$T, strided<[$L]>>
  %after = vector.load %m[%c0, %c0, %c0] : memref<4x2x4x$T>, vector<4x2x4x$T>
  return %r, %after : vector<$Vx$T>, vector<4x2x4x$T>
}

// P,V,M,B: (0),3,1,true (0;b),2x3,3,true;false (a;0),2x3,2,false;true (b;0;a),2x2x3,3x2,false;true;true
// K: · ;·%mask
func.func @f(%all: vector<4x4xi16>, %mask: vector<$Mxi1>, %x: i16, %i: index {test.below = 2}, %j: index {test.below = 4}) -> vector<$Vxi16> {
  %c0 = arith.constant 0 : index
  %m = memref.alloca() : memref<4x4xi16>
  vector.store %all, %m[%c0, %c0] : memref<4x4xi16>, vector<4x4xi16>
  %r = vector.transfer_read %m[%i, %j], %x $K {in_bounds = [$B], permutation_map = affine_map<(a, b) -> $P>} : memref<4x4xi16>, vector<$Vxi16>
  return %r : vector<$Vxi16>
}
