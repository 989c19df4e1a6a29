// RUN: NAME-opt --split-input-file --verify-diagnostics %s

func.func @too_far(%x: i8) {
  // expected-error @below {{must shift by 0 to 8 bits, not 9}}
  %r = NAME.shift %x by 9 : i8
  return
}

// -----

func.func @floats(%x: f32) {
  // expected-error @below {{must be an integer}}
  %r = NAME.add %x, %x : f32
  return
}
