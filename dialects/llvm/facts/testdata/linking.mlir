// RUN: --sccp --canonicalize=region-simplify=aggressive

// The result of a function that the linker may replace is not known.

// CHECK-LABEL: func @caller
// CHECK: %[[ONE:.*]] = llvm.mlir.constant(1 : i32)
// CHECK: %[[R:.*]] = llvm.call @replaceable
// CHECK: llvm.add %[[R]], %[[ONE]]
llvm.module_flags [#llvm.mlir.module_flag<error, "SemanticInterposition", 1 : i32>]
llvm.func @replaceable() -> i32 {
  %two = llvm.mlir.constant(2 : i32) : i32
  llvm.return %two : i32
}
llvm.func @local() -> i32 attributes {dso_local} {
  %one = llvm.mlir.constant(1 : i32) : i32
  llvm.return %one : i32
}
llvm.func @caller() -> i32 {
  %a = llvm.call @replaceable() : () -> i32
  %b = llvm.call @local() : () -> i32
  %sum = llvm.add %a, %b : i32
  llvm.return %sum : i32
}

// -----

// CHECK-LABEL: func @of_weak
// CHECK: %[[R:.*]] = call @weak
// CHECK: return %[[R]]
func.func @weak() -> i32 attributes {llvm.linkage = #llvm.linkage<weak>} {
  %two = arith.constant 2 : i32
  return %two : i32
}
func.func @of_weak() -> i32 {
  %r = call @weak() : () -> i32
  return %r : i32
}

// -----

// An operand that LLVM needs as an immediate does not become a block argument.

// CHECK-LABEL: func @immediate
// CHECK: llvm.inline_asm
// CHECK: llvm.inline_asm
llvm.func @immediate(%c: i1) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %two = llvm.mlir.constant(2 : i32) : i32
  llvm.cond_br %c, ^a, ^b
^a:
  llvm.inline_asm has_side_effects "int $0", "i" %one : (i32) -> ()
  llvm.return
^b:
  llvm.inline_asm has_side_effects "int $0", "i" %two : (i32) -> ()
  llvm.return
}

// -----

// Lanes that went different ways do not come to run a convergent op together.

// CHECK-LABEL: func @divergent
// CHECK-COUNT-2: gpu.barrier
// CHECK-COUNT-2: llvm.call @vote
llvm.func @vote()
llvm.func @divergent(%c: i1, %d: i1) {
  llvm.cond_br %c, ^a, ^b
^a:
  gpu.barrier
  llvm.br ^next
^b:
  gpu.barrier
  llvm.br ^next
^next:
  llvm.cond_br %d, ^c, ^d
^c:
  llvm.call @vote() {convergent} : () -> ()
  llvm.return
^d:
  llvm.call @vote() {convergent} : () -> ()
  llvm.return
}
