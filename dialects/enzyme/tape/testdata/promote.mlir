// RUN: --remove-unnecessary-enzyme-ops

// CHECK-LABEL: @through_regions
// CHECK-NOT:   enzyme.
// CHECK:       %[[LOOP:.*]] = scf.for {{.*}} iter_args(%[[SUM:.*]] = %arg0)
// CHECK-NEXT:    %[[NEXT:.*]] = scf.if
// CHECK-NEXT:      arith.addf %[[SUM]], %arg0
// CHECK:         } else {
// CHECK-NEXT:      scf.yield %[[SUM]]
// CHECK:         scf.yield %[[NEXT]]
// CHECK:       return %[[LOOP]]
func.func @through_regions(%x: f64, %n: index, %c: i1) -> f64 {
  %cell = "enzyme.init"() : () -> !enzyme.Gradient<f64>
  "enzyme.set"(%cell, %x) : (!enzyme.Gradient<f64>, f64) -> ()
  scf.for %i = %n to %n step %n {
    scf.if %c {
      %old = "enzyme.get"(%cell) : (!enzyme.Gradient<f64>) -> f64
      %new = arith.addf %old, %x : f64
      "enzyme.set"(%cell, %new) : (!enzyme.Gradient<f64>, f64) -> ()
    }
  }
  %y = "enzyme.get"(%cell) : (!enzyme.Gradient<f64>) -> f64
  %z = enzyme.ignore_derivatives %y : f64 -> f64
  return %z : f64
}

// A push in between may be what the pop takes.
// CHECK-LABEL:   @kept
// CHECK-COUNT-2: enzyme.push
// CHECK:         enzyme.pop
func.func @kept(%x: f64, %y: f64, %c: i1) -> f64 {
  %stack = "enzyme.init"() : () -> !enzyme.Cache<f64>
  "enzyme.push"(%stack, %x) : (!enzyme.Cache<f64>, f64) -> ()
  scf.if %c {
    "enzyme.push"(%stack, %y) : (!enzyme.Cache<f64>, f64) -> ()
  }
  %top = "enzyme.pop"(%stack) : (!enzyme.Cache<f64>) -> f64
  return %top : f64
}
