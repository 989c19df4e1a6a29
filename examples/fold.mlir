// Canonicalization takes the branch that is sure to run and drops the addition of zero. Then the two products are one.
func.func @twice_the_square(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %true = arith.constant true
  %same = scf.if %true -> i32 {
    %sum = arith.addi %x, %zero : i32
    scf.yield %sum : i32
  } else {
    scf.yield %zero : i32
  }
  %a = arith.muli %x, %x : i32
  %b = arith.muli %same, %x : i32
  %result = arith.addi %a, %b : i32
  return %result : i32
}
