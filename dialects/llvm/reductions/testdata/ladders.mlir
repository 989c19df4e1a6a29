// RUN: --llvm-recognize-reductions --check-rewrites
// RUN: gomlir cost --target=x86-64-v3 --reductions %s | FileCheck %s --check-prefix=COST

// CHECK-LABEL: @pairwise_unsigned_maximum
// CHECK-NEXT: llvm.mlir.constant
// CHECK-NEXT: "llvm.intr.vector.reduce.umax"(%arg0)
// COST: @pairwise_unsigned_maximum
// COST: 0 llvm.select
// COST: 5 llvm.extractelement
// COST: 5 total
llvm.func @pairwise_unsigned_maximum(%v: vector<4xi32>) -> i32 {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %even = llvm.shufflevector %v, %v [0, 2, -1, -1] : vector<4xi32>
  %odd = llvm.shufflevector %v, %v [1, 3, -1, -1] : vector<4xi32>
  %less = llvm.icmp "ult" %even, %odd : vector<4xi32>
  %two = llvm.select %less, %odd, %even : vector<4xi1>, vector<4xi32>
  %second = llvm.shufflevector %two, %two [1, -1, -1, -1] : vector<4xi32>
  %more = llvm.icmp "uge" %second, %two : vector<4xi32>
  %one = llvm.select %more, %second, %two : vector<4xi1>, vector<4xi32>
  %r = llvm.extractelement %one[%zero : i32] : vector<4xi32>
  llvm.return %r : i32
}

// CHECK-LABEL: @common_flags
// CHECK: %[[START:.*]] = llvm.mlir.constant(-0.0
// CHECK: "llvm.intr.vector.reduce.fadd"(%[[START]], %arg0) <{fastmathFlags = #llvm.fastmath<nsz, reassoc>}>
llvm.func @common_flags(%v: vector<4xf32>) -> f32 {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %upper = llvm.shufflevector %v, %v [2, 3, -1, -1] : vector<4xf32>
  %two = llvm.fadd %upper, %v {fastmathFlags = #llvm.fastmath<fast>} : vector<4xf32>
  %second = llvm.shufflevector %two, %two [1, -1, -1, -1] : vector<4xf32>
  %one = llvm.fadd %two, %second {fastmathFlags = #llvm.fastmath<nsz, reassoc>} : vector<4xf32>
  %r = llvm.extractelement %one[%zero : i32] : vector<4xf32>
  llvm.return %r : f32
}

// CHECK-LABEL: @shared_shuffle
// CHECK: llvm.shufflevector
// CHECK-NEXT: "llvm.intr.vector.reduce.xor"
llvm.func @shared_shuffle(%v: vector<2xi8>) -> i8 {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %second = llvm.shufflevector %v, %v [1, -1] : vector<2xi8>
  %one = llvm.xor %v, %second : vector<2xi8>
  %r = llvm.extractelement %one[%zero : i32] : vector<2xi8>
  %also = llvm.extractelement %second[%zero : i32] : vector<2xi8>
  %sum = llvm.add %r, %also : i8
  llvm.return %sum : i8
}

// CHECK-LABEL: @near_misses
// CHECK-NOT: reduce
llvm.func @near_misses(%v: vector<4xi32>, %f: vector<2xf32>) {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %upper = llvm.shufflevector %v, %v [2, 3, -1, -1] : vector<4xi32>
  %two = llvm.add %v, %upper : vector<4xi32>
  %second = llvm.shufflevector %two, %two [1, -1, -1, -1] : vector<4xi32>
  %mixed = llvm.mul %two, %second : vector<4xi32>
  %0 = llvm.extractelement %mixed[%zero : i32] : vector<4xi32>
  %short = llvm.extractelement %two[%zero : i32] : vector<4xi32>
  %other = llvm.shufflevector %f, %f [1, -1] : vector<2xf32>
  %strict = llvm.fadd %f, %other : vector<2xf32>
  %1 = llvm.extractelement %strict[%zero : i32] : vector<2xf32>
  llvm.return
}
