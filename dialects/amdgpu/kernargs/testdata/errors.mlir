// RUN: --amdgpu-lower-kernel-arguments

// expected-error @below {{argument 1, of type vector<[4]xf32>, needs a fixed size}}
llvm.func amdgpu_kernelcc @scalable(%n: i32, %v: vector<[4]xf32>) {
  llvm.return
}

// -----

// expected-error @below {{under 2 GiB}}
llvm.func amdgpu_kernelcc @huge(%a: !llvm.array<4000000000 x array<4000000000 x i64>>) {
  llvm.return
}

// -----

// expected-error @below {{must be a number of bytes, not "many"}}
llvm.func amdgpu_kernelcc @implicit(%n: i32) attributes {passthrough = [["amdgpu-implicitarg-num-bytes", "many"]]} {
  llvm.return
}
