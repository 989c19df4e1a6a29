func.func @f(%a: f32, %c: vector<4xf32>) -> vector<4xf32> {
  %d = amdgpu.mfma 16x16x4 %a * %a + %c blgp = none : f32, f32, vector<4xf32>
  return %d : vector<4xf32>
}
