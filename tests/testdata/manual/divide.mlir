func.func @divide(%x: f32, %y: f32) -> f32 {
  %quotient = arith.divf %x, %y : f32
  return %quotient : f32
}
