// Scalar and elementwise ops of arith and index. meaning_test.go says how to read the templates.
// -----
// O: addi subi muli divsi divui remsi remui ceildivsi ceildivui floordivsi andi ori xori shli shrsi shrui maxsi maxui minsi minui
// T: i1 i2 i8 i24 i64 i128 index vector<3xi5> vector<2x2xindex>
func.func @f(%x: $T, %y: $T) -> $T {
  %r = arith.$O %x, %y : $T
  return %r : $T
}

// O,F: addi,overflow<nsw> subi,overflow<nuw> muli,overflow<nsw;nuw> shli,overflow<nsw> divsi,exact shrui,exact
// T: i8 index
func.func @f(%x: $T, %y: $T) -> $T {
  %r = arith.$O %x, %y $F : $T
  return %r : $T
}

// O: add sub mul divs divu rems remu ceildivs ceildivu floordivs and or xor shl shrs shru maxs maxu mins minu
func.func @f(%x: index, %y: index) -> index {
  %r = index.$O %x, %y
  return %r : index
}

// O: divui remsi shrui maxui ceildivsi
// X: -1 4294967295 2147483648
func.func @f() -> index {
  %x = arith.constant $X : index
  %y = arith.constant 3 : index
  %r = arith.$O %x, %y : index
  return %r : index
}

// T,C: i1,i1 i7,i1 i64,i1 index,i1 vector<2x2xi8>,vector<2x2xi1>
// P: eq ne slt sle sgt sge ult ule ugt uge
func.func @f(%x: $T, %y: $T) -> ($C, $T, $C, $T, $T, $T) {
  %c = arith.cmpi $P, %x, %y : $T
  %s, %carry = arith.addui_extended %x, %y : $T, $C
  %l, %signed = arith.mulsi_extended %x, %y : $T
  %m, %unsigned = arith.mului_extended %x, %y : $T
  %p = arith.select %c, %l, %s : $C, $T
  return %c, %s, %carry, %signed, %unsigned, %p : $C, $T, $C, $T, $T, $T
}

// O: arith.index_cast arith.index_castui index.casts index.castu
// T: i1 i8 i32 i64 i100
func.func @f(%x: $T, %i: index) -> (index, $T) {
  %r = $O %x : $T to index
  %s = $O %i : index to $T
  return %r, %s : index, $T
}

// O: addf subf mulf divf remf maximumf minimumf
// T: f16 bf16 f32 f64 f80 vector<2x2xf32>
func.func @f(%x: $T, %y: $T) -> ($T, $T) {
  %r = arith.$O %x, %y : $T
  %n = arith.negf %x : $T
  %s = arith.$O %n, %x : $T
  return %r, %s : $T, $T
}

// O: maxnumf minnumf
// T: f16 f32 f64
func.func @f(%x: $T, %y: $T) -> $T {
  %r = arith.$O %x, %y : $T
  %zero = arith.constant 0.0 : $T
  %either_zero = arith.addf %r, %zero : $T
  return %either_zero : $T
}

// P: false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true
// T: bf16 f64
func.func @f(%x: $T, %y: $T) -> i1 {
  %r = arith.cmpf $P, %x, %y : $T
  return %r : i1
}

// O,P: sitofp,fptosi uitofp,fptoui
// I: i1 i8 i32 i64 i128
// T: f16 f32 f64
func.func @f(%i: $I) -> ($T, $I) {
  %x = arith.$O %i : $I to $T
  %half = arith.constant 0.5 : $T
  %y = arith.mulf %x, %half : $T
  %j = arith.$P %y : $T to $I
  return %x, %j : $T, $I
}

// M: · to_nearest_even downward upward toward_zero to_nearest_away
// T,U: f64,f32 f64,f16 f32,f16 f32,bf16 f64,bf16 vector<2x4xf64>,vector<2x4xf32> vector<8xf32>,vector<8xf16>
func.func @f(%x: $T) -> ($U, $T) {
  %r = arith.truncf %x $M : $T to $U
  %back = arith.extf %r : $U to $T
  return %r, %back : $U, $T
}

// M: downward upward toward_zero to_nearest_away
// T: f80 f128
func.func @f(%x: $T, %y: $T) -> f64 {
  %q = arith.divf %x, %y : $T
  %r = arith.truncf %q $M : $T to f64
  return %r : f64
}

// M: · downward upward toward_zero to_nearest_away
// T: f16 f32 f64
// U: f4E2M1FN f6E2M3FN f6E3M2FN f8E5M2 f8E4M3 f8E4M3FN f8E5M2FNUZ f8E4M3FNUZ f8E4M3B11FNUZ f8E3M4 f8E8M0FNU
func.func @f(%x: vector<8x$T>, %y: vector<4x$U>) -> (vector<8x$U>, vector<4x$T>) {
  %narrow = arith.truncf %x $M : vector<8x$T> to vector<8x$U>
  %wide = arith.extf %y : vector<4x$U> to vector<4x$T>
  return %narrow, %wide : vector<8x$U>, vector<4x$T>
}

// M: · upward toward_zero
// T: f16 bf16 f32
// U: f4E2M1FN f8E5M2 f8E4M3FN
// S: f8E8M0FNU f32 f8E4M3FN
func.func @f(%x: $T, %y: $U, %scale: $S) -> ($U, $T) {
  %narrow = arith.scaling_truncf %x, %scale $M : $T, $S to $U
  %wide = arith.scaling_extf %y, %scale : $U, $S to $T
  return %narrow, %wide : $U, $T
}

// T: i1 i24 f32 index
func.func @f(%x: tensor<2x3x$T>, %y: $T, %c: tensor<2x3xi1>, %i: index {test.below = 2}, %j: index {test.below = 3}) -> ($T, $T) {
  %changed = tensor.insert %y into %x[%i, %i] : tensor<2x3x$T>
  %all = tensor.splat %y : tensor<2x3x$T>
  %r = tensor.extract %changed[%i, %j] : tensor<2x3x$T>
  %s = tensor.extract %all[%i, %j] : tensor<2x3x$T>
  return %r, %s : $T, $T
}
