llvm.mlir.global @half(1.5 : f16) : f16
llvm.mlir.global @brain(-2.0 : bf16) : bf16
llvm.mlir.global @single(0.1 : f32) : f32
llvm.mlir.global @signalling(0x7F800001 : f32) : f32
llvm.mlir.global @infinite(0xFFF0000000000000 : f64) : f64
llvm.mlir.global @extended(1.25 : f80) : f80
llvm.mlir.global @quad(-1.25 : f128) : f128
llvm.mlir.global @tiny(1.0 : f8E4M3FN) : i8
llvm.mlir.global @wide(-18446744073709551617 : i128) : i128
llvm.mlir.global @resized(-3 : index) : i32
llvm.mlir.global constant @"a name\22"("a\00\FF\22\\")
llvm.mlir.global @"1st"(dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>) : !llvm.array<2 x array<2 x i8>>
llvm.mlir.global @rows(dense<[[1.0, 2.0], [3.0, 4.0]]> : vector<2x2xf32>) : !llvm.array<2 x vector<2xf32>>
llvm.mlir.global @zeros(dense<0> : tensor<100000000000xi8>) : !llvm.array<100000000000 x i8>
llvm.mlir.global @bits(dense<[true, false]> : vector<2xi1>) : vector<2xi1>
llvm.mlir.global @sparse(sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi16>) : !llvm.array<2 x array<2 x i16>>
llvm.mlir.global @blob(dense_resource<blob> : tensor<2xi32>) : !llvm.array<2 x i32>
llvm.mlir.global @complex(dense<[(1, 2), (3, 4)]> : tensor<2xcomplex<i32>>) : !llvm.array<2 x struct<(i32, i32)>>
llvm.mlir.global extern_weak hidden @maybe() : i8
llvm.mlir.global linkonce_odr protected local_unnamed_addr @unset() {dso_local} : !llvm.struct<packed (i8, ptr<1>)>

!pair = !llvm.struct<"pair", (i32, ptr)>

llvm.mlir.global @records() : !llvm.array<3 x struct<(i32, f32)>> {
  %c = llvm.mlir.constant([[1 : i32, 2.0 : f32], #llvm.zero, #llvm.undef]) : !llvm.array<3 x struct<(i32, f32)>>
  llvm.return %c : !llvm.array<3 x struct<(i32, f32)>>
}

// The first insertion has two users, which must not see each other's.
llvm.mlir.global @shared() : !llvm.array<2 x !pair> {
  %one = llvm.mlir.constant(1 : i32) : i32
  %rows = llvm.mlir.addressof @rows : !llvm.ptr
  %offset = llvm.mlir.constant(8) : i64
  %second = llvm.getelementptr inbounds|nuw %rows[%offset] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %empty = llvm.mlir.poison : !pair
  %start = llvm.insertvalue %one, %empty[0] : !pair
  %a = llvm.insertvalue %rows, %start[1] : !pair
  %b = llvm.insertvalue %second, %start[1] : !pair
  %none = llvm.mlir.zero : !llvm.array<2 x !pair>
  %half = llvm.insertvalue %a, %none[0] : !llvm.array<2 x !pair>
  %both = llvm.insertvalue %b, %half[1] : !llvm.array<2 x !pair>
  %two = llvm.add %one, %one : i32
  %r = llvm.insertvalue %two, %both[1, 0] : !llvm.array<2 x !pair>
  llvm.return %r : !llvm.array<2 x !pair>
}

llvm.mlir.global @distance() : i32 {
  %a = llvm.mlir.addressof @half : !llvm.ptr
  %b = llvm.mlir.addressof @quad : !llvm.ptr
  %x = llvm.ptrtoint %a : !llvm.ptr to i64
  %y = llvm.ptrtoint %b : !llvm.ptr to i64
  %d = llvm.sub %x, %y : i64
  %r = llvm.trunc %d : i64 to i32
  llvm.return %r : i32
}

llvm.mlir.global @computed() : f32 {
  %a = llvm.mlir.constant(-7 : i8) : i8
  %b = llvm.mlir.constant(2 : i8) : i8
  %q = llvm.sdiv %a, %b : i8
  %s = llvm.lshr %a, %b : i8
  %less = llvm.icmp "slt" %q, %s : i8
  %n = llvm.select %less, %q, %s : i1, i8
  %d = llvm.sitofp %n : i8 to f64
  %ten = llvm.mlir.constant(10.0) : f64
  %e = llvm.fdiv %d, %ten : f64
  %r = llvm.fptrunc %e : f64 to f32
  llvm.return %r : f32
}

llvm.mlir.alias weak_odr @inside : i8 {
  %p = llvm.mlir.addressof @quad : !llvm.ptr
  %offset = llvm.mlir.constant(4) : i64
  %q = llvm.getelementptr inbounds|nuw %p[%offset] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.return %q : !llvm.ptr
}

llvm.func @scalable() -> vector<[4]xi32> {
  %c = llvm.mlir.constant(dense<7> : vector<[4]xi32>) : vector<[4]xi32>
  llvm.return %c : vector<[4]xi32>
}

{-#
  dialect_resources: {builtin: {blob: "0x040000000100000002000000"}}
#-}
