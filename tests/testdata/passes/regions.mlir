// FLAGS: --canonicalize
// FLAGS: --canonicalize=region-simplify=aggressive
// FLAGS: --canonicalize=region-simplify=disabled
// FLAGS: --canonicalize=top-down=false
// FLAGS: --canonicalize=max-num-rewrites=1
func.func @twins(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^a, ^b
^a:
  %s = arith.muli %x, %x : i32
  "d.use"(%s, %y) : (i32, i32) -> ()
  return %s : i32
^b:
  %t = arith.muli %y, %y : i32
  "d.use"(%t, %y) : (i32, i32) -> ()
  return %t : i32
}
func.func @dead_cycle(%x: i32) {
  cf.br ^loop(%x, %x : i32, i32)
^loop(%dead: i32, %same: i32):
  %next = arith.addi %dead, %same : i32
  %c = "d.test"(%same) : (i32) -> i1
  cf.cond_br %c, ^loop(%next, %x : i32, i32), ^exit
^exit:
  return
}
func.func @hoisting(%n: index) {
  scf.for %i = %n to %n step %n {
    "d.never"() : () -> ()
  }
  "d.region"() ({
    %kept = arith.constant 3 : i8
    "d.use"(%kept) : (i8) -> ()
  }) : () -> ()
  %two = arith.constant 2 : i8
  %one = arith.constant 1 : i8
  %three = arith.addi %one, %two : i8
  "d.use"(%three, %one, %two) : (i8, i8, i8) -> ()
  return
}
