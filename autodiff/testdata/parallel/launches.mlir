// Each public function takes a scale and two buffers, and launches two blocks of four work-items. It returns the scale.
!buffer = memref<8xf64>
!tile = memref<4xf64, #gpu.address_space<workgroup>>
!bytes = memref<?xi8, #gpu.address_space<workgroup>>

module attributes {gpu.container_module} {
gpu.module @kernels {
  func.func @polynomial(%x: f64, %n: index) -> f64 {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %x) -> f64 {
      %scratch = memref.alloca() : memref<1xf64>
      memref.store %s, %scratch[%c0] : memref<1xf64>
      %v = memref.load %scratch[%c0] : memref<1xf64>
      %p = math.fma %v, %s, %x : f64
      %t = math.sin %p : f64
      scf.yield %t : f64
    }
    return %r : f64
  }

  gpu.func @mix(%a: f64, %x: !buffer, %y: !buffer)
      workgroup(%tile: !tile) private(%own: memref<1xf64, #gpu.address_space<private>>) kernel {
    %c0 = arith.constant 0 : index
    %c3 = arith.constant 3 : index
    %i = gpu.thread_id x
    %g = gpu.global_id x
    %v = memref.load %x[%g] : !buffer
    %p = func.call @polynomial(%v, %i) : (f64, index) -> f64
    memref.store %p, %tile[%i] : !tile
    memref.store %a, %own[%c0] : memref<1xf64, #gpu.address_space<private>>
    gpu.barrier
    %j = arith.subi %c3, %i : index
    %other = memref.load %tile[%j] : !tile
    %old = memref.load %y[%g] : !buffer
    %scale = memref.load %own[%c0] : memref<1xf64, #gpu.address_space<private>>
    %product = arith.mulf %other, %old : f64
    %new = math.fma %product, %scale, %v : f64
    memref.store %new, %y[%g] : !buffer
    gpu.return
  }

  gpu.func @across_lanes(%a: f64, %x: !buffer, %y: !buffer) kernel {
    %one = arith.constant 1 : i32
    %width = arith.constant 4 : i32
    %g = gpu.global_id x
    %i = gpu.thread_id x
    %lane = arith.index_cast %i : index to i32
    %half = arith.shrui %lane, %one : i32
    %v = memref.load %x[%g] : !buffer
    %swapped, %ok0 = gpu.shuffle xor %v, %one, %width : f64
    %p0 = arith.mulf %swapped, %a : f64
    %next, %ok1 = gpu.shuffle down %p0, %one, %width : f64
    %p1 = arith.mulf %next, %v : f64
    %last, %ok2 = gpu.shuffle up %p1, %one, %width : f64
    %picked, %ok3 = gpu.shuffle idx %last, %half, %width : f64
    %turned, %ok4 = gpu.rotate %v, 1, 4 : f64
    %p2 = arith.mulf %picked, %turned : f64
    %sum = gpu.all_reduce add %p2 {} : (f64) -> f64
    %largest = gpu.all_reduce maximumf %v {} : (f64) -> f64
    %pair = gpu.subgroup_reduce add %p1 cluster(size = 2) : (f64) -> f64
    %p3 = arith.mulf %sum, %v : f64
    %r = math.fma %p3, %largest, %pair : f64
    memref.store %r, %y[%g] : !buffer
    gpu.return
  }

  gpu.func @dynamic_memory(%a: f64, %x: !buffer, %y: !buffer) kernel {
    %c0 = arith.constant 0 : index
    %i = gpu.thread_id x
    %g = gpu.global_id x
    %bytes = gpu.dynamic_shared_memory : !bytes
    %tile = memref.view %bytes[%c0][] : !bytes to !tile
    %v = memref.load %x[%g] : !buffer
    memref.store %v, %tile[%i] : !tile
    gpu.barrier
    %first = memref.load %tile[%c0] : !tile
    %r = math.fma %first, %v, %a : f64
    %before = memref.atomic_rmw addf %r, %y[%i] : (f64, !buffer) -> f64
    gpu.return
  }

  memref.global "private" @exchange : !tile = uninitialized

  gpu.func @named_memory(%a: f64, %x: !buffer, %y: !buffer) kernel {
    %c0 = arith.constant 0 : index
    %i = gpu.thread_id x
    %g = gpu.global_id x
    %tile = memref.get_global @exchange : !tile
    %v = memref.load %x[%g] : !buffer
    memref.store %v, %tile[%i] : !tile
    gpu.barrier
    %first = memref.load %tile[%c0] : !tile
    %r = math.fma %first, %v, %a : f64
    memref.store %r, %y[%g] : !buffer
    gpu.return
  }
}

func.func @steps(%a: f64, %x: !buffer, %y: !buffer) -> f64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  scf.for %step = %c0 to %c2 step %c1 {
    gpu.launch_func @kernels::@mix blocks in (%c2, %c1, %c1) threads in (%c4, %c1, %c1) args(%a : f64, %x : !buffer, %y : !buffer)
    gpu.launch_func @kernels::@mix blocks in (%c2, %c1, %c1) threads in (%c4, %c1, %c1) args(%a : f64, %y : !buffer, %x : !buffer)
  }
  return %a : f64
}

func.func @in_place(%a: f64, %x: !buffer, %y: !buffer) -> f64 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  gpu.launch_func @kernels::@mix blocks in (%c2, %c1, %c1) threads in (%c4, %c1, %c1) args(%a : f64, %x : !buffer, %x : !buffer)
  return %a : f64
}

func.func @lanes(%a: f64, %x: !buffer, %y: !buffer) -> f64 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  gpu.launch_func @kernels::@across_lanes blocks in (%c2, %c1, %c1) threads in (%c4, %c1, %c1) args(%a : f64, %x : !buffer, %y : !buffer)
  return %a : f64
}

func.func @shared_memory(%a: f64, %x: !buffer, %y: !buffer) -> f64 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %bytes = arith.constant 36 : i32
  gpu.launch_func @kernels::@named_memory blocks in (%c2, %c1, %c1) threads in (%c4, %c1, %c1) args(%a : f64, %y : !buffer, %x : !buffer)
  gpu.launch_func @kernels::@dynamic_memory blocks in (%c2, %c1, %c1) threads in (%c4, %c1, %c1)
    dynamic_shared_memory_size %bytes args(%a : f64, %x : !buffer, %y : !buffer)
  return %a : f64
}

func.func @device_memory(%a: f64, %x: !buffer, %y: !buffer) -> f64 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %start = gpu.wait async
  %in, %t0 = gpu.alloc async [%start] () : !buffer
  %out, %t1 = gpu.alloc async [%t0] () : !buffer
  %t2 = gpu.memcpy async [%t1] %in, %x : !buffer, !buffer
  %t3 = gpu.memset async [%t2] %out, %a : !buffer, f64
  %t4 = gpu.launch_func async [%t3] @kernels::@mix blocks in (%c2, %c1, %c1) threads in (%c4, %c1, %c1)
    args(%a : f64, %in : !buffer, %out : !buffer)
  %t5 = gpu.memcpy async [%t4] %y, %out : !buffer, !buffer
  %t6 = gpu.dealloc async [%t5] %in : !buffer
  %t7 = gpu.dealloc async [%t6] %out : !buffer
  gpu.wait [%t7]
  return %a : f64
}

memref.global "private" @offsets : memref<4xindex> = dense<[2, 0, 3, 1]>

func.func @region(%a: f64, %x: !buffer, %y: !buffer) -> f64 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %square = arith.mulf %a, %a : f64
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1) threads(%i, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1)
      workgroup(%tile: !tile) {
    %first = arith.muli %bx, %sx : index
    %g = arith.addi %first, %i : index
    %v = memref.load %x[%g] : !buffer
    %scaled = arith.mulf %v, %square : f64
    memref.store %scaled, %tile[%i] : !tile
    gpu.barrier
    %offsets = memref.get_global @offsets : memref<4xindex>
    %j = memref.load %offsets[%i] : memref<4xindex>
    %skip = arith.cmpi eq, %j, %c1 : index
    cf.cond_br %skip, ^done, ^write
  ^write:
    %other = memref.load %tile[%j] : !tile
    %r = arith.mulf %other, %v : f64
    memref.store %r, %x[%g] : !buffer
    gpu.terminator
  ^done:
    gpu.terminator
  }
  return %a : f64
}
}
