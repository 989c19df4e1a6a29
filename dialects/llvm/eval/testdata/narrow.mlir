// Pointers of 32 bits, and pointers of 64 with an index of 32.
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr<3> = dense<32> : vector<4xi64>, !llvm.ptr<4> = dense<[64, 64, 64, 32]> : vector<4xi64>>} {

// gives: true, 4294967295, true
func.func @addresses_wrap() -> (i1, i64, i1) {
  %null = llvm.mlir.zero : !llvm.ptr<3>
  %minus = llvm.mlir.constant(-1 : i32) : i32
  %zero = llvm.mlir.constant(0 : i32) : i32
  %last = llvm.inttoptr %minus : i32 to !llvm.ptr<3>
  %before = llvm.getelementptr %null[-1] : (!llvm.ptr<3>) -> !llvm.ptr<3>, i8
  %same = llvm.icmp "eq" %before, %last : !llvm.ptr<3>
  %address = llvm.ptrtoint %before : !llvm.ptr<3> to i64
  %after = llvm.getelementptr %last[%zero, %minus, 2] : (!llvm.ptr<3>, i32, i32) -> !llvm.ptr<3>, !llvm.array<1 x array<1 x i8>>
  %is_null = llvm.icmp "eq" %after, %null : !llvm.ptr<3>
  return %same, %address, %is_null : i1, i64, i1
}

// gives: 7
func.func @wide_index() -> i8 {
  %seven = llvm.mlir.constant(7 : i8) : i8
  %round = llvm.mlir.constant(0x100000000 : i64) : i64
  %p = llvm.alloca %seven x i8 : (i8) -> !llvm.ptr<3>
  llvm.store %seven, %p : i8, !llvm.ptr<3>
  %q = llvm.getelementptr %p[%round] : (!llvm.ptr<3>, i64) -> !llvm.ptr<3>, i8
  %x = llvm.load %q : !llvm.ptr<3> -> i8
  return %x : i8
}

// gives: 4294967312
func.func @mask_keeps_the_high_bits() -> i64 {
  %n = llvm.mlir.constant(0x100000013 : i64) : i64
  %mask = llvm.mlir.constant(-16 : i32) : i32
  %p = llvm.inttoptr %n : i64 to !llvm.ptr<4>
  %q = llvm.intr.ptrmask %p, %mask : (!llvm.ptr<4>, i32) -> !llvm.ptr<4>
  %r = llvm.ptrtoint %q : !llvm.ptr<4> to i64
  return %r : i64
}
}
