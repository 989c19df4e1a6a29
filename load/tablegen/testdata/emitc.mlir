"emitc.include"() <{include = "stdio.h", is_standard_include}> : () -> ()
func.func @bump(%table: !emitc.array<4x8xi32>, %i: !emitc.size_t, %file: !emitc.ptr<!emitc.opaque<"FILE">>) -> i1 {
  %cell = emitc.subscript %table[%i, %i] : (!emitc.array<4x8xi32>, !emitc.size_t, !emitc.size_t) -> !emitc.lvalue<i32>
  %old = emitc.load %cell : <i32>
  %new = emitc.call_opaque "getc"(%file) : (!emitc.ptr<!emitc.opaque<"FILE">>) -> i32
  emitc.assign %new : i32 to %cell : <i32>
  %less = emitc.cmp lt, %old, %new : (i32, i32) -> i1
  return %less : i1
}

emitc.global static const @table : !emitc.array<2x2xi32> = dense<[[1, 2], [3, 4]]>
emitc.global @count : i32 = 3
emitc.global extern @elsewhere : f32
func.func @choose(%i: index) {
  emitc.switch %i : index
  case 2 {
    emitc.verbatim "two();"
    emitc.yield
  }
  default {
    emitc.yield
  }
  return
}
