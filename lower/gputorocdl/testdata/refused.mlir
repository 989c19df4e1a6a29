// RUN: --lower-to-amdgpu=chipset=gfx1100

gpu.module @kernels {
  gpu.func @diverging(%x: f32) {
    // expected-error @below {{no lowering to the rocdl dialect unless it is uniform}}
    %sum = gpu.subgroup_reduce add %x : (f32) -> f32
    gpu.return
  }
}

// -----

func.func @scan(%v: vector<4xf32>, %start: vector<f32>) {
  // expected-error @below {{'vector.scan' op has no lowering}}
  %r:2 = vector.scan <add>, %v, %start {inclusive = true, reduction_dim = 0} : vector<4xf32>, vector<f32>
  return
}

// -----

// expected-error @below {{choose one with the option module=NAME}}
module {
  gpu.module @a {}
  gpu.module @b {}
}
