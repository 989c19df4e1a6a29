// RUN: --canonicalize

// CHECK-LABEL: @numbers
// CHECK-NEXT: llvm.mlir.constant(1023 : i32)
llvm.func @numbers() -> i32 {
  %byte = llvm.mlir.constant(-1 : i8) : i8
  %two = llvm.mlir.constant(2 : i32) : i32
  %wide = llvm.zext %byte : i8 to i32
  %shifted = llvm.shl %wide, %two : i32
  %r = llvm.or %shifted, %wide : i32
  llvm.return %r : i32
}

// CHECK-LABEL: @overlong_shift
// CHECK: llvm.shl
llvm.func @overlong_shift() -> i8 {
  %n = llvm.mlir.constant(8 : i8) : i8
  %r = llvm.shl %n, %n : i8
  llvm.return %r : i8
}

// CHECK-LABEL: @stack_is_not_null
// CHECK-NEXT: llvm.mlir.constant(false)
llvm.func @stack_is_not_null(%n: i32) -> i1 {
  %null = llvm.mlir.zero : !llvm.ptr
  %p = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
  %r = llvm.icmp "eq" %null, %p : !llvm.ptr
  llvm.return %r : i1
}

// CHECK-LABEL: @same_lanes
// CHECK-NEXT: llvm.mlir.constant(dense<true> : vector<3xi1>)
llvm.func @same_lanes(%v: vector<3xi8>) -> vector<3xi1> {
  %r = llvm.icmp "eq" %v, %v : vector<3xi8>
  llvm.return %r : vector<3xi1>
}

// CHECK-LABEL: @cast_chain
// CHECK-NEXT: llvm.bitcast %arg0 : i64 to vector<2xf32>
// CHECK-NEXT: llvm.return
llvm.func @cast_chain(%x: i64) -> vector<2xf32> {
  %a = llvm.bitcast %x : i64 to f64
  %b = llvm.bitcast %a : f64 to i64
  %c = llvm.bitcast %b : i64 to vector<8xi8>
  %d = llvm.bitcast %c : vector<8xi8> to vector<2xf32>
  llvm.return %d : vector<2xf32>
}

// CHECK-LABEL: @indices
// CHECK-NEXT: %[[FAR:.*]] = llvm.mlir.constant(268435456 : i64)
// CHECK-NEXT: llvm.getelementptr %arg0[-3, %[[FAR]]]
llvm.func @indices(%p: !llvm.ptr) -> !llvm.ptr {
  %zero = llvm.mlir.zero : i64
  %near = llvm.mlir.constant(-3 : i64) : i64
  %far = llvm.mlir.constant(268435456 : i64) : i64
  %same = llvm.getelementptr %p[%zero] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %r = llvm.getelementptr %same[%near, %far] : (!llvm.ptr, i64, i64) -> !llvm.ptr, !llvm.array<4 x i8>
  llvm.return %r : !llvm.ptr
}

!inner = !llvm.array<2 x f32>
!outer = !llvm.struct<(i32, !inner)>

// CHECK-LABEL: @through_insertions
// CHECK-NEXT: %[[OLD:.*]] = llvm.extractvalue %arg0[0]
// CHECK-NEXT: %[[WIDE:.*]] = llvm.sitofp %[[OLD]]
// CHECK-NEXT: llvm.fadd %[[WIDE]], %arg2
llvm.func @through_insertions(%s: !outer, %a: !inner, %x: f32) -> f32 {
  %b = llvm.insertvalue %x, %a[1] : !inner
  %t = llvm.insertvalue %b, %s[1] : !outer
  %old = llvm.extractvalue %t[0] : !outer
  %new = llvm.extractvalue %t[1, 1] : !outer
  %wide = llvm.sitofp %old : i32 to f32
  %r = llvm.fadd %wide, %new : f32
  llvm.return %r : f32
}

// CHECK-LABEL: @part_of_constant
// CHECK-NEXT: llvm.mlir.constant(2.500000e+00 : f32)
llvm.func @part_of_constant() -> f32 {
  %c = llvm.mlir.constant(dense<[1.5, 2.5]> : tensor<2xf32>) : !inner
  %r = llvm.extractvalue %c[1] : !inner
  llvm.return %r : f32
}

// CHECK-LABEL: @unused_accesses
// CHECK-NEXT: llvm.load volatile
// CHECK-NEXT: atomic acquire
// CHECK-NEXT: llvm.return
llvm.func @unused_accesses(%p: !llvm.ptr) {
  %a = llvm.load %p : !llvm.ptr -> i8
  %b = llvm.load volatile %p : !llvm.ptr -> i8
  %c = llvm.load %p atomic acquire {alignment = 1} : !llvm.ptr -> i8
  %d = llvm.load %p atomic unordered {alignment = 1} : !llvm.ptr -> i8
  llvm.return
}
