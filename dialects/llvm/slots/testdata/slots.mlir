// RUN: --sroa --mem2reg

// Through the stored address, the other elements can be reached.
// CHECK-LABEL: @escapes
// CHECK: llvm.alloca {{.*}} x !llvm.array<4 x i32>
llvm.func @escapes(%out: !llvm.ptr) {
  %n = llvm.mlir.constant(1 : i32) : i32
  %a = llvm.alloca %n x !llvm.array<4 x i32> : (i32) -> !llvm.ptr
  %e = llvm.getelementptr %a[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<4 x i32>
  llvm.store %e, %out : !llvm.ptr, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: @address_space
// CHECK: llvm.alloca {{.*}} x i32 : (i32) -> !llvm.ptr<5>
llvm.func @address_space() -> i32 {
  %n = llvm.mlir.constant(1 : i32) : i32
  %a = llvm.alloca %n x !llvm.array<4 x i32> : (i32) -> !llvm.ptr<5>
  %e = llvm.getelementptr %a[0, 1] : (!llvm.ptr<5>) -> !llvm.ptr<5>, !llvm.array<4 x i32>
  %v = llvm.load volatile %e : !llvm.ptr<5> -> i32
  llvm.return %v : i32
}

// A store of one byte keeps the other three, whichever arm wrote them.
// CHECK-LABEL: @partial_store
// CHECK: ^bb2(%[[OLD:.*]]: i32):
// CHECK: %[[FROZEN:.*]] = llvm.freeze %[[OLD]]
// CHECK: %[[KEPT:.*]] = llvm.mlir.constant(-256 : i32)
// CHECK: llvm.and %[[FROZEN]], %[[KEPT]]
llvm.func @partial_store(%c: i1, %x: i32, %y: i32, %byte: i8) -> i32 {
  %n = llvm.mlir.constant(1 : i32) : i32
  %a = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %a : i32, !llvm.ptr
  llvm.cond_br %c, ^arm, ^end
^arm:
  llvm.store %y, %a : i32, !llvm.ptr
  llvm.br ^end
^end:
  llvm.store %byte, %a : i8, !llvm.ptr
  %v = llvm.load %a : !llvm.ptr -> i32
  llvm.return %v : i32
}

// CHECK-LABEL: @copied_padding
// CHECK: llvm.alloca {{.*}} x !llvm.struct<(i8, i32)>
llvm.func @copied_padding(%from: !llvm.ptr, %to: !llvm.ptr) {
  %n = llvm.mlir.constant(1 : i32) : i32
  %size = llvm.mlir.constant(8 : i32) : i32
  %a = llvm.alloca %n x !llvm.struct<(i8, i32)> : (i32) -> !llvm.ptr
  "llvm.intr.memcpy"(%a, %from, %size) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  "llvm.intr.memcpy"(%to, %a, %size) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  llvm.return
}

// CHECK-LABEL: @filled
// CHECK-NOT: llvm.alloca
// CHECK: %[[BYTES:.*]] = llvm.mlir.constant(707406378 : i32)
// CHECK: llvm.return %[[BYTES]]
llvm.func @filled() -> i32 {
  %n = llvm.mlir.constant(1 : i32) : i32
  %byte = llvm.mlir.constant(42 : i8) : i8
  %size = llvm.mlir.constant(8 : i32) : i32
  %a = llvm.alloca %n x !llvm.struct<(i8, i32)> : (i32) -> !llvm.ptr
  llvm.intr.lifetime.start %a : !llvm.ptr
  "llvm.intr.memset"(%a, %byte, %size) <{isVolatile = false}> : (!llvm.ptr, i8, i32) -> ()
  %e = llvm.getelementptr %a[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8, i32)>
  %v = llvm.load %e : !llvm.ptr -> i32
  llvm.return %v : i32
}

// CHECK-LABEL: @wider_than_the_slot
// CHECK: llvm.load
llvm.func @wider_than_the_slot(%b: i1) -> i8 {
  %n = llvm.mlir.constant(1 : i32) : i32
  %a = llvm.alloca %n x i1 : (i32) -> !llvm.ptr
  llvm.store %b, %a : i1, !llvm.ptr
  %v = llvm.load %a : !llvm.ptr -> i8
  llvm.return %v : i8
}

// Inlining makes such a copy for a byval argument. No LLVM op can carry a vector of rank 0.
// CHECK-LABEL: @not_an_llvm_type
// CHECK: %[[COPY:.*]] = llvm.alloca {{.*}} x vector<f32>
// CHECK: llvm.load %[[COPY]] : !llvm.ptr -> f32
llvm.func @not_an_llvm_type(%p: !llvm.ptr) -> f32 {
  %n = llvm.mlir.constant(1 : i64) : i64
  %size = llvm.mlir.constant(4 : i64) : i64
  %a = llvm.alloca %n x vector<f32> : (i64) -> !llvm.ptr
  "llvm.intr.memcpy"(%a, %p, %size) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %v = llvm.load %a : !llvm.ptr -> f32
  llvm.return %v : f32
}

// A landing pad stays the first op of its block.
// CHECK-LABEL: @observed_at_a_landing_pad
// CHECK: llvm.landingpad
// CHECK-NEXT: llvm.intr.dbg.value
#file = #llvm.di_file<"f.cc" in "">
#variable = #llvm.di_local_variable<scope = #file, name = "x">
llvm.func @may_throw()
llvm.func @personality(...) -> i32
llvm.func @observed_at_a_landing_pad(%x: i32, %y: i32) -> i32 attributes {personality = @personality} {
  %n = llvm.mlir.constant(1 : i32) : i32
  %a = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  llvm.intr.dbg.declare #variable = %a : !llvm.ptr
  llvm.store %x, %a : i32, !llvm.ptr
  llvm.invoke @may_throw() to ^again unwind ^caught : () -> ()
^again:
  llvm.store %y, %a : i32, !llvm.ptr
  llvm.invoke @may_throw() to ^end unwind ^caught : () -> ()
^caught:
  %exception = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.br ^end
^end:
  %v = llvm.load %a : !llvm.ptr -> i32
  llvm.return %v : i32
}
