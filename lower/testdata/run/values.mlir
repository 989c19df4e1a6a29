// Each function gives the same before and after --lower-to-llvm. Calls keep the constants from folding.

func.func private @indices() -> (index, index, index, index) {
  %lowest = arith.constant -9223372036854775808 : index
  %next = arith.constant -9223372036854775807 : index
  %minus_one = arith.constant -1 : index
  %wide = arith.constant 4294967299 : index
  return %lowest, %next, %minus_one, %wide : index, index, index, index
}

func.func private @same(%x: f64) -> f64 {
  return %x : f64
}

// gives: 0, 0, 9223372036854775807, -4611686018427387904, -4
func.func @divisions() -> (index, index, index, index, index) {
  %lowest, %next, %minus_one, %wide = call @indices() : () -> (index, index, index, index)
  %a = arith.remsi %lowest, %minus_one : index
  %b = index.rems %lowest, %minus_one
  %c = index.floordivs %next, %minus_one
  %d = affine.apply affine_map<(d0) -> (d0 ceildiv 2)>(%lowest)
  %e = affine.apply affine_map<(d0, d1) -> (d0 * 4 - d1 * 4)>(%lowest, %next)
  return %a, %b, %c, %d, %e : index, index, index, index, index
}

// gives: false
func.func @wide_switch() -> i1 {
  %all:4 = call @indices() : () -> (index, index, index, index)
  %r = scf.index_switch %all#3 -> i1
  case 3 {
    %yes = arith.constant true
    scf.yield %yes : i1
  }
  default {
    %no = arith.constant false
    scf.yield %no : i1
  }
  return %r : i1
}

// gives: 100, -56
func.func @last_steps() -> (i8, i8) {
  %zero = arith.constant 0 : i8
  %step = arith.constant 100 : i8
  %signed = arith.constant 127 : i8
  %unsigned = arith.constant 255 : i8
  %a = scf.for %i = %zero to %signed step %step iter_args(%l = %zero) -> i8 : i8 {
    scf.yield %i : i8
  }
  %b = scf.for unsigned %i = %zero to %unsigned step %step iter_args(%l = %zero) -> i8 : i8 {
    scf.yield %i : i8
  }
  return %a, %b : i8, i8
}

// gives: 0.099999994, 0.099999994, 2050.0, 3.4028235e+38
func.func @rounding() -> (f32, f32, f16, f32) {
  %tenth = arith.constant 0.1 : f64
  %tie = arith.constant 2049.0 : f64
  %huge = arith.constant 1.0e300 : f64
  %x = call @same(%tenth) : (f64) -> f64
  %y = call @same(%tie) : (f64) -> f64
  %z = call @same(%huge) : (f64) -> f64
  %a = arith.truncf %x downward : f64 to f32
  %b = arith.truncf %x toward_zero : f64 to f32
  %c = arith.truncf %y to_nearest_away : f64 to f16
  %d = arith.truncf %z downward : f64 to f32
  return %a, %b, %c, %d : f32, f32, f16, f32
}

// gives: -1.0, 5.0e-324, 0.125
func.func @powers() -> (f64, f64, f64) {
  %minus_one = arith.constant -1.0 : f64
  %two = arith.constant 2.0 : f64
  %x = call @same(%minus_one) : (f64) -> f64
  %y = call @same(%two) : (f64) -> f64
  %odd = arith.constant 9223372036854775807 : i64
  %low = arith.constant -1074 : i32
  %short = arith.constant -3 : i8
  %a = math.fpowi %x, %odd : f64, i64
  %b = math.fpowi %y, %low : f64, i32
  %c = math.fpowi %y, %short : f64, i8
  return %a, %b, %c : f64, f64, f64
}

memref.global "private" constant @eight : memref<8xi24> = dense<[1, 2, 3, 4, 5, 6, 7, 8]> {alignment = 64}

// gives: 6, [2, 3, 4], [3, 7]
func.func @strides() -> (i24, vector<3xi24>, vector<2xi24>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %m = memref.get_global @eight : memref<8xi24>
  %reversed = memref.subview %m[7] [8] [-1] : memref<8xi24> to memref<8xi24, strided<[-1], offset: 7>>
  %a = memref.load %reversed[%c2] : memref<8xi24, strided<[-1], offset: 7>>
  %b = affine.vector_load %m[1] : memref<8xi24>, vector<3xi24>
  %seconds = memref.subview %m[0] [4] [2] : memref<8xi24> to memref<4xi24, strided<[2]>>
  %at = arith.constant dense<[0, 2]> : vector<2xi8>
  %on = arith.constant dense<true> : vector<2xi1>
  %others = arith.constant dense<0> : vector<2xi24>
  %c = vector.gather %seconds[%c1][%at], %on, %others : memref<4xi24, strided<[2]>>, vector<2xi8>, vector<2xi1>, vector<2xi24> into vector<2xi24>
  return %a, %b, %c : i24, vector<3xi24>, vector<2xi24>
}

func.func private @bare() -> memref<8xi24> attributes {llvm.bareptr} {
  %m = memref.get_global @eight : memref<8xi24>
  return %m : memref<8xi24>
}

// gives: 2
func.func @bare_result() -> i24 {
  %m = call @bare() : () -> memref<8xi24>
  %x = affine.load %m[1] : memref<8xi24>
  return %x : i24
}

// gives: 7, 49
func.func @atomic_product() -> (i32, i32) {
  %seven = arith.constant 7 : i32
  %m = memref.alloca() : memref<i32>
  memref.store %seven, %m[] : memref<i32>
  %old = memref.atomic_rmw muli %seven, %m[] : (i32, memref<i32>) -> i32
  %new = memref.load %m[] : memref<i32>
  return %old, %new : i32, i32
}

func.func private @puts(!llvm.ptr) -> i32

// gives: true
func.func @own_declaration_of_puts() -> i1 {
  %all:4 = call @indices() : () -> (index, index, index, index)
  %less = arith.cmpi slt, %all#0, %all#1 : index
  cf.assert %less, "in order"
  return %less : i1
}
