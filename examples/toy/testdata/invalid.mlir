// RUN: toy-opt --split-input-file --verify-diagnostics %s

// expected-error @below {{a range cannot go down from 6 to 1}}
%die = toy.start : !toy.counter<6 to 1>

// -----

func.func @floats(%x: f32) {
  // expected-error @below {{must be a signless integer}}
  %r = toy.add %x, %x : f32
  return
}

// -----

func.func @wrong_argument(%x: i32) {
  // expected-error @below {{needs a body with one argument, of type i32}}
  %r = toy.repeat 2 times from %x : i32 {
  ^bb0(%y: i64):
    toy.yield %x : i32
  }
  return
}

// -----

func.func @backwards(%x: i32) {
  // expected-error @below {{not negative}}
  %r = toy.repeat -1 times from %x : i32 {
  ^bb0(%y: i32):
    toy.yield %y : i32
  }
  return
}
