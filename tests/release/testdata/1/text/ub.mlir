module {
  %0 = ub.poison : i32
}
// -----
module {
  ub.unreachable
}
// -----
module attributes {sample.value = #ub.poison} {
}
