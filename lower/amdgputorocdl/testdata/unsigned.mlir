// RUN: --convert-amdgpu-to-rocdl=chipset=gfx1100

// CHECK: rocdl.wmma.i32.16x16x16.iu8 %{{[0-9]+}}, %{{[0-9]+}}, %arg1 :
func.func @unsigned(%a: vector<16xui8>, %c: vector<8xi32>) {
  %d = amdgpu.wmma 16x16x16 %a * %a + %c : vector<16xui8>, vector<16xui8>, vector<8xi32>
  return
}
