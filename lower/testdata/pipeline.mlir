// RUN: --lower-to-llvm

// CHECK-LABEL: llvm.func @scoped
// CHECK: llvm.intr.stacksave
// CHECK: llvm.switch %arg0 : i64
// CHECK: llvm.intr.stackrestore
func.func @scoped(%n: index, %m: memref<8x8xf32>, %z: complex<f32>) {
  memref.alloca_scope {
    scf.index_switch %n
    case 1 {
      %row = memref.subview %m[%n, 0] [1, 8] [1, 1] : memref<8x8xf32> to memref<8xf32, strided<[1], offset: ?>>
      affine.for %i = 0 to 8 {
        %abs = complex.abs %z : complex<f32>
        %erf = math.erf %abs : f32
        affine.store %erf, %row[%i] : memref<8xf32, strided<[1], offset: ?>>
      }
      scf.yield
    }
    default {
    }
  }
  return
}

// -----
// expected-error @below {{'func.func' op has no lowering to the LLVM dialect, which has no counterpart of tuple<i1>}}
func.func private @tuple(tuple<i1>)

// -----

// CHECK: llvm.mlir.global external @elsewhere()
memref.global "private" @elsewhere : memref<2xi32>

// CHECK-LABEL: llvm.func @aligned
// CHECK: llvm.alloca {{.*}} x vector<8xf32> {alignment = 32
// CHECK: llvm.load {{.*}} {alignment = 64
// CHECK: llvm.load {{.*}} {alignment = 4
func.func @aligned(%m: memref<2x3xf32>, %i: index) -> (memref<vector<8xf32>>, vector<2x3xf32>) {
  %slot = memref.alloca() {alignment = 4} : memref<vector<8xf32>>
  %rows = vector.load %m[%i, %i] {alignment = 64} : memref<2x3xf32>, vector<2x3xf32>
  return %slot, %rows : memref<vector<8xf32>>, vector<2x3xf32>
}

// -----

func.func @erf(%x: f64) -> f64 {
  // expected-error @below {{needs the library function @erf, but stands in a function of that name}}
  %y = math.erf %x : f64
  return %y : f64
}

// -----

func.func private @malloc(f32)
func.func @taken() -> memref<i8> {
  // expected-error @below {{needs the library function @malloc of type !llvm.func<ptr (i64)>, but that name is in use}}
  %m = memref.alloc() : memref<i8>
  return %m : memref<i8>
}

// -----

func.func @odd(%m: memref<i24>, %x: i24) {
  // expected-error @below {{'memref.atomic_rmw' op has no lowering}}
  %old = memref.atomic_rmw addi %x, %m[] : (i24, memref<i24>) -> i24
  return
}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>} {
  func.func @vast() -> memref<1000000000xf64> {
    // expected-error @below {{'memref.alloc' op has no lowering}}
    %m = memref.alloc() : memref<1000000000xf64>
    return %m : memref<1000000000xf64>
  }
}
