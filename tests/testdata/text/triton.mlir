#blocked = #ttg.blocked<{sizePerThread = [1], threadsPerWarp = [32], warpsPerCTA = [4], order = [0]}>
#loc = loc("add.py":10:0)
module attributes {"ttg.num-warps" = 4 : i32} {
  tt.func public @add_kernel(%x: !tt.ptr<f32> {tt.divisibility = 16 : i32} loc("add.py":10:0)) attributes {noinline = false} {
    %range = tt.make_range {end = 128 : i32, start = 0 : i32} : tensor<128xi32, #blocked> loc(#loc1)
    %sum = "tt.reduce"(%range) <{axis = 0 : i32}> ({
    ^bb0(%a: i32, %b: i32):
      %s = arith.addi %a,%b : i32
      tt.reduce.return %s : i32
    }) : (tensor<128xi32, #blocked>) -> i32 loc(#loc1)
    tt.return loc(#loc)
  } loc(#loc)
  func.func private @helper() -> index {
    %two = arith.constant 2 : index
    %four = arith.addi %two, %two : index
    return %four : index
  }
} loc(#loc)
#loc1 = loc("add.py":12:4)
