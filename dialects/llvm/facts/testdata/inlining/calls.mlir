// RUN: --inline

// A tail call promises to leave its function's allocas alone, and those of the new function are more.
// CHECK-LABEL: llvm.func @main
// CHECK: llvm.call @get
// clang -O2 exits: 42
llvm.func @get(%p: !llvm.ptr) -> i32 attributes {no_inline} {
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.return %v : i32
}
llvm.func @wrap(%p: !llvm.ptr) -> i32 {
  %v = llvm.call tail @get(%p) : (!llvm.ptr) -> i32
  llvm.return %v : i32
}
llvm.func @must(%p: !llvm.ptr) -> i32 {
  %v = llvm.call musttail @get(%p) : (!llvm.ptr) -> i32
  llvm.return %v : i32
}
llvm.func @main() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %half = llvm.mlir.constant(21 : i32) : i32
  %a = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %half, %a : i32, !llvm.ptr
  %x = llvm.call @wrap(%a) : (!llvm.ptr) -> i32
  %y = llvm.call @must(%a) : (!llvm.ptr) -> i32
  %sum = llvm.add %x, %y : i32
  llvm.return %sum : i32
}
// CHECK-LABEL: llvm.func @still_tail
// CHECK: llvm.call tail @get
llvm.func @still_tail(%p: !llvm.ptr) -> i32 {
  %v = llvm.call musttail @wrap(%p) : (!llvm.ptr) -> i32
  llvm.return %v : i32
}

// -----

// Ten million musttail calls still take one frame.
// CHECK-LABEL: llvm.func @count
// CHECK: llvm.call musttail
// clang -O0 exits: 0
llvm.func @step(%n: i32, %next: !llvm.ptr) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %less = llvm.sub %n, %one : i32
  %v = llvm.call musttail %next(%less, %next) : !llvm.ptr, (i32, !llvm.ptr) -> i32
  llvm.return %v : i32
}
llvm.func @count(%n: i32, %next: !llvm.ptr) -> i32 {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %done = llvm.icmp "eq" %n, %zero : i32
  llvm.cond_br %done, ^end, ^more
^more:
  %v = llvm.call musttail @step(%n, %next) : (i32, !llvm.ptr) -> i32
  llvm.return %v : i32
^end:
  llvm.return %n : i32
}
llvm.func @main() -> i32 {
  %n = llvm.mlir.constant(10000000 : i32) : i32
  %count = llvm.mlir.addressof @count : !llvm.ptr
  %v = llvm.call @count(%n, %count) : (i32, !llvm.ptr) -> i32
  llvm.return %v : i32
}

// -----

// A call reaches a noalias pointer that was stored in a global, and a choice may be of a global.
// CHECK-LABEL: llvm.func @main
// CHECK-NOT: llvm.call @{{escapes|chooses}}
// clang -O2 exits: 12
llvm.mlir.global @address(0 : i64) : i64
llvm.mlir.global @cell(0 : i32) : i32
llvm.func @write_seven() attributes {no_inline} {
  %seven = llvm.mlir.constant(7 : i32) : i32
  %address = llvm.mlir.addressof @address : !llvm.ptr
  %p = llvm.load %address : !llvm.ptr -> !llvm.ptr
  llvm.store %seven, %p : i32, !llvm.ptr
  llvm.return
}
llvm.func @escapes(%p: !llvm.ptr {llvm.noalias}) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %address = llvm.mlir.addressof @address : !llvm.ptr
  llvm.store %p, %address : !llvm.ptr, !llvm.ptr
  llvm.store %one, %p : i32, !llvm.ptr
  llvm.call @write_seven() : () -> ()
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.return %v : i32
}
llvm.func @chooses(%p: !llvm.ptr {llvm.noalias}, %c: i1) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %five = llvm.mlir.constant(5 : i32) : i32
  %cell = llvm.mlir.addressof @cell : !llvm.ptr
  %either = llvm.select %c, %cell, %p : i1, !llvm.ptr
  llvm.store %one, %cell : i32, !llvm.ptr
  llvm.store %five, %either : i32, !llvm.ptr
  %v = llvm.load %cell : !llvm.ptr -> i32
  llvm.return %v : i32
}
llvm.func @main(%argc: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %a = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %true = llvm.icmp "eq" %argc, %one : i32
  %x = llvm.call @escapes(%a) : (!llvm.ptr) -> i32
  %y = llvm.call @chooses(%a, %true) : (!llvm.ptr, i1) -> i32
  %sum = llvm.add %x, %y : i32
  llvm.return %sum : i32
}

// -----

// A byval argument is a copy, with a value and an address of its own.
llvm.mlir.global @original(1 : i64) : i64
llvm.func @overwrites(%p: !llvm.ptr {llvm.byval = i64}) -> i64 attributes {memory_effects = #llvm.memory_effects<
    other = write, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>} {
  %five = llvm.mlir.constant(5 : i64) : i64
  %original = llvm.mlir.addressof @original : !llvm.ptr
  llvm.store %five, %original : i64, !llvm.ptr
  %v = llvm.load %p : !llvm.ptr -> i64
  llvm.return %v : i64
}
llvm.func @compares(%p: !llvm.ptr {llvm.byval = i64}, %q: !llvm.ptr) -> i1 attributes {memory_effects = #llvm.memory_effects<
    other = none, argMem = none, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>} {
  %same = llvm.icmp "eq" %p, %q : !llvm.ptr
  llvm.return %same : i1
}
func.func @clobbers(%p: !llvm.ptr {llvm.byval = i64}) {
  %five = llvm.mlir.constant(5 : i64) : i64
  llvm.store %five, %p : i64, !llvm.ptr
  return
}
// CHECK-LABEL: llvm.func @value
// CHECK-NOT: call @
// gives: 1
llvm.func @value() -> i64 {
  %original = llvm.mlir.addressof @original : !llvm.ptr
  %v = llvm.call @overwrites(%original) : (!llvm.ptr) -> i64
  llvm.return %v : i64
}
// gives: false
llvm.func @identity() -> i1 {
  %original = llvm.mlir.addressof @original : !llvm.ptr
  %same = llvm.call @compares(%original, %original) : (!llvm.ptr, !llvm.ptr) -> i1
  llvm.return %same : i1
}
// CHECK-LABEL: func.func @not_yet_lowered
// CHECK: llvm.intr.memcpy
func.func @not_yet_lowered(%p: !llvm.ptr) {
  call @clobbers(%p) : (!llvm.ptr) -> ()
  return
}
