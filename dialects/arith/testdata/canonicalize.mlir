// RUN: --canonicalize

// CHECK-LABEL: func @wide
// CHECK-DAG: %[[LOW:.*]] = arith.constant 1 : i128
// CHECK-DAG: %[[HIGH:.*]] = arith.constant -2 : i128
// CHECK: return %[[LOW]], %[[HIGH]]
func.func @wide() -> (i128, i128) {
  %most = arith.constant -1 : i128
  %low, %high = arith.mului_extended %most, %most : i128
  return %low, %high : i128, i128
}

// CHECK-LABEL: func @offsets
// CHECK: arith.subi %c8_i32, %arg0 overflow<nsw> : i32
func.func @offsets(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %ten = arith.constant 10 : i32
  %sum = arith.addi %two, %x overflow<nsw, nuw> : i32
  %r = arith.subi %ten, %sum overflow<nsw> : i32
  return %r : i32
}

// CHECK-LABEL: func @undefined
// CHECK: arith.divsi
// CHECK: arith.remui
// CHECK: arith.shli
// CHECK: arith.fptoui
func.func @undefined() -> (i8, i8, vector<2xi8>, i8) {
  %zero = arith.constant 0 : i8
  %least = arith.constant -128 : i8
  %minus = arith.constant -1 : i8
  %amounts = arith.constant dense<[8, 1]> : vector<2xi8>
  %negative = arith.constant -1.5 : f32
  %0 = arith.divsi %least, %minus : i8
  %1 = arith.remui %least, %zero : i8
  %2 = arith.shli %amounts, %amounts : vector<2xi8>
  %3 = arith.fptoui %negative : f32 to i8
  return %0, %1, %2, %3 : i8, i8, vector<2xi8>, i8
}

// No constant has a dynamic shape, and f4E2M1FN has no infinity.
// CHECK-LABEL: func @no_such_constant
// CHECK: arith.xori
// CHECK: arith.truncf
func.func @no_such_constant(%t: tensor<?xi32>) -> (tensor<?xi32>, f4E2M1FN) {
  %inf = arith.constant 0x7F800000 : f32
  %0 = arith.xori %t, %t : tensor<?xi32>
  %1 = arith.truncf %inf : f32 to f4E2M1FN
  return %0, %1 : tensor<?xi32>, f4E2M1FN
}

// CHECK-LABEL: func @compare_converted
// CHECK: %[[BELOW:.*]] = arith.cmpi sle, %arg0, %c2_i8
// CHECK: arith.cmpf oeq
// CHECK: return %[[BELOW]], %false,
func.func @compare_converted(%small: i8, %large: i32) -> (i1, i1, i1) {
  %limit = arith.constant 2.5 : f32
  %rounded = arith.constant 16777216.0 : f32
  %x = arith.sitofp %small : i8 to f32
  %y = arith.sitofp %large : i32 to f32
  %0 = arith.cmpf olt, %x, %limit : f32
  %1 = arith.cmpf oeq, %x, %limit : f32
  %2 = arith.cmpf oeq, %y, %rounded : f32
  return %0, %1, %2 : i1, i1, i1
}

// CHECK-LABEL: func @poison
// CHECK: %[[P:.*]] = ub.poison : i8
// CHECK: return %[[P]], %arg0
func.func @poison(%x: i8, %c: i1) -> (i8, i8) {
  %p = ub.poison : i8
  %sum, %carry = arith.addui_extended %p, %p : i8, i1
  %either = arith.select %c, %p, %x : i8
  return %sum, %either : i8, i8
}

// CHECK-LABEL: func @round_trips
// CHECK: %[[CUT:.*]] = arith.index_cast %{{.*}} : i8 to index
// CHECK: return %[[CUT]], %arg1
func.func @round_trips(%i: index, %byte: i8) -> (index, i8) {
  %narrow = arith.index_cast %i : index to i8
  %cut = arith.index_cast %narrow : i8 to index
  %wide = arith.index_cast %byte : i8 to index
  %same = arith.index_cast %wide : index to i8
  return %cut, %same : index, i8
}
