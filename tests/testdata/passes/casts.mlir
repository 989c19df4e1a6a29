// FLAGS: --reconcile-unrealized-casts
// FLAGS: --strip-debuginfo --mlir-print-debuginfo
func.func @chains(%a: i64, %b: i8) -> (i64, i32, i8) {
  %0 = builtin.unrealized_conversion_cast %a : i64 to i32
  %1 = builtin.unrealized_conversion_cast %0 : i32 to i16
  %2 = builtin.unrealized_conversion_cast %1 : i16 to i64
  %3 = builtin.unrealized_conversion_cast %a, %b : i64, i8 to tuple<i64, i8>
  %4:2 = builtin.unrealized_conversion_cast %3 : tuple<i64, i8> to i64, i8
  %unused = builtin.unrealized_conversion_cast %1 : i16 to f16
  return %2, %0, %4#1 : i64, i32, i8
}
