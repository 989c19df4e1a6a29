// RUN: --lower-to-amdgpu=chipset=gfx1100

gpu.module @kernels {
  gpu.func @diverging(%x: f32) {
    // expected-error @below {{no lowering to the rocdl dialect unless it is uniform}}
    %sum = gpu.subgroup_reduce add %x : (f32) -> f32
    gpu.return
  }
}

// -----

// expected-error @below {{choose one with the option module=NAME}}
module {
  gpu.module @a {}
  gpu.module @b {}
}
