// gives: -128, 127, 1, -2, 63, -64
func.func @wrapping() -> (i8, i8, i8, i8, i8, i8) {
  %one = arith.constant 1 : i8
  %max = arith.constant 127 : i8
  %min = arith.addi %max, %one : i8
  %back = arith.subi %min, %one : i8
  %square = arith.muli %max, %max : i8
  %shl = arith.shli %max, %one : i8
  %shru = arith.shrui %max, %one : i8
  %shrs = arith.shrsi %min, %one : i8
  return %min, %back, %square, %shl, %shru, %shrs : i8, i8, i8, i8, i8, i8
}

// gives: -3, -3, -4, -1, 124, 125, 1
func.func @division() -> (i8, i8, i8, i8, i8, i8, i8) {
  %x = arith.constant -7 : i8
  %y = arith.constant 2 : i8
  %0 = arith.divsi %x, %y : i8
  %1 = arith.ceildivsi %x, %y : i8
  %2 = arith.floordivsi %x, %y : i8
  %3 = arith.remsi %x, %y : i8
  %4 = arith.divui %x, %y : i8
  %5 = arith.ceildivui %x, %y : i8
  %6 = arith.remui %x, %y : i8
  return %0, %1, %2, %3, %4, %5, %6 : i8, i8, i8, i8, i8, i8, i8
}

// gives: 85070591730234615847396907784232501249, 1, 4611686018427387903, -2, false
func.func @wide() -> (i128, i64, i64, i64, i1) {
  %max = arith.constant 9223372036854775807 : i64
  %x = arith.extsi %max : i64 to i128
  %square = arith.muli %x, %x : i128
  %low, %high = arith.mulsi_extended %max, %max : i64
  %sum, %carry = arith.addui_extended %max, %max : i64, i1
  return %square, %low, %high, %sum, %carry : i128, i64, i64, i64, i1
}

// gives: 0.3, 0.30000000000000004, 0.2998047, -0.0, nan, 1.0, false, true
func.func @floats() -> (f32, f64, f16, f64, f64, f64, i1, i1) {
  %a = arith.constant 0.1 : f64
  %b = arith.constant 0.2 : f64
  %zero = arith.constant 0.0 : f64
  %one = arith.constant 1.0 : f64
  %sum = arith.addf %a, %b : f64
  %single = arith.truncf %sum : f64 to f32
  %ha = arith.truncf %a : f64 to f16
  %hb = arith.truncf %b : f64 to f16
  %half = arith.addf %ha, %hb : f16
  %minus = arith.negf %zero : f64
  %least = arith.minimumf %zero, %minus : f64
  %nan = arith.divf %zero, %zero : f64
  %most = arith.maximumf %nan, %one : f64
  %number = arith.maxnumf %nan, %one : f64
  %ordered = arith.cmpf one, %nan, %one : f64
  %unordered = arith.cmpf une, %nan, %one : f64
  return %single, %sum, %half, %least, %most, %number, %ordered, %unordered : f32, f64, f16, f64, f64, f64, i1, i1
}

// gives: [[1, 5], [3, 5]], [[-1.0, 2.0], [-3.0, 4.0]]
func.func @vectors() -> (vector<2x2xi8>, vector<2x2xf32>) {
  %x = arith.constant dense<[[-1, 2], [-3, 4]]> : vector<2x2xi8>
  %zero = arith.constant dense<0> : vector<2x2xi8>
  %five = arith.constant dense<5> : vector<2x2xi8>
  %negative = arith.cmpi slt, %x, %zero : vector<2x2xi8>
  %minus = arith.subi %zero, %x : vector<2x2xi8>
  %r = arith.select %negative, %minus, %five : vector<2x2xi1>, vector<2x2xi8>
  %f = arith.sitofp %x : vector<2x2xi8> to vector<2x2xf32>
  return %r, %f : vector<2x2xi8>, vector<2x2xf32>
}

// gives: poison, poison, poison, poison, poison, 100
func.func @poison() -> (i8, i8, i8, i8, f32, i8) {
  %x = arith.constant 100 : i8
  %big = arith.constant 3.0e38 : f32
  %true = arith.constant true
  %overflow = arith.addi %x, %x overflow<nsw> : i8
  %shift = arith.shli %x, %x : i8
  %range = arith.fptosi %big : f32 to i8
  %spread = arith.andi %overflow, %x : i8
  %infinite = arith.addf %big, %big fastmath<ninf> : f32
  %chosen = arith.select %true, %x, %overflow : i8
  return %overflow, %shift, %range, %spread, %infinite, %chosen : i8, i8, i8, i8, f32, i8
}

// fails: 'arith.remui' op divides by zero
func.func @by_zero() {
  %zero = arith.constant 0 : i32
  %r = arith.remui %zero, %zero : i32
  return
}

// fails: divides -128 by -1
func.func @overflow() {
  %min = arith.constant -128 : i8
  %minus = arith.constant -1 : i8
  %r = arith.divsi %min, %minus : i8
  return
}
