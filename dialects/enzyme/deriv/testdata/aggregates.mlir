// Each function whose name starts with "expect" returns what it computes, and then what that should be.
#active = #enzyme.activity<enzyme_active>
#dup = #enzyme.activity<enzyme_dup>
#seed = #enzyme.activity<enzyme_activenoneed>
#tangent = #enzyme.activity<enzyme_dupnoneed>
!record = !llvm.struct<(i32, array<2 x f64>, f32)>

// It multiplies the first double by the second as often as the integer says.
func.func @grow(%start: !record) -> !record {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %n = llvm.extractvalue %start[0] : !record
  %end = scf.for %i = %c0 to %n step %c1 iter_args(%r = %start) -> !record : i32 {
    %a = llvm.extractvalue %r[1, 0] : !record
    %b = llvm.extractvalue %start[1, 1] : !record
    %product = arith.mulf %a, %b : f64
    %next = llvm.insertvalue %product, %r[1, 0] : !record
    %late = arith.cmpi sge, %i, %c0 : i32
    %chosen = arith.select %late, %next, %r : !record
    scf.yield %chosen : !record
  }
  return %end : !record
}

func.func @expect_records() -> (tensor<3xf64>, tensor<3xf64>) {
  %n = arith.constant 2 : i32
  %one = arith.constant 1.0 : f64
  %a = arith.constant 5.0 : f64
  %b = arith.constant 3.0 : f64
  %zero = llvm.mlir.zero : !record
  %0 = llvm.insertvalue %n, %zero[0] : !record
  %1 = llvm.insertvalue %a, %0[1, 0] : !record
  %start = llvm.insertvalue %b, %1[1, 1] : !record
  %first = llvm.insertvalue %one, %zero[1, 0] : !record
  %second = llvm.insertvalue %one, %zero[1, 1] : !record
  %d = enzyme.autodiff @grow(%start, %first) <{activity = [#active], ret_activity = [#seed]}> : (!record, !record) -> !record
  %t = enzyme.fwddiff @grow(%start, %second) <{activity = [#dup], ret_activity = [#tangent]}> : (!record, !record) -> !record
  %da = llvm.extractvalue %d[1, 0] : !record
  %db = llvm.extractvalue %d[1, 1] : !record
  %ta = llvm.extractvalue %t[1, 0] : !record
  %got = enzyme.concat(%da, %db, %ta) : (f64, f64, f64) -> tensor<3xf64>
  %want = arith.constant dense<[9.0, 30.0, 30.0]> : tensor<3xf64>
  return %got, %want : tensor<3xf64>, tensor<3xf64>
}
