// a*b + a*c is a * (b + c), as mlir-pdll writes it.
pdl.pattern @factor : benefit(1) {
  %a = operand
  %b = operand
  %c = operand
  %t1 = types
  %t2 = types
  %t3 = types
  %ab = operation "arith.muli"(%a, %b : !pdl.value, !pdl.value) -> (%t1 : !pdl.range<type>)
  %ac = operation "arith.muli"(%a, %c : !pdl.value, !pdl.value) -> (%t2 : !pdl.range<type>)
  %left = result 0 of %ab
  %right = result 0 of %ac
  %sum = operation "arith.addi"(%left, %right : !pdl.value, !pdl.value) -> (%t3 : !pdl.range<type>)
  rewrite %sum {
    %bc = operation "arith.addi"(%b, %c : !pdl.value, !pdl.value)
    %inner = result 0 of %bc
    %product = operation "arith.muli"(%a, %inner : !pdl.value, !pdl.value)
    replace %sum with %product
  }
}
