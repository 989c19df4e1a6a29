module {
  gpu.binary @kernels  [#gpu.object<#rocdl.target, "code">]
}
// -----
module {
  gpu.barrier
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = gpu.all_reduce  add %arg0 uniform {
    } : (f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = gpu.subgroup_reduce  add %arg0 cluster(size = 4, stride = 2) : (f32) -> f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: index, %arg1: vector<1xf32>):
    %0 = gpu.warp_execute_on_lane_0(%arg0)[32] args(%arg1 : vector<1xf32>) -> (vector<1xf32>) {
    ^bb0(%arg2: vector<32xf32>):
      gpu.yield %arg2 : vector<32xf32>
    }
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: i32, %arg2: i32):
    %shuffleResult, %valid = gpu.shuffle  xor %arg0, %arg1, %arg2 : f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %rotateResult, %valid = gpu.rotate %arg0, 1, 16 : f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: i32):
    %0 = gpu.subgroup_broadcast %arg0,  specific_lane %arg1 : f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: index, %arg1: vector<1xf32>):
    %0 = gpu.warp_execute_on_lane_0(%arg0)[32] args(%arg1 : vector<1xf32>) -> (vector<1xf32>) {
    ^bb0(%arg2: vector<32xf32>):
      gpu.yield %arg2 : vector<32xf32>
    }
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !gpu.async.token, %arg1: !gpu.async.token):
    %0 = gpu.wait async [%arg0, %arg1]
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !gpu.async.token, %arg1: index):
    %memref, %asyncToken = gpu.alloc async [%arg0] (%arg1) : memref<?xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<?xf32>):
    gpu.dealloc  %arg0 : memref<?xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<?xf32, 1>, %arg1: memref<?xf32>):
    gpu.memcpy  %arg0, %arg1 : memref<?xf32, 1>, memref<?xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<?xf32>, %arg1: f32):
    gpu.memset  %arg0, %arg1 : memref<?xf32>, f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<*xf32>):
    gpu.host_register %arg0 : memref<*xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<*xf32>):
    gpu.host_unregister %arg0 : memref<*xf32>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32):
    gpu.set_default_device %arg0
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  %thread_id_x = gpu.thread_id  x
}
// -----
module {
  %block_id_x = gpu.block_id  x
}
// -----
module {
  %global_id_x = gpu.global_id  x
}
// -----
module {
  %cluster_id_x = gpu.cluster_id  x
}
// -----
module {
  %cluster_block_id_x = gpu.cluster_block_id  x
}
// -----
module {
  %block_dim_x = gpu.block_dim  x
}
// -----
module {
  %grid_dim_x = gpu.grid_dim  x
}
// -----
module {
  %cluster_dim_x = gpu.cluster_dim  x
}
// -----
module {
  %cluster_dim_blocks_x = gpu.cluster_dim_blocks  x
}
// -----
module {
  %0 = gpu.lane_id
}
// -----
module {
  %0 = gpu.subgroup_id : index
}
// -----
module {
  %0 = gpu.num_subgroups : index
}
// -----
module {
  %0 = gpu.subgroup_size : index
}
// -----
module {
  gpu.module @kernels {
  }
}
// -----
module {
  gpu.module @kernels {
    gpu.func @kernel(%arg0: f32) workgroup(%arg1 : memref<8xf32, #gpu.address_space<workgroup>>) kernel {
      gpu.return
    }
  }
}
// -----
module {
  gpu.module @kernels {
    gpu.func @kernel(%arg0: f32) workgroup(%arg1 : memref<8xf32, #gpu.address_space<workgroup>>) kernel {
      gpu.return
    }
  }
}
// -----
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @kernel(%arg0: index) kernel {
      gpu.return
    }
  }
  %c8 = arith.constant 8 : index
  gpu.launch_func  @kernels::@kernel blocks in (%c8, %c8, %c8) threads in (%c8, %c8, %c8)  args(%c8 : index)
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: index):
    gpu.launch blocks(%arg1, %arg2, %arg3) in (%arg7 = %arg0, %arg8 = %arg0, %arg9 = %arg0) threads(%arg4, %arg5, %arg6) in (%arg10 = %arg0, %arg11 = %arg0, %arg12 = %arg0) {
      gpu.terminator
    }
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: index):
    gpu.launch blocks(%arg1, %arg2, %arg3) in (%arg7 = %arg0, %arg8 = %arg0, %arg9 = %arg0) threads(%arg4, %arg5, %arg6) in (%arg10 = %arg0, %arg11 = %arg0, %arg12 = %arg0) {
      gpu.terminator
    }
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  %0 = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32):
    gpu.printf "%d", %arg0 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<32x32xf16>, %arg1: index, %arg2: index):
    %0 = gpu.subgroup_mma_load_matrix %arg0[%arg1, %arg2] {leadDimension = 32 : index} : memref<32x32xf16> -> !gpu.mma_matrix<16x16xf16, "AOp">
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !gpu.mma_matrix<16x16xf16, "COp">, %arg1: memref<32x32xf16>, %arg2: index, %arg3: index):
    gpu.subgroup_mma_store_matrix %arg0, %arg1[%arg2, %arg3] {leadDimension = 32 : index} : !gpu.mma_matrix<16x16xf16, "COp">, memref<32x32xf16>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !gpu.mma_matrix<16x8xf16, "AOp">, %arg1: !gpu.mma_matrix<8x16xf16, "BOp">, %arg2: !gpu.mma_matrix<16x16xf16, "COp">):
    %0 = gpu.subgroup_mma_compute %arg0, %arg1, %arg2 : !gpu.mma_matrix<16x8xf16, "AOp">, !gpu.mma_matrix<8x16xf16, "BOp"> -> !gpu.mma_matrix<16x16xf16, "COp">
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f16):
    %0 = gpu.subgroup_mma_constant_matrix %arg0 : !gpu.mma_matrix<16x16xf16, "COp">
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !gpu.mma_matrix<16x16xf16, "COp">, %arg1: index):
    %0 = gpu.subgroup_mma_extract_thread_local %arg0[%arg1] : !gpu.mma_matrix<16x16xf16, "COp"> -> f16
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f16, %arg1: !gpu.mma_matrix<16x16xf16, "COp">, %arg2: index):
    %0 = gpu.subgroup_mma_insert_thread_local %arg0, %arg1[%arg2] : f16, !gpu.mma_matrix<16x16xf16, "COp"> -> !gpu.mma_matrix<16x16xf16, "COp">
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !gpu.mma_matrix<16x16xf16, "COp">):
    %0 = gpu.subgroup_mma_elementwise  negatef %arg0 : (!gpu.mma_matrix<16x16xf16, "COp">) -> !gpu.mma_matrix<16x16xf16, "COp">
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: index, %arg1: index, %arg2: index, %arg3: memref<?xindex>, %arg4: memref<?xindex>, %arg5: memref<?xf64>):
    %spmat = gpu.create_coo  %arg0, %arg1, %arg2, %arg3, %arg4, %arg5 : memref<?xindex>, memref<?xindex>, memref<?xf64>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: index, %arg1: index, %arg2: index, %arg3: memref<?xindex>, %arg4: memref<?xf64>):
    %spmat = gpu.create_coo_aos  %arg0, %arg1, %arg2, %arg3, %arg4 : memref<?xindex>, memref<?xf64>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: index, %arg1: index, %arg2: index, %arg3: memref<?xindex>, %arg4: memref<?xindex>, %arg5: memref<?xf64>):
    %spmat = gpu.create_csr  %arg0, %arg1, %arg2, %arg3, %arg4, %arg5 : memref<?xindex>, memref<?xindex>, memref<?xf64>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: index, %arg1: index, %arg2: index, %arg3: memref<?xindex>, %arg4: memref<?xindex>, %arg5: memref<?xf64>):
    %spmat = gpu.create_csc  %arg0, %arg1, %arg2, %arg3, %arg4, %arg5 : memref<?xindex>, memref<?xindex>, memref<?xf64>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: index, %arg1: index, %arg2: index, %arg3: index, %arg4: index, %arg5: memref<?xindex>, %arg6: memref<?xindex>, %arg7: memref<?xf64>):
    %spmat = gpu.create_bsr  %arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6, %arg7 : memref<?xindex>, memref<?xindex>, memref<?xf64>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !gpu.sparse.dntensor_handle):
    gpu.destroy_dn_tensor  %arg0
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !gpu.sparse.spmat_handle):
    gpu.destroy_sp_mat  %arg0
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !gpu.sparse.spgemmop_handle):
    gpu.spgemm_destroy_descr  %arg0
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !gpu.sparse.spmat_handle, %arg1: !gpu.sparse.dntensor_handle, %arg2: !gpu.sparse.dntensor_handle, %arg3: memref<?xi8>):
    gpu.spmv  %arg0{ TRANSPOSE}, %arg1, %arg2, %arg3 : memref<?xi8> into f64
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !gpu.sparse.spmat_handle, %arg1: !gpu.sparse.dntensor_handle, %arg2: !gpu.sparse.dntensor_handle, %arg3: memref<?xi8>):
    gpu.spmm  %arg0{ TRANSPOSE}, %arg1, %arg2, %arg3 : memref<?xi8> into f64
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !gpu.sparse.dntensor_handle, %arg1: !gpu.sparse.dntensor_handle, %arg2: !gpu.sparse.spmat_handle, %arg3: memref<?xi8>):
    gpu.sddmm  %arg0{ TRANSPOSE}, %arg1, %arg2, %arg3 : memref<?xi8> into f64
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !gpu.sparse.spmat_handle, %arg1: !gpu.sparse.dntensor_handle, %arg2: !gpu.sparse.dntensor_handle):
    %bufferSz = gpu.spmv_buffer_size  %arg0, %arg1, %arg2 into f64
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !gpu.sparse.spmat_handle, %arg1: !gpu.sparse.dntensor_handle, %arg2: !gpu.sparse.dntensor_handle):
    %bufferSzs = gpu.spmm_buffer_size  %arg0, %arg1, %arg2 : index into f64
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !gpu.sparse.dntensor_handle, %arg1: !gpu.sparse.dntensor_handle, %arg2: !gpu.sparse.spmat_handle):
    %bufferSz = gpu.sddmm_buffer_size  %arg0, %arg1, %arg2 into f64
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: memref<?xf64>, %arg1: index):
    %dnTensor = gpu.create_dn_tensor  %arg0, %arg1 : index into memref<?xf64>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: index, %arg1: index, %arg2: memref<?xf16>):
    %spMat = gpu.create_2to4_spmat { PRUNE_ONLY} %arg0, %arg1, %arg2 : memref<?xf16>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !gpu.sparse.spmat_handle):
    %rows, %cols, %nnz = gpu.spmat_get_size  %arg0
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !gpu.sparse.spmat_handle, %arg1: memref<?xindex>, %arg2: memref<?xindex>, %arg3: memref<?xf64>):
    gpu.set_csr_pointers  %arg0, %arg1, %arg2, %arg3 : memref<?xindex>, memref<?xindex>, memref<?xf64>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  %desc = gpu.spgemm_create_descr 
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !gpu.sparse.spmat_handle, %arg1: !gpu.sparse.spmat_handle, %arg2: !gpu.sparse.spmat_handle, %arg3: !gpu.sparse.spgemmop_handle, %arg4: index, %arg5: memref<?xi8>):
    %bufferSzNew = gpu.spgemm_work_estimation_or_compute { COMPUTE} %arg0, %arg1{ TRANSPOSE}, %arg2, %arg3, %arg4, %arg5 : f32 into memref<?xi8>
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: !gpu.sparse.spmat_handle, %arg1: !gpu.sparse.spmat_handle, %arg2: !gpu.sparse.spmat_handle, %arg3: !gpu.sparse.spgemmop_handle):
    gpu.spgemm_copy  %arg0, %arg1, %arg2, %arg3 : f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module attributes {sample.value = !gpu.async.token} {
}
// -----
module attributes {sample.value = !gpu.mma_matrix<16x16xf16, "AOp">} {
}
// -----
module attributes {sample.value = !gpu.sparse.dntensor_handle} {
}
// -----
module attributes {sample.value = !gpu.sparse.spmat_handle} {
}
// -----
module attributes {sample.value = !gpu.sparse.spgemmop_handle} {
}
// -----
module attributes {sample.value = #gpu.object<#rocdl.target, assembly = "code">} {
}
// -----
module attributes {sample.value = #gpu.select_object<1 : i64>} {
}
// -----
module attributes {sample.value = #gpu.kernel_metadata<"kernel", (i32) -> (), metadata = {sgpr_count = 8 : i64}>} {
}
// -----
module attributes {sample.value = #gpu.kernel_table<[#gpu.kernel_metadata<"kernel", () -> ()>]>} {
}
// -----
module attributes {sample.value = #gpu.block<x>} {
}
// -----
module attributes {sample.value = #gpu.warpgroup<x>} {
}
// -----
module attributes {sample.value = #gpu.warp<x>} {
}
// -----
module attributes {sample.value = #gpu.thread<x>} {
}
// -----
module attributes {sample.value = #gpu.lane<x>} {
}
// -----
module attributes {sample.value = #gpu.mask<5>} {
}
// -----
module attributes {sample.value = #gpu.memory_space<workgroup>} {
}
// -----
module attributes {sample.value = #gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0) -> (d0)>} {
}
