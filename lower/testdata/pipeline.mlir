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
