func.func @f() {
  // expected-error @below {{a poison attribute}}
  %r = ub.poison <1 : i32> : i32
  return
}
