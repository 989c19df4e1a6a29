// Code for the folds and patterns of numbers that need more than a family's two ops, or ops that it lacks.

func.func @bitcasts(%x: f16, %z: complex<f32>, %w: i64) -> (bf16, i16, f64, complex<f32>, i64) {
  %bits = arith.bitcast %x : f16 to i16
  %other = arith.bitcast %bits : i16 to bf16
  %one = arith.constant 1.0 : f16
  %known = arith.bitcast %one : f16 to i16
  %word = complex.bitcast %z : complex<f32> to i64
  %double = arith.bitcast %word : i64 to f64
  %same = complex.bitcast %z : complex<f32> to complex<f32>
  %pair = complex.bitcast %w : i64 to complex<f32>
  %back = complex.bitcast %pair : complex<f32> to i64
  return %other, %known, %double, %same, %back : bf16, i16, f64, complex<f32>, i64
}

func.func @negations(%x: f16, %y: f16) -> (f16, f16) {
  %a = arith.negf %x : f16
  %b = arith.negf %y : f16
  %product = arith.mulf %a, %b : f16
  %quotient = arith.divf %a, %b : f16
  return %product, %quotient : f16, f16
}

func.func @extended(%x: i8, %y: i8) -> (index, i32, i32, i1, i1) {
  %a = arith.extsi %x : i8 to i32
  %b = arith.extsi %y : i8 to i32
  %c = arith.extui %x : i8 to i32
  %d = arith.extui %y : i8 to i32
  %index = arith.index_cast %a : i32 to index
  %and = arith.andi %a, %b : i32
  %xor = arith.xori %c, %d : i32
  %eq = arith.cmpi eq, %a, %b : i32
  %ne = arith.cmpi ne, %c, %d : i32
  return %index, %and, %xor, %eq, %ne : index, i32, i32, i1, i1
}

func.func @opposite_choice(%c: i1, %x: i32, %y: i32) -> i32 {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  %r = arith.select %not, %x, %y : i32
  return %r : i32
}

func.func @parts(%z: complex<f32>) -> (complex<f32>, complex<f32>) {
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  %whole = complex.create %re, %im : complex<f32>
  %log = complex.log %z fastmath<fast> : complex<f32>
  %exp = complex.exp %log fastmath<fast> : complex<f32>
  return %whole, %exp : complex<f32>, complex<f32>
}

func.func @idle_casts(%x: i64, %p: !llvm.ptr) -> (i64, !llvm.ptr) {
  %index = builtin.unrealized_conversion_cast %x : i64 to index
  %back = builtin.unrealized_conversion_cast %index : index to i64
  %far = llvm.addrspacecast %p : !llvm.ptr to !llvm.ptr<1>
  %near = llvm.addrspacecast %far : !llvm.ptr<1> to !llvm.ptr
  return %back, %near : i64, !llvm.ptr
}

func.func @digits(%x: index, %y: index) -> (index, index, index, index) {
  %zero = arith.constant 0 : index
  %joined = affine.linearize_index disjoint [%x, %y] by (4, 8) : index
  %digits:2 = affine.delinearize_index %joined into (4, 8) : index, index
  %led = affine.linearize_index [%zero, %x, %y] by (2, 4, 8) : index
  %unit = affine.linearize_index disjoint [%x, %zero, %y] by (4, 1, 8) : index
  return %digits#0, %digits#1, %led, %unit : index, index, index, index
}

func.func @choices(%x: index) -> (index, index, index) {
  %three = arith.constant 3 : index
  %only = affine.min affine_map<(d0) -> (d0 + 1, d0 + 1)>(%x)
  %least = affine.min affine_map<(d0) -> (d0, 5)>(%three)
  %most = affine.max affine_map<(d0) -> (d0, 5)>(%three)
  return %only, %least, %most : index, index, index
}

func.func @lanes(%x: i8, %y: i8, %v: vector<2xi8>, %w: vector<4xi8>)
    -> (i8, vector<2xi8>, vector<2xi8>, vector<4xi8>, vector<4xi1>, vector<2xi8>, vector<4xi8>, vector<4xi8>, vector<1xi8>) {
  %pair = vector.from_elements %x, %y : vector<2xi8>
  %parts:2 = vector.to_elements %pair : vector<2xi8>
  %one = arith.constant 1 : i8
  %ones = vector.from_elements %one, %one : vector<2xi8>
  %whole = vector.extract_strided_slice %v {offsets = [0], sizes = [2], strides = [1]} : vector<2xi8> to vector<2xi8>
  %four = arith.constant dense<[1, 2, 3, 4]> : vector<4xi8>
  %two = arith.constant dense<[8, 9]> : vector<2xi8>
  %put = vector.insert_strided_slice %two, %four {offsets = [1], strides = [1]} : vector<2xi8> into vector<4xi8>
  %mask = vector.constant_mask [4] : vector<4xi1>
  %spread = vector.broadcast %one : i8 to vector<2xi8>
  %same = vector.bitcast %w : vector<4xi8> to vector<4xi8>
  %woven = vector.interleave %two, %two : vector<2xi8> -> vector<4xi8>
  %lane = vector.broadcast %x : i8 to vector<1xi8>
  %first = llvm.shufflevector %lane, %lane [0] : vector<1xi8>
  return %parts#1, %ones, %whole, %put, %mask, %spread, %same, %woven, %first
      : i8, vector<2xi8>, vector<2xi8>, vector<4xi8>, vector<4xi1>, vector<2xi8>, vector<4xi8>, vector<4xi8>, vector<1xi8>
}

func.func @progress() -> index {
  %steps = arith.constant 20 : index
  %budget = arith.constant 3 : index
  %n = enzyme.binomial_progress %steps, %budget : index
  return %n : index
}

func.func @counter_as_symbol(%m: memref<4xindex>) {
  %zero = arith.constant 0 : index
  affine.for %i = 0 to 4 {
    %j = arith.addi %i, %zero : index
    %product = affine.apply affine_map<()[s0, s1] -> (s0 * s1)>()[%j, %j]
    affine.store %product, %m[%i] : memref<4xindex>
  }
  return
}
