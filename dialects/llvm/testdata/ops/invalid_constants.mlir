llvm.func @f() {
  // expected-error @below {{array of 2 i8}}
  %c = llvm.mlir.constant("ab") : !llvm.array<3 x i8>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{array of 2 numbers}}
  %c = llvm.mlir.constant([1 : i32]) : !llvm.struct<(i32, i32)>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{number of type i32 for field 0}}
  %c = llvm.mlir.constant([1 : i64]) : !llvm.struct<(i32)>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{a target type}}
  %c = llvm.mlir.constant(1) : !llvm.target<"spirv.Event">
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{cannot give an integer}}
  %c = llvm.mlir.constant(1) : f32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{cannot give a float}}
  %c = llvm.mlir.constant(1.0 : f32) : f64
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{cannot give a float}}
  %c = llvm.mlir.constant(1.0 : f8E5M2) : i16
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{needs an integer, float}}
  %c = llvm.mlir.constant(unit) : i32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{needs a splat}}
  %c = llvm.mlir.constant(dense<[1, 2]> : vector<2xi32>) : vector<[2]xi32>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{vector or array type}}
  %c = llvm.mlir.constant(dense<1> : vector<1xi32>) : i32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{has 2 elements}}
  %c = llvm.mlir.constant(dense<1> : vector<2xi32>) : !llvm.array<3 x i32>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{integer elements}}
  %c = llvm.mlir.constant(dense<1> : vector<2xi32>) : vector<2xf32>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{cannot give a float}}
  %c = llvm.mlir.constant(dense<1.0> : vector<2xf32>) : vector<2xf64>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{an array of 1 attributes}}
  %c = llvm.mlir.constant([[1]]) : !llvm.array<2 x struct<(i64)>>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{holds no structs}}
  %c = llvm.mlir.constant([1]) : !llvm.array<1 x i64>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{as element 0}}
  %c = llvm.mlir.constant([1]) : !llvm.array<1 x struct<(i64)>>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{2 fields in element 0}}
  %c = llvm.mlir.constant([[1, 2]]) : !llvm.array<1 x struct<(i64)>>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{has no zero}}
  %c = llvm.mlir.zero : !llvm.target<"x">
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{not defined}}
  %c = llvm.mlir.addressof @missing : !llvm.ptr
  llvm.return
}

// -----

func.func private @g()
llvm.func @f() {
  // expected-error @below {{must refer to a global}}
  %c = llvm.mlir.addressof @g : !llvm.ptr
  llvm.return
}

// -----

llvm.mlir.global @g() {addr_space = 3 : i32} : i32
llvm.func @f() {
  // expected-error @below {{in address space 3}}
  %c = llvm.mlir.addressof @g : !llvm.ptr
  llvm.return
}

// -----

llvm.mlir.global @g() : i32
llvm.func @f() {
  // expected-error @below {{must refer to an 'llvm.func'}}
  %c = llvm.dso_local_equivalent @g : !llvm.ptr
  llvm.return
}

// -----

llvm.func extern_weak @g()
llvm.func @f() {
  // expected-error @below {{'extern_weak' linkage}}
  %c = llvm.dso_local_equivalent @g : !llvm.ptr
  llvm.return
}

// -----

llvm.mlir.global @g() : i32
llvm.mlir.alias external @a : i32 {
  %p = llvm.mlir.addressof @g : !llvm.ptr
  llvm.return %p : !llvm.ptr
}
llvm.func @f() {
  // expected-error @below {{an alias of a function}}
  %c = llvm.dso_local_equivalent @a : !llvm.ptr
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{no block with the tag 1}}
  %c = llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
  llvm.return
}

// -----

llvm.mlir.global @g() : i32
llvm.func @f() {
  // expected-error @below {{must refer to an 'llvm.func'}}
  %c = llvm.blockaddress <function = @g, tag = <id = 1>> : !llvm.ptr
  llvm.return
}

// -----

llvm.func @f() {
  llvm.blocktag <id = 1>
  // expected-error @below {{repeats the tag 1}}
  llvm.blocktag <id = 1>
  llvm.return
}
