// FLAGS: --symbol-dce
// FLAGS: --pass-pipeline=builtin.module(builtin.module(symbol-dce))
func.func private @ring_a() { call @ring_b() : () -> () return }
func.func private @ring_b() { call @ring_a() : () -> () return }
func.func private @mentioned()
func.func nested @nested_at_the_top()
module @open {
  func.func nested @reached()
  func.func nested @unreached()
  func.func private @hidden()
}
module @closed attributes {sym_visibility = "private"} {
  func.func @inside() { return }
}
"d.user"() {refs = [{deep = @mentioned}, @open::@reached]} : () -> ()
