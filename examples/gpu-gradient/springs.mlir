!positions = memref<128xf32>
!tile = memref<64xf32, #gpu.address_space<workgroup>>

module attributes {gpu.container_module} {
  gpu.module @kernels {
    // Each block is a ring of 64 beads. A bead's energy is that of the spring to the next: stiffness * stretch^2.
    gpu.func @springs(%stiffness: f32, %x: !positions, %energy: !positions) workgroup(%ring: !tile) kernel
        attributes {known_block_size = array<i32: 64, 1, 1>} {
      %one = arith.constant 1 : index
      %size = gpu.block_dim x
      %local = gpu.thread_id x
      %global = gpu.global_id x
      %own = memref.load %x[%global] : !positions
      memref.store %own, %ring[%local] : !tile
      gpu.barrier
      %after = arith.addi %local, %one : index
      %neighbour = arith.remui %after, %size : index
      %next = memref.load %ring[%neighbour] : !tile
      %stretch = arith.subf %next, %own : f32
      %square = arith.mulf %stretch, %stretch : f32
      %e = arith.mulf %stiffness, %square : f32
      memref.store %e, %energy[%global] : !positions
      gpu.return
    }
  }

  func.func @energies(%stiffness: f32, %x: !positions, %energy: !positions) {
    %one = arith.constant 1 : index
    %rings = arith.constant 2 : index
    %beads = arith.constant 64 : index
    gpu.launch_func @kernels::@springs blocks in (%rings, %one, %one) threads in (%beads, %one, %one)
      args(%stiffness : f32, %x : !positions, %energy : !positions)
    return
  }
}
