// RUN: --convert-scf-to-cf

// CHECK-LABEL: @annotated
// CHECK: arith.cmpi ult
// CHECK: cf.br ^bb1({{.*}}) {loop_annotation = #
func.func @annotated(%m: i32, %n: i32) {
  %one = arith.constant 1 : i32
  scf.for unsigned %i = %m to %n step %one : i32 {
  } {a.b, loop_annotation = #llvm.loop_annotation<mustProgress = true>}
  return
}

// CHECK-LABEL: @do_while
// CHECK: cf.cond_br %0, ^bb1(%1 : i1), ^bb2
func.func @do_while(%c: i1) -> i1 {
  %r = scf.while (%d = %c) : (i1) -> i1 {
    %e = arith.xori %d, %c : i1
    scf.condition(%d) %e : i1
  } do {
  ^bb0(%f: i1):
    scf.yield %f : i1
  }
  return %r : i1
}

// CHECK-LABEL: @threads
// CHECK: arith.cmpi slt, %{{.*}}, %arg0
// CHECK: arith.cmpi slt, %{{.*}}, %c4
func.func @threads(%n: index) {
  scf.forall (%i, %j) in (%n, 4) {
    func.call @threads(%j) : (index) -> ()
  }
  return
}

// -----
func.func @shared(%t: tensor<4xf32>) {
  // expected-error @below {{cannot be lowered while it has shared tensors}}
  %r = scf.forall (%i) in (4) shared_outs(%a = %t) -> tensor<4xf32> {}
  return
}

// -----
func.func @one_block(%c: i1) {
  memref.alloca_scope {
    // expected-error @below {{cannot become branches inside 'memref.alloca_scope'}}
    scf.if %c {}
  }
  return
}
