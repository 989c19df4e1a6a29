// RUN: --convert-to-llvm
// CHECK-LABEL: llvm.func @main
// CHECK-NOT: toy.

// A die that starts at 1 shows 3 after 8 rolls, and a gauge stops at 4. Then 3 * 10 + 4 is doubled twice, less 36: 100.
func.func @main() -> i32 {
  %die = toy.start : !toy.counter<1 to 6>
  %rolled = toy.repeat 8 times from %die : !toy.counter<1 to 6> {
  ^bb0(%d: !toy.counter<1 to 6>):
    %next = toy.next %d : !toy.counter<1 to 6>
    toy.yield %next : !toy.counter<1 to 6>
  }
  %gauge = toy.start : !toy.counter<0 to 4>
  %full = toy.repeat 9 times from %gauge : !toy.counter<0 to 4> {
  ^bb0(%g: !toy.counter<0 to 4>):
    %next = toy.next %g saturate : !toy.counter<0 to 4>
    toy.yield %next : !toy.counter<0 to 4>
  }
  %tens = toy.read %rolled : !toy.counter<1 to 6>
  %ones = toy.read %full : !toy.counter<0 to 4>
  %scaled = toy.scale %tens by 10 : i32
  %sum = toy.add %scaled, %ones : i32
  %result = toy.repeat 2 times from %sum : i32 {
  ^bb0(%x: i32):
    %twice = toy.add %x, %x : i32
    toy.yield %twice : i32
  }
  %offset = toy.constant -36 : i32
  %code = toy.add %result, %offset : i32
  return %code : i32
}
