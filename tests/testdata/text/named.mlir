// Heading.

!vec = tensor<4xf32> // a row
#shift = affine_map<(i) -> (i + 1)>

// About dead.
func.func private @dead() {
  return
}

// About f.
func.func @f(%x: i32, %v: !vec, %n: index) -> (i32, !vec, f32) { // open
  // two and three
  %two = arith.constant 2 : i32
  %three = arith.constant 3 : i32
  %half = arith.constant 0.5 : f32

  // the sum
  %five = arith.addi %two, %three : i32 // folds
  %prod = arith.muli %x, %five : i32
  %sq = arith.mulf %v,
      %v : !vec
  %j = affine.apply #shift(%n)
  %acc = scf.for %i = %n to %j step %n iter_args(%a = %prod) -> (i32) {
    %next = arith.addi %a, %x : i32 // step
    scf.yield %next : i32
    // closing
  }
  %c = arith.cmpi slt, %acc, %x : i32
  cf.cond_br %c, ^done(%acc : i32), ^other
// before other
^other:  // mine
  "demo.use"() : () -> ()
  cf.br ^done(%x : i32)
^done(%r: i32):  // 2 preds: ^bb0, ^other
  func.return %r, %sq, %half : i32, !vec, f32
}
// The end.
