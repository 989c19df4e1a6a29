llvm.func @f(%l: i64) {
  // expected-error @below {{must widen}}
  %r = llvm.sext %l : i64 to i32
  llvm.return
}

// -----

llvm.func @f(%v: vector<4xi32>) {
  // expected-error @below {{cannot change the shape}}
  %r = llvm.zext %v : vector<4xi32> to vector<2xi64>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{only from and to pointers}}
  %r = llvm.bitcast %p : !llvm.ptr to i64
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{a vector of pointers}}
  %r = llvm.bitcast %p : !llvm.ptr to vector<2x!llvm.ptr>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{cannot change the address space}}
  %r = llvm.bitcast %p : !llvm.ptr to !llvm.ptr<1>
  llvm.return
}

// -----

llvm.func @f(%v: vector<4xi32>) {
  // expected-error @below {{must be a pointer}}
  %r = llvm.inttoptr %v dereferenceable<bytes = 4> : vector<4xi32> to vector<4x!llvm.ptr>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{must be a pointer}}
  %r = llvm.load %p dereferenceable<bytes = 4> : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{a predicate in quotes}}
  %r = llvm.icmp eq %i, %i : i32
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{cannot allocate}}
  %r = llvm.alloca %i x !llvm.target<"x"> : (i32) -> !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{one argument and one result}}
  %r = llvm.alloca %i x i8 : () -> !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{with a size}}
  %r = llvm.load %p : !llvm.ptr -> !llvm.struct<"o", opaque>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{is not atomic}}
  %r = llvm.load %p {syncscope = "a"} : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{ordering 'release'}}
  %r = llvm.load %p atomic release {alignment = 4} : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{ordering 'acquire'}}
  llvm.store %i, %p atomic acquire {alignment = 4} : i32, !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{needs an alignment}}
  llvm.store %i, %p atomic release : i32, !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %odd: i24) {
  // expected-error @below {{cannot access i24 atomically}}
  llvm.store %odd, %p atomic release {alignment = 4} : i24, !llvm.ptr
  llvm.return
}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<[48, 64, 64]> : vector<3xi64>>} {
  llvm.func @f(%p: !llvm.ptr) {
    // expected-error @below {{cannot access !llvm.ptr atomically}}
    %r = llvm.atomicrmw xchg %p, %p monotonic : !llvm.ptr, !llvm.ptr
    llvm.return
  }
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{at least 'monotonic'}}
  %r = llvm.atomicrmw add %p, %i unordered : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{needs a float}}
  %r = llvm.atomicrmw fadd %p, %i monotonic : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %sv: vector<[4]xf32>) {
  // expected-error @below {{needs a float}}
  %r = llvm.atomicrmw fadd %p, %sv monotonic : !llvm.ptr, vector<[4]xf32>
  llvm.return
}

// -----

llvm.func @f(%f: f32, %p: !llvm.ptr) {
  // expected-error @below {{needs an integer}}
  %r = llvm.atomicrmw max %p, %f monotonic : !llvm.ptr, f32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{at least 'monotonic'}}
  %r = llvm.cmpxchg %p, %i, %i monotonic unordered : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{failure ordering}}
  %r = llvm.cmpxchg %p, %i, %i acq_rel acq_rel : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%b: i1, %p: !llvm.ptr) {
  // expected-error @below {{cannot access i1}}
  %r = llvm.cmpxchg %p, %b, %b monotonic monotonic : !llvm.ptr, i1
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{needs one of the orderings}}
  llvm.fence monotonic
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{has places for 0}}
  %r = "llvm.getelementptr"(%p, %i) <{elem_type = i8, rawConstantIndices = array<i32: 0>}> : (!llvm.ptr, i32) -> !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{'inbounds_flag' alone}}
  %r = llvm.getelementptr inbounds_flag %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{cannot be indexed}}
  %r = llvm.getelementptr %p[0, 0] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{must be constant}}
  %r = llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8)>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{out of bounds}}
  %r = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8)>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{fit in 32 bits}}
  %r = llvm.getelementptr %p[4294967296] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}

// -----

llvm.func @f(%s: !llvm.struct<(i32, f32)>) {
  // expected-error @below {{out of bounds}}
  %r = llvm.extractvalue %s[2] : !llvm.struct<(i32, f32)>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %s: !llvm.struct<(i32, f32)>) {
  // expected-error @below {{struct or array type}}
  %r = llvm.insertvalue %i, %s[0, 0] : !llvm.struct<(i32, f32)>
  llvm.return
}

// -----

llvm.func @f(%s: !llvm.struct<(i32, f32)>) {
  // expected-error @below {{finds i32 at its position}}
  %r = "llvm.extractvalue"(%s) <{position = array<i64: 0>}> : (!llvm.struct<(i32, f32)>) -> f32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %s: !llvm.struct<(i32, f32)>) {
  // expected-error @below {{finds f32 at its position}}
  %r = "llvm.insertvalue"(%s, %i) <{position = array<i64: 1>}> : (!llvm.struct<(i32, f32)>, i32) -> !llvm.struct<(i32, f32)>
  llvm.return
}

// -----

llvm.func @f(%sv: vector<[4]xf32>) {
  // expected-error @below {{only splat}}
  %r = llvm.shufflevector %sv, %sv [0, 1, 0, 0] : vector<[4]xf32>
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{needs LLVM vectors}}
  %r = llvm.shufflevector %i, %i [0] : i32
  llvm.return
}

// -----

llvm.func @f(%b: i1) {
  // expected-error @below {{1 branch weights for 2}}
  llvm.cond_br %b weights([1]), ^next, ^next
^next:
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{2 branch weights for 1}}
  llvm.switch %i : i32, ^next [] {branch_weights = array<i32: 1, 2>}
^next:
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{0 case values for 1}}
  "llvm.switch"(%i)[^next, ^next] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{case values of type i8}}
  "llvm.switch"(%i)[^next, ^next] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  llvm.return
}

// -----

// expected-note @below {{the function is here}}
llvm.func @f(%i: i32) {
  // expected-error @below {{but the function returns ()}}
  llvm.return %i : i32
}
