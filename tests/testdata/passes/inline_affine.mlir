// FLAGS: --inline
func.func @read(%m: memref<8xi8>, %i: index) -> i8 {
  %v = affine.load %m[symbol(%i)] : memref<8xi8>
  return %v : i8
}
func.func @loop(%m: memref<8xi8>, %n: index) {
  affine.for %i = 0 to 8 {
    %by_counter = func.call @read(%m, %i) : (memref<8xi8>, index) -> i8
    %by_symbol = func.call @read(%m, %n) : (memref<8xi8>, index) -> i8
    "d.use"(%by_counter, %by_symbol) : (i8, i8) -> ()
  }
  return
}
