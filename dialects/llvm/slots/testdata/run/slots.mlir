// RUN: --sroa --mem2reg

// In memory, poison in some bytes leaves the others alone.
// CHECK-LABEL: @over_poison
// CHECK-NOT: llvm.alloca
// gives: 9
llvm.func @over_poison() -> i8 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %nine = llvm.mlir.constant(9 : i8) : i8
  %poison = llvm.mlir.poison : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %poison, %slot : i32, !llvm.ptr
  llvm.store %nine, %slot : i8, !llvm.ptr
  %v = llvm.load %slot : !llvm.ptr -> i8
  llvm.return %v : i8
}
// gives: 265
llvm.func @poison_overwritten() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %old = llvm.mlir.constant(256 : i32) : i32
  %nine = llvm.mlir.constant(9 : i8) : i8
  %poison = llvm.mlir.poison : i8
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %old, %slot : i32, !llvm.ptr
  llvm.store %poison, %slot : i8, !llvm.ptr
  llvm.store %nine, %slot : i8, !llvm.ptr
  %v = llvm.load %slot : !llvm.ptr -> i32
  llvm.return %v : i32
}
// gives: 1
llvm.func @beside_a_poison_lane() -> i32 {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %poison = llvm.mlir.poison : vector<2xi32>
  %half = llvm.insertelement %one, %poison[%zero : i32] : vector<2xi32>
  %lanes = llvm.alloca %one x vector<2xi32> : (i32) -> !llvm.ptr
  %joined = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
  llvm.store %half, %lanes : vector<2xi32>, !llvm.ptr
  llvm.store %half, %joined {alignment = 4 : i64} : vector<2xi32>, !llvm.ptr
  %x = llvm.load %lanes : !llvm.ptr -> i32
  %y = llvm.load %joined : !llvm.ptr -> i32
  %both = llvm.and %x, %y : i32
  llvm.return %both : i32
}

// -----

// CHECK-LABEL: @main
// CHECK-NOT: llvm.addrspacecast
// clang -O2 exits: 52
llvm.func @main() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %bits = llvm.mlir.constant(52 : i64) : i64
  %slot = llvm.alloca %one x !llvm.ptr<1> : (i32) -> !llvm.ptr
  %stored = llvm.inttoptr %bits : i64 to !llvm.ptr<1>
  llvm.store %stored, %slot : !llvm.ptr<1>, !llvm.ptr
  %loaded = llvm.load %slot : !llvm.ptr -> !llvm.ptr<3>
  %v = llvm.ptrtoint %loaded : !llvm.ptr<3> to i32
  llvm.return %v : i32
}

// -----

// A copy from an odd address becomes a load that counts on no alignment.
// CHECK-LABEL: @fetch
// CHECK: llvm.load %arg0 {alignment = 1 : i64}
// clang -O2 exits: 7
llvm.mlir.global @bytes("\00\07\00\00\00 and twelve more") {alignment = 16 : i64}
llvm.func @fetch(%from: !llvm.ptr) -> vector<4xi32> attributes {no_inline} {
  %one = llvm.mlir.constant(1 : i32) : i32
  %size = llvm.mlir.constant(16 : i32) : i32
  %slot = llvm.alloca %one x vector<4xi32> : (i32) -> !llvm.ptr
  "llvm.intr.memcpy"(%slot, %from, %size) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  %v = llvm.load %slot : !llvm.ptr -> vector<4xi32>
  llvm.return %v : vector<4xi32>
}
llvm.func @main(%argc: i32) -> i32 {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %bytes = llvm.mlir.addressof @bytes : !llvm.ptr
  %odd = llvm.getelementptr %bytes[%argc] : (!llvm.ptr, i32) -> !llvm.ptr, i8
  %v = llvm.call @fetch(%odd) : (!llvm.ptr) -> vector<4xi32>
  %first = llvm.extractelement %v[%zero : i32] : vector<4xi32>
  llvm.return %first : i32
}

// -----

// A part is aligned as its accesses say. If they rely on its place in the whole, that stays.
// CHECK-LABEL: @main
// CHECK: llvm.alloca {{.*}} x !llvm.array<17 x i8> {alignment = 16 : i64}
// CHECK: llvm.alloca {{.*}} x !llvm.struct<(i8, array<31 x i8>)> {alignment = 16 : i64}
// clang -O0 exits: 6
llvm.func @main() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %threes = llvm.mlir.constant(dense<3> : vector<4xi32>) : vector<4xi32>
  %split = llvm.alloca %one x !llvm.struct<(array<17 x i8>, i8)> {alignment = 16 : i64} : (i32) -> !llvm.ptr
  %whole = llvm.alloca %one x !llvm.struct<(i8, array<31 x i8>)> {alignment = 16 : i64} : (i32) -> !llvm.ptr
  %middle = llvm.getelementptr %whole[0, 1, 15] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8, array<31 x i8>)>
  llvm.store %threes, %split : vector<4xi32>, !llvm.ptr
  llvm.store %threes, %middle : vector<4xi32>, !llvm.ptr
  %x = llvm.load %split : !llvm.ptr -> i32
  %y = llvm.load %middle : !llvm.ptr -> i32
  %sum = llvm.add %x, %y : i32
  llvm.return %sum : i32
}

// -----

// Lanes of odd width are packed, so the field after eight i1 starts at byte 1.
// clang -O0 exits: 7
llvm.func @main() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %seven = llvm.mlir.constant(7 : i8) : i8
  %slot = llvm.alloca %one x !llvm.struct<(vector<8xi1>, i8)> : (i32) -> !llvm.ptr
  %field = llvm.getelementptr %slot[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(vector<8xi1>, i8)>
  %byte = llvm.getelementptr %slot[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %seven, %field : i8, !llvm.ptr
  %v = llvm.load %byte : !llvm.ptr -> i8
  %status = llvm.zext %v : i8 to i32
  llvm.return %status : i32
}
