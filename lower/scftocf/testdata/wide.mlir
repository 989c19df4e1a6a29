// RUN: --convert-scf-to-cf

// CHECK: cf.switch %0 : i64
// CHECK: 5000000000: ^bb1
func.func @wide(%n: index) {
  scf.index_switch %n
  case 5000000000 { scf.yield }
  default {}
  return
}
