// RUN: --convert-func-to-llvm

// CHECK: llvm.func fastcc @kept({{.*}}no_inline
func.func @kept(%x: i8 {llvm.signext}) attributes {no_inline, CConv = #llvm.cconv<fastcc>} {
  return
}

func.func private @variadic(i8) attributes {func.varargs = true}

// CHECK: llvm.call fastcc @kept(%arg0) {no_inline} : (i8 {llvm.signext})
// CHECK: llvm.call @variadic(%arg0) vararg(
// CHECK: llvm.call %arg1(%arg0) : !llvm.ptr, (i8 {llvm.zeroext})
func.func @caller(%x: i8, %f: (i8) -> ()) {
  call @kept(%x) {no_inline, arg_attrs = [{llvm.signext}]} : (i8) -> ()
  call @variadic(%x) : (i8) -> ()
  call_indirect %f(%x) {arg_attrs = [{llvm.zeroext}]} : (i8) -> ()
  return
}
