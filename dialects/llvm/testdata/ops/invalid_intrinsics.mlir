llvm.func @f(%x: f32) {
  // expected-error @below {{must be a struct of two f32}}
  llvm.intr.sincos(%x) : (f32) -> !llvm.struct<(f32, f64)>
  llvm.return
}

// -----

llvm.func @f(%x: f32) {
  // expected-error @below {{must be a struct of two f32}}
  llvm.intr.sincos(%x) : (f32) -> f32
  llvm.return
}

// -----

llvm.func @f(%x: i32) {
  // expected-error @below {{an LLVM float}}
  llvm.intr.sqrt(%x) : (i32) -> i32
  llvm.return
}

// -----

llvm.func @f(%x: f32, %y: f64) {
  // expected-error @below {{the same type}}
  llvm.intr.pow(%x, %y) : (f32, f64) -> f32
  llvm.return
}

// -----

llvm.func @f(%x: f32, %n: vector<2xi32>) {
  // expected-error @below {{a signless integer}}
  llvm.intr.powi(%x, %n) : (f32, vector<2xi32>) -> f32
  llvm.return
}

// -----

llvm.func @f(%x: i32, %y: i64) {
  // expected-error @below {{the same type}}
  llvm.intr.scmp(%x, %y) : (i32, i64) -> i8
  llvm.return
}

// -----

llvm.func @f(%x: i32, %y: i64) {
  // expected-error @below {{the same element type}}
  "llvm.intr.sadd.with.overflow"(%x, %y) : (i32, i64) -> !llvm.struct<(i32, i1)>
  llvm.return
}

// -----

llvm.func @f(%v: vector<4xi32>) {
  // expected-error @below {{the same element type}}
  "llvm.intr.vector.reduce.add"(%v) : (vector<4xi32>) -> i64
  llvm.return
}

// -----

llvm.func @f(%x: i32) {
  // expected-error @below {{is_zero_poison}}
  "llvm.intr.ctlz"(%x) : (i32) -> i32
  llvm.return
}

// -----

llvm.func @f(%x: f64) {
  // expected-error @below {{roundingmode}}
  "llvm.intr.experimental.constrained.fptrunc"(%x) <{roundingmode = -1, fpExceptionBehavior = 0}> : (f64) -> f32
  llvm.return
}

// -----

llvm.func @f(%p: vector<2x!llvm.ptr>, %m: vector<4xi1>) {
  // expected-error @below {{a pointer for each lane}}
  llvm.intr.masked.gather %p, %m {alignment = 4 : i32} : (vector<2x!llvm.ptr>, vector<4xi1>) -> vector<4xf32>
  llvm.return
}

// -----

llvm.func @f(%v: vector<4xf32>, %p: vector<[4]x!llvm.ptr>, %m: vector<4xi1>) {
  // expected-error @below {{a pointer for each lane}}
  llvm.intr.masked.scatter %v, %p, %m {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into vector<[4]x!llvm.ptr>
  llvm.return
}

// -----

llvm.func @f(%a: vector<16385xi8>, %b: vector<[16]xi8>) {
  // expected-error @below {{more than 131072 bits}}
  llvm.intr.vector.insert %a, %b[0] : vector<16385xi8> into vector<[16]xi8>
  llvm.return
}

// -----

llvm.func @f(%a: vector<[16385]xi8>) {
  // expected-error @below {{more than 131072 bits}}
  llvm.intr.vector.extract %a[0] : vector<4xi8> from vector<[16385]xi8>
  llvm.return
}

// -----

llvm.func @f(%a: vector<[4]xf32>, %b: vector<16xf32>) {
  // expected-error @below {{cannot be a part of the fixed}}
  llvm.intr.vector.insert %a, %b[0] : vector<[4]xf32> into vector<16xf32>
  llvm.return
}

// -----

llvm.func @f(%a: vector<16xf32>) {
  // expected-error @below {{cannot be a part of the fixed}}
  llvm.intr.vector.extract %a[0] : vector<[4]xf32> from vector<16xf32>
  llvm.return
}

// -----

llvm.func @f(%a: vector<2xi32>) {
  // expected-error @below {{the lanes of both operands}}
  "llvm.intr.vector.interleave2"(%a, %a) : (vector<2xi32>, vector<2xi32>) -> vector<[4]xi32>
  llvm.return
}

// -----

llvm.func @f(%a: vector<2xi32>) {
  // expected-error @below {{the lanes of both operands}}
  "llvm.intr.vector.interleave2"(%a, %a) : (vector<2xi32>, vector<2xi32>) -> vector<4xi64>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %m: i64) {
  // expected-error @below {{the same type}}
  llvm.intr.ptrmask %p, %m : (!llvm.ptr, i64) -> !llvm.ptr<1>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %q: !llvm.ptr<1>, %n: i32) {
  // expected-error @below {{the same type}}
  "llvm.intr.var.annotation"(%p, %p, %q, %n, %p) : (!llvm.ptr, !llvm.ptr, !llvm.ptr<1>, i32, !llvm.ptr) -> ()
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %n: i64) {
  // expected-error @below {{tbaa}}
  "llvm.intr.memcpy"(%p, %p, %n) <{isVolatile = false, tbaa = [#llvm.tbaa_root]}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}

// -----

llvm.func @f(%c: i1) {
  // expected-error @below {{tag}}
  "llvm.intr.assume"(%c, %c) <{op_bundle_sizes = array<i32: 1>}> : (i1, i1) -> ()
  llvm.return
}

// -----

llvm.func @f(%a: vector<4xi32>, %n: i32) {
  // expected-error @below {{i1}}
  "llvm.intr.vp.add"(%a, %a, %a, %n) : (vector<4xi32>, vector<4xi32>, vector<4xi32>, i32) -> vector<4xi32>
  llvm.return
}
