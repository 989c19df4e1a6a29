module {
  func.func @draw(%arg0: !pen.canvas<i8>, %arg1: tensor<2xf32>, %arg2: !pen.path<3 x cubic, [1.5, "a  b"]>) -> i8 {
    pen.line %arg0(%arg1) width 2 : <i8>, tensor<2xf32>
    pen.line %arg0(%arg1) clip %arg2 : !pen.path<3 x cubic, [1.5, "a  b"]> width 1 cap <round> {color = #pen.color<hue = 7>} : <i8>, tensor<2xf32>
    "pen.fill"(%arg2) : (!pen.path<3 x cubic, [1.5, "a  b"]>) -> ()
    %0 = pen.pick %arg0 : !pen.canvas<i8>
    return %0 : i8
  }
}
