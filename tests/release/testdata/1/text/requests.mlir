// Each function whose name starts with "expect" returns what it computes, and then what that should be.
#active = #enzyme.activity<enzyme_active>
#dup = #enzyme.activity<enzyme_dup>
#const = #enzyme.activity<enzyme_const>
#seed = #enzyme.activity<enzyme_activenoneed>
#tangent = #enzyme.activity<enzyme_dupnoneed>

func.func @pair(%x: f64, %y: f64) -> (f64, f64) {
  %product = arith.mulf %x, %y : f64
  %difference = arith.subf %x, %y : f64
  return %product, %difference : f64, f64
}

func.func @expect_jacobian() -> (tensor<4xf64>, tensor<4xf64>) {
  %x = arith.constant 2.0 : f64
  %y = arith.constant 3.0 : f64
  %j:4 = enzyme.jacobian @pair(%x, %y) <{activity = [#active, #active], ret_activity = [#seed, #seed]}> : (f64, f64) -> (f64, f64, f64, f64)
  %got = enzyme.concat(%j#0, %j#1, %j#2, %j#3) : (f64, f64, f64, f64) -> tensor<4xf64>
  %want = arith.constant dense<[3.0, 2.0, 1.0, -1.0]> : tensor<4xf64>
  return %got, %want : tensor<4xf64>, tensor<4xf64>
}

func.func @expect_regions() -> (tensor<3xf64>, tensor<3xf64>) {
  %x = arith.constant 2.0 : f64
  %captured = arith.constant 5.0 : f64
  %y, %dx = enzyme.autodiff_region(%x, %x) {
  ^bb0(%a: f64):
    %frozen = enzyme.ignore_derivatives %a : f64 -> f64
    %square = arith.mulf %a, %frozen : f64
    %scaled = arith.mulf %square, %captured : f64
    enzyme.yield %scaled : f64
  } <{activity = [#active], ret_activity = [#active]}> : (f64, f64) -> (f64, f64)
  %second = enzyme.fwddiff_region(%x, %captured) {
  ^bb0(%a: f64):
    %slope = enzyme.fwddiff_region(%a, %x) {
    ^bb0(%b: f64):
      %square = arith.mulf %b, %b : f64
      enzyme.yield %square : f64
    } <{activity = [#dup], ret_activity = [#tangent]}> : (f64, f64) -> f64
    enzyme.yield %slope : f64
  } <{activity = [#dup], ret_activity = [#tangent]}> : (f64, f64) -> f64
  %got = enzyme.concat(%y, %dx, %second) : (f64, f64, f64) -> tensor<3xf64>
  %want = arith.constant dense<20.0> : tensor<3xf64>
  return %got, %want : tensor<3xf64>, tensor<3xf64>
}

func.func @expect_batch() -> (tensor<2x2xf64>, tensor<2x2xf64>) {
  %xs = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf64>
  %row = enzyme.extract %xs[1] : (tensor<2x2xf64>) -> tensor<2xf64>
  %ys = "enzyme.broadcast"(%row) <{shape = array<i64: 2>}> : (tensor<2xf64>) -> tensor<2x2xf64>
  %got, %unused = enzyme.batch @pair(%xs, %ys) <{batch_shape = array<i64: 2, 2>}> : (tensor<2x2xf64>, tensor<2x2xf64>) -> (tensor<2x2xf64>, tensor<2x2xf64>)
  %want = arith.constant dense<[[3.0, 8.0], [9.0, 16.0]]> : tensor<2x2xf64>
  return %got, %want : tensor<2x2xf64>, tensor<2x2xf64>
}

func.func @log(%x: f64) -> f64 {
  %y = math.log %x : f64
  return %y : f64
}

func.func @guarded(%x: f64) -> f64 {
  %zero = arith.constant 0.0 : f64
  %log = math.log %x : f64
  %entropy = arith.mulf %x, %log : f64
  %positive = arith.cmpf ogt, %x, %zero : f64
  %y = arith.select %positive, %entropy, %x : f64
  return %y : f64
}

func.func @expect_zeros_win() -> (tensor<3xf64>, tensor<3xf64>) {
  %zero = arith.constant 0.0 : f64
  %one = arith.constant 1.0 : f64
  %a = enzyme.autodiff @log(%zero, %zero) <{activity = [#active], ret_activity = [#seed], strong_zero = true}> : (f64, f64) -> f64
  %b = enzyme.fwddiff @log(%zero, %zero) <{activity = [#dup], ret_activity = [#tangent], strong_zero = true}> : (f64, f64) -> f64
  %c = enzyme.autodiff @guarded(%zero, %one) <{activity = [#active], ret_activity = [#seed]}> : (f64, f64) -> f64
  %got = enzyme.concat(%a, %b, %c) : (f64, f64, f64) -> tensor<3xf64>
  %want = arith.constant dense<[0.0, 0.0, 1.0]> : tensor<3xf64>
  return %got, %want : tensor<3xf64>, tensor<3xf64>
}

memref.global "private" constant @weights : memref<2xf64> = dense<[3.0, 5.0]>
memref.global "private" @scratch : memref<2xf64> = dense<0.0>

func.func @dot(%a: memref<2xf64>, %b: memref<2xf64>) -> f64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0.0 : f64
  %sum = scf.parallel (%i) = (%c0) to (%c2) step (%c1) init (%zero) -> f64 {
    %x = memref.load %a[%i] : memref<2xf64>
    %y = memref.load %b[%i] : memref<2xf64>
    %term = arith.mulf %x, %y : f64
    scf.reduce(%term : f64) {
    ^bb0(%left: f64, %right: f64):
      %both = arith.addf %left, %right : f64
      scf.reduce.return %both : f64
    }
  }
  return %sum : f64
}

// The second argument of @dot is constant in one call, and active in the other.
func.func @mixed(%x: memref<2xf64>) -> f64 {
  %weights = memref.get_global @weights : memref<2xf64>
  %scratch = memref.get_global @scratch : memref<2xf64>
  memref.copy %x, %scratch : memref<2xf64> to memref<2xf64>
  %a = call @dot(%x, %weights) : (memref<2xf64>, memref<2xf64>) -> f64
  %b = call @dot(%x, %scratch) : (memref<2xf64>, memref<2xf64>) -> f64
  %sum = arith.addf %a, %b : f64
  return %sum : f64
}

func.func @expect_wide_memory() -> (memref<2x2xf64>, tensor<2x2xf64>) {
  %weights = memref.get_global @weights : memref<2xf64>
  %dx = memref.alloc() : memref<2x2xf64>
  enzyme.fill_zero %dx : memref<2x2xf64>
  %seeds = arith.constant dense<[1.0, -2.0]> : tensor<2xf64>
  enzyme.autodiff @mixed(%weights, %dx, %seeds) <{activity = [#dup], ret_activity = [#seed], width = 2, atomic_add = true}>
    : (memref<2xf64>, memref<2x2xf64>, tensor<2xf64>) -> ()
  %want = arith.constant dense<[[9.0, 15.0], [-18.0, -30.0]]> : tensor<2x2xf64>
  return %dx, %want : memref<2x2xf64>, tensor<2x2xf64>
}

// Each multiplies by x ten times in memory and ten times in a carried value.
func.func @periodic(%x: f64) -> f64 {
  %c2 = arith.constant 2 : i32
  %c3 = arith.constant 3 : i32
  %c31 = arith.constant 31 : i32
  %cell = memref.alloc() : memref<f64>
  memref.store %x, %cell[] : memref<f64>
  %power = scf.for %i = %c2 to %c31 step %c3 iter_args(%p = %x) -> f64 : i32 {
    %old = memref.load %cell[] : memref<f64>
    %new = arith.mulf %old, %x : f64
    memref.store %new, %cell[] : memref<f64>
    %next = arith.mulf %p, %x : f64
    scf.yield %next : f64
  } {enzyme.enable_checkpointing = true}
  %last = memref.load %cell[] : memref<f64>
  memref.dealloc %cell : memref<f64>
  %sum = arith.addf %power, %last : f64
  return %sum : f64
}

func.func @binomial(%x: f64, %n: index) -> f64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %cell = memref.alloca() : memref<f64>
  memref.store %x, %cell[] : memref<f64>
  scf.for %i = %c0 to %n step %c1 {
    %old = memref.load %cell[] : memref<f64>
    %new = arith.mulf %old, %x : f64
    memref.store %new, %cell[] : memref<f64>
  } {enzyme.enable_checkpointing = true, enzyme.binomial_checkpointing, enzyme.checkpoint_period = 2}
  %last = memref.load %cell[] : memref<f64>
  return %last : f64
}

func.func @slope(%x: f64) -> f64 {
  %one = arith.constant 1.0 : f64
  %dx = enzyme.autodiff @periodic(%x, %one) <{activity = [#active], ret_activity = [#seed]}> : (f64, f64) -> f64
  return %dx : f64
}

func.func @expect_checkpoints() -> (tensor<4xf64>, tensor<4xf64>) {
  %c0 = arith.constant 0 : index
  %c10 = arith.constant 10 : index
  %one = arith.constant 1.0 : f64
  %x = arith.constant 2.0 : f64
  %a = call @slope(%x) : (f64) -> f64
  %b = enzyme.autodiff @binomial(%x, %c10, %one) <{activity = [#active, #const], ret_activity = [#seed]}> : (f64, index, f64) -> f64
  %c = enzyme.autodiff @binomial(%x, %c0, %one) <{activity = [#active, #const], ret_activity = [#seed]}> : (f64, index, f64) -> f64
  %d = enzyme.autodiff @slope(%x, %one) <{activity = [#active], ret_activity = [#seed]}> : (f64, f64) -> f64
  %got = enzyme.concat(%a, %b, %c, %d) : (f64, f64, f64, f64) -> tensor<4xf64>
  %want = arith.constant dense<[22528.0, 11264.0, 1.0, 112640.0]> : tensor<4xf64>
  return %got, %want : tensor<4xf64>, tensor<4xf64>
}

// |z|^2 + Im(z^2) + arg(exp(z)) is x^2 + y^2 + 2xy + y.
func.func @polar(%x: f64, %y: f64) -> f64 {
  %z = complex.create %x, %y : complex<f64>
  %conjugate = complex.conj %z : complex<f64>
  %norm = complex.mul %z, %conjugate : complex<f64>
  %square = complex.mul %z, %z : complex<f64>
  %turned = complex.exp %z : complex<f64>
  %a = complex.abs %norm : complex<f64>
  %b = complex.im %square : complex<f64>
  %c = complex.angle %turned : complex<f64>
  %ab = arith.addf %a, %b : f64
  %sum = arith.addf %ab, %c : f64
  return %sum : f64
}

func.func @expect_complex() -> (tensor<3xf64>, tensor<3xf64>) {
  %one = arith.constant 1.0 : f64
  %y = arith.constant 0.5 : f64
  %d:2 = enzyme.autodiff @polar(%one, %y, %one) <{activity = [#active, #active], ret_activity = [#seed]}> : (f64, f64, f64) -> (f64, f64)
  %t = enzyme.fwddiff @polar(%one, %one, %y, %y) <{activity = [#dup, #dup], ret_activity = [#tangent]}> : (f64, f64, f64, f64) -> f64
  %got = enzyme.concat(%d#0, %d#1, %t) : (f64, f64, f64) -> tensor<3xf64>
  %want = arith.constant dense<[3.0, 4.0, 5.0]> : tensor<3xf64>
  return %got, %want : tensor<3xf64>, tensor<3xf64>
}
