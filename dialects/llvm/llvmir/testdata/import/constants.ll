; Constants of every kind, as initializers and as operands.
%pair = type { i32, ptr }
%packed = type <{ i8, i32 }>
%opaque = type opaque
%0 = type { i8 }

@0 = global i1 true
@1 = private constant [2 x i8] [i8 104, i8 105]
@wide = global i128 -170141183460469231731687303715884105728
@odd = global i7 u0x7f
@floats = global { half, bfloat, float, double, x86_fp80, fp128 } { half 0xH3C00, bfloat 0xR3F80, float 0x36A0000000000000, double -1.5e+10, x86_fp80 0xK4000A000000000000000, fp128 0xL00000000000000004000800000000000 }
@nan = global float 0x7FF8000000000000
@null = global ptr null
@blank = global [3 x i8] zeroinitializer
@empty = global [0 x i32] zeroinitializer
@nothing = global {} zeroinitializer
@rows = global [2 x [2 x i8]] [[2 x i8] c"ab", [2 x i8] c"cd"]
@ragged = global [2 x [2 x i32]] [[2 x i32] zeroinitializer, [2 x i32] [i32 1, i32 2]]
@same = global [2 x [2 x i32]] [[2 x i32] [i32 1, i32 1], [2 x i32] [i32 1, i32 1]]
@holes = global [2 x i32] [i32 1, i32 undef]
@bits = global [2 x i1] [i1 true, i1 false]
@nobits = global [2 x i1] zeroinitializer
@wides = global [2 x i128] [i128 1, i128 2]
@longs = global [2 x x86_fp80] [x86_fp80 0xK4000A000000000000000, x86_fp80 0xK00000000000000000000]
@pointers = global [2 x ptr] zeroinitializer
@pairs = global [2 x %pair] zeroinitializer
@grid = global [2 x [2 x <2 x float>]] zeroinitializer
@mask = global <2 x i1> <i1 true, i1 false>
@lanes = global <2 x ptr> <ptr @wide, ptr null>
@packed = global %packed <{ i8 1, i32 poison }>
@unnamed = global %0 { i8 1 }
@outside = external global %opaque
@offset = global i32 trunc (i64 sub (i64 ptrtoint (ptr @wide to i64), i64 ptrtoint (ptr @0 to i64)) to i32)
@member = global ptr getelementptr inbounds (%pair, ptr @pairs, i64 1, i32 1)
@far = global ptr addrspace(1) addrspacecast (ptr @wide to ptr addrspace(1))
@local = global ptr dso_local_equivalent @sink
@undefined = global i32 undef

declare void @sink(...)

define void @operands() {
  call void (...) @sink(i1 true, i8 -1, float 1.0, ptr null, i32 undef, i32 poison, ptr @0, ptr @sink)
  call void (...) @sink([2 x i8] c"hi", [3 x i8] zeroinitializer, %pair zeroinitializer, %pair { i32 1, ptr @1 })
  call void (...) @sink(<4 x i32> splat (i32 7), <4 x i32> zeroinitializer, <2 x i8> <i8 1, i8 2>, <2 x ptr> zeroinitializer)
  call void (...) @sink(<2 x i1> splat (i1 true), <2 x i1> zeroinitializer, <2 x i128> splat (i128 3), <2 x ptr> splat (ptr @wide))
  call void (...) @sink(<vscale x 2 x float> poison, [2 x [2 x i32]] zeroinitializer)
  call void (...) @sink(ptr inttoptr (i64 8 to ptr), ptr getelementptr inbounds nuw (i8, ptr @wide, i64 8), i64 8)
  call void (...) @sink(target("spirv.Event") zeroinitializer, i64 add nsw (i64 ptrtoint (ptr @wide to i64), i64 1))
  ret void
}
