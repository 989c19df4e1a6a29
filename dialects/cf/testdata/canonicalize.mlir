// RUN: --canonicalize

func.func private @use(i1)

// CHECK-LABEL: @constants
// CHECK-NEXT: return %arg1
func.func @constants(%x: i32, %y: i32) -> i32 {
  %true = arith.constant true
  %two = arith.constant 2 : i32
  cf.assert %true, "holds"
  cf.cond_br %true, ^a, ^end(%x : i32)
^a:
  cf.switch %two : i32, [default: ^end(%x : i32), 2: ^end(%y : i32)]
^end(%r: i32):
  return %r : i32
}

// CHECK-LABEL: @same_destination
// CHECK-NEXT: %0 = arith.select %arg0, %arg1, %arg2
// CHECK-NEXT: return %0
func.func @same_destination(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^a(%x : i32), ^end(%y : i32)
^a(%z: i32):
  cf.br ^end(%z : i32)
^end(%r: i32):
  return %r : i32
}

// CHECK-LABEL: @known_condition
// CHECK: cf.cond_br %arg0 weights([1, 9])
// CHECK: call @use(%true)
// CHECK-NEXT: return
// CHECK: call @use(%false)
func.func @known_condition(%c: i1) {
  cf.cond_br %c weights([1, 9]), ^forward, ^no
^forward:
  cf.br ^yes
^yes:
  call @use(%c) : (i1) -> ()
  cf.cond_br %c, ^end, ^no
^no:
  call @use(%c) : (i1) -> ()
  return
^end:
  return
}

// CHECK-LABEL: @unreachable
// CHECK-NEXT: return
func.func @unreachable(%c: i1) {
  cf.cond_br %c, ^never, ^end
^never:
  ub.unreachable
^end:
  return
}

// CHECK-LABEL: @cycle
// CHECK: cf.cond_br
// CHECK: cf.br
func.func @cycle(%c: i1) {
  cf.cond_br %c, ^a, ^b
^a:
  cf.br ^b
^b:
  cf.br ^a
}

// CHECK-LABEL: @switches
// CHECK-NEXT: cf.switch
// CHECK-NEXT: default: ^bb1,
// CHECK-NEXT: 1: ^bb2(%arg1 : i8)
// CHECK-NEXT: ]
// CHECK: cf.switch
// CHECK-NEXT: default: ^bb2(%arg0 : i8),
// CHECK-NEXT: 3: ^bb2(%arg2 : i8)
// CHECK-NEXT: ]
func.func @switches(%x: i8, %y: i8, %z: i8) -> i8 {
  cf.switch %x : i8, [default: ^other, 1: ^one]
^one:
  cf.switch %x : i8, [default: ^end(%x : i8), 1: ^end(%y : i8)]
^other:
  cf.switch %x : i8, [default: ^end(%x : i8), 1: ^end(%z : i8), 2: ^end(%x : i8), 3: ^end(%z : i8)]
^end(%r: i8):
  return %r : i8
}
