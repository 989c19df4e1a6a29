// RUN: --canonicalize

// CHECK-LABEL: @wide
// CHECK: 18446744073709551616: ^bb2
func.func @wide(%x: i128) -> i128 {
  cf.switch %x : i128, [default: ^a, 18446744073709551616: ^b]
^a:
  return %x : i128
^b:
  ub.unreachable
}

// The second case is never taken, with the first or without it.
// CHECK-LABEL: @repeated
// CHECK-NEXT: return
func.func @repeated(%x: i8) {
  cf.switch %x : i8, [default: ^a, 1: ^a, 1: ^b]
^a:
  return
^b:
  ub.unreachable
}
