// Each work-item computes pow(x, 2) * scale + sin(x) * cos(x) + bias. A workgroup reverses these in shared memory.
module attributes {llvm.target_triple = "amdgcn-amd-amdhsa"} {
  llvm.mlir.global internal @tile() {addr_space = 3 : i32} : !llvm.array<4 x f32>
  llvm.func @_Z13get_global_idj(i32) -> i64
  llvm.func @_Z7barrierj(i32)
  llvm.func @_Z3powff(f32, f32) -> f32
  llvm.func @_Z3sinf(f32) -> f32
  llvm.func @_Z3cosf(f32) -> f32

  llvm.func amdgpu_kernelcc @kernel(%bias: i8, %data: !llvm.ptr<1> {llvm.noalias}, %scale: f32) {
    %zero = llvm.mlir.constant(0 : i32) : i32
    %last = llvm.mlir.constant(3 : i32) : i32
    %two = llvm.mlir.constant(2.0 : f32) : f32
    %id = llvm.call @_Z13get_global_idj(%zero) : (i32) -> i64
    %mine = llvm.getelementptr %data[%id] : (!llvm.ptr<1>, i64) -> !llvm.ptr<1>, f32
    %x = llvm.load %mine : !llvm.ptr<1> -> f32
    %square = llvm.call @_Z3powff(%x, %two) {fastmathFlags = #llvm.fastmath<fast>} : (f32, f32) -> f32
    %sin = llvm.call @_Z3sinf(%x) : (f32) -> f32
    %cos = llvm.call @_Z3cosf(%x) : (f32) -> f32
    %wide = llvm.sitofp %bias : i8 to f32
    %wave = llvm.intr.fma(%sin, %cos, %wide) : (f32, f32, f32) -> f32
    %y = llvm.intr.fma(%square, %scale, %wave) : (f32, f32, f32) -> f32

    %tile = llvm.mlir.addressof @tile : !llvm.ptr<3>
    %local = rocdl.workitem.id.x : i32
    %mirror = llvm.sub %last, %local : i32
    %to = llvm.getelementptr %tile[%local] : (!llvm.ptr<3>, i32) -> !llvm.ptr<3>, f32
    %from = llvm.getelementptr %tile[%mirror] : (!llvm.ptr<3>, i32) -> !llvm.ptr<3>, f32
    llvm.store %y, %to : f32, !llvm.ptr<3>
    llvm.call @_Z7barrierj(%zero) : (i32) -> ()
    %theirs = llvm.load %from : !llvm.ptr<3> -> f32
    llvm.store %theirs, %mine : f32, !llvm.ptr<1>
    llvm.return
  }
}
