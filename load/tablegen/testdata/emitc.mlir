"emitc.include"() <{include = "stdio.h", is_standard_include}> : () -> ()
func.func @bump(%table: !emitc.array<4x8xi32>, %i: !emitc.size_t, %file: !emitc.ptr<!emitc.opaque<"FILE">>) -> i1 {
  %cell = emitc.subscript %table[%i, %i] : (!emitc.array<4x8xi32>, !emitc.size_t, !emitc.size_t) -> !emitc.lvalue<i32>
  %old = emitc.load %cell : <i32>
  %new = emitc.call_opaque "getc"(%file) : (!emitc.ptr<!emitc.opaque<"FILE">>) -> i32
  emitc.assign %new : i32 to %cell : <i32>
  %less = emitc.cmp lt, %old, %new : (i32, i32) -> i1
  return %less : i1
}
