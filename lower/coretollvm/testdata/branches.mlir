// RUN: --convert-cf-to-llvm=index-bitwidth=32

// CHECK: llvm.mlir.global private constant @assert_msg_0(dense<[98, 0]>
// CHECK: llvm.mlir.global private constant @assert_msg(dense<[97, 0]>
// CHECK-LABEL: @branches
// CHECK: llvm.cond_br %arg0 weights([1, 2]), ^bb3(%0 : i32), ^bb4
// CHECK: llvm.switch %arg2 : i8, ^bb4 [
// CHECK-NEXT: -1: ^bb3(%1 : i32)
// CHECK: llvm.call @abort()
func.func @branches(%c: i1, %n: index, %x: i8) {
  cf.assert %c, "a"
  cf.assert %c, "b"
  cf.cond_br %c weights([1, 2]), ^loop(%n : index), ^end
^loop(%i: index):
  cf.switch %x : i8, [default: ^end, -1: ^loop(%i : index)]
^end:
  return
}
