// RUN: not gomlir opt %s --enzyme-wrap=infn=g 2>&1 | FileCheck %s --check-prefix=MISSING
// RUN: gomlir opt %s --enzyme-wrap="infn=f outfn=df argTys=enzyme_active,enzyme_const retTys=enzyme_activenoneed mode=ReverseModeCombined explain=true" 2>&1 | FileCheck %s
// RUN: gomlir opt %s --enzyme-wrap="infn=f outfn=df mode=ReverseModeCombined mincut=false rematerialize=false inactive-dynamic=false free-internal-allocations=false explain=true" 2>&1 | FileCheck %s --check-prefix=OFF
// RUN: gomlir opt %s --enzyme-wrap="infn=f mode=ForwardMode" | FileCheck %s --check-prefix=FORWARD

// MISSING: has no function @g: name one with infn
// FORWARD: func.func @f(%{{.*}}: f64, %{{.*}}: f64, %{{.*}}: index) -> (f64, f64)

// CHECK-DAG: remark: 'arith.sitofp' is inactive: it depends on no active argument
// CHECK-DAG: remark: the result of 'memref.load' is cached: its memory may be overwritten or freed
// CHECK-DAG: remark: the result of 'arith.sitofp' is recomputed
// CHECK-DAG: remark: the shadow of this memory is made only in the reverse sweep
// CHECK-DAG: func.func @df(%{{.*}}: f64, %{{.*}}: index, %{{.*}}: f64) -> f64

// OFF-NOT: is recomputed
// OFF: remark: the result of 'arith.sitofp' is cached: the minimum cut is off
// OFF-NOT: only in the reverse sweep
// OFF: func.func @df
// OFF: memref.dealloc
// OFF-NOT: memref.dealloc
func.func @f(%x: f64, %n: index) -> f64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %y = scf.for %i = %c0 to %n step %c1 iter_args(%p = %x) -> f64 {
    %whole = arith.index_cast %i : index to i64
    %factor = arith.sitofp %whole : i64 to f64
    %temporary = memref.alloc() : memref<1xf64>
    %scaled = arith.mulf %p, %factor : f64
    memref.store %scaled, %temporary[%c0] : memref<1xf64>
    %loaded = memref.load %temporary[%c0] : memref<1xf64>
    memref.dealloc %temporary : memref<1xf64>
    %next = math.sin %loaded : f64
    scf.yield %next : f64
  }
  return %y : f64
}
