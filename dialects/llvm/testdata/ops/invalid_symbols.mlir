// expected-error @below {{cannot have the type}}
llvm.mlir.global @g() : !llvm.void

// -----

llvm.comdat @c {
  // expected-error @below {{directly in a module}}
  llvm.mlir.global @g() : i32
}

// -----

// expected-error @below {{target type}}
llvm.mlir.global @g() : !llvm.target<"x">

// -----

// expected-error @below {{not a power of two}}
llvm.mlir.global @g() {alignment = 3} : i32

// -----

// expected-error @below {{must be zero}}
llvm.mlir.global common @g(1 : i32) : i32

// -----

// expected-error @below {{must be an array}}
llvm.mlir.global appending @g() : i32

// -----

// expected-error @below {{array of 2 i8}}
llvm.mlir.global @g("ab") : !llvm.array<3 x i8>

// -----

// expected-error @below {{not negative}}
llvm.mlir.global @g() {addr_space = -1 : i32} : i32

// -----

// expected-error @below {{both a value and}}
llvm.mlir.global @g(0) : !llvm.ptr {
  %p = llvm.mlir.zero : !llvm.ptr
  llvm.return %p : !llvm.ptr
}

// -----

// expected-error @below {{returns i32}}
llvm.mlir.global @g() : i32 {
  %p = llvm.mlir.zero : !llvm.ptr
  llvm.return %p : !llvm.ptr
}

// -----

llvm.mlir.global @g() : !llvm.ptr {
  // expected-error @below {{may have effects}}
  llvm.fence acquire
  %p = llvm.mlir.zero : !llvm.ptr
  llvm.return %p : !llvm.ptr
}

// -----

// expected-error @below {{comdat_selector}}
llvm.mlir.global @g() comdat(@c::@s) : i32

// -----

// expected-error @below {{comdat_selector}}
llvm.func @f() comdat(@f)

// -----

llvm.comdat @c {
  // expected-error @below {{only selectors}}
  llvm.func @f()
}

// -----

// expected-error @below {{'common' linkage}}
llvm.mlir.alias common @a : i32 {
  %p = llvm.mlir.zero : !llvm.ptr
  llvm.return %p : !llvm.ptr
}

// -----

// expected-error @below {{returns a pointer}}
llvm.mlir.alias external @a : i32 {
  %z = llvm.mlir.zero : i32
  llvm.return %z : i32
}

// -----

llvm.func @r() -> !llvm.ptr {
  %p = llvm.mlir.zero : !llvm.ptr
  llvm.return %p : !llvm.ptr
}
// expected-error @below {{'common' linkage}}
llvm.mlir.ifunc common @i : !llvm.func<void ()>, !llvm.ptr @r

// -----

llvm.mlir.global @r() : i32
// expected-error @below {{a function as its resolver}}
llvm.mlir.ifunc external @i : !llvm.func<void ()>, !llvm.ptr @r

// -----

llvm.func @r() -> !llvm.ptr
// expected-error @below {{defined here}}
llvm.mlir.ifunc external @i : !llvm.func<void ()>, !llvm.ptr @r

// -----

llvm.func @r() {
  llvm.return
}
// expected-error @below {{returns a pointer}}
llvm.mlir.ifunc external @i : !llvm.func<void ()>, !llvm.ptr @r

// -----

llvm.func @r() -> !llvm.ptr {
  %p = llvm.mlir.zero : !llvm.ptr
  llvm.return %p : !llvm.ptr
}
// expected-error @below {{resolver type}}
llvm.mlir.ifunc external @i : !llvm.func<void ()>, i64 @r

// -----

// expected-error @below {{as many of each}}
llvm.mlir.global_ctors ctors = [], priorities = [0 : i32], data = []

// -----

// expected-error @below {{a symbol or #llvm.zero}}
llvm.mlir.global_dtors dtors = [@f], priorities = [0 : i32], data = [0]

// -----

llvm.func @f()
// expected-error @below {{with a body}}
llvm.mlir.global_ctors ctors = [@f], priorities = [0 : i32], data = [#llvm.zero]

// -----

llvm.func @f() {
  // expected-error @below {{directly in a module}}
  llvm.linker_options ["a"]
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{directly in a module}}
  llvm.module_flags []
  llvm.return
}

// -----

// expected-error @below {{'common' linkage}}
llvm.func common @f()

// -----

// expected-error @below {{has no body}}
llvm.func internal @f()

// -----

// expected-error @below {{both no_inline}}
llvm.func @f() attributes {no_inline, always_inline} {
  llvm.return
}

// -----

// expected-error @below {{must be no_inline}}
llvm.func @f() attributes {optimize_none} {
  llvm.return
}

// -----

// expected-error @below {{at most one result}}
llvm.func @f() -> (i32, i32)

// -----

// expected-error @below {{cannot take or return index}}
llvm.func @f(index)

// -----

// expected-error @below {{which LLVM lacks}}
"llvm.func"() <{function_type = !llvm.func<void (index)>, sym_name = "f"}> ({
^entry(%i: index):
  llvm.return
}) : () -> ()

// -----

// expected-error @below {{'llvm.noalias' on i32}}
llvm.func @f(i32 {llvm.noalias})

// -----

// expected-error @below {{'llvm.signext' on f32}}
llvm.func @f(f32 {llvm.signext})

// -----

// expected-error @below {{as 'llvm.byval'}}
llvm.func @f(!llvm.ptr {llvm.byval})

// -----

// expected-error @below {{'llvm.sret' on a result}}
llvm.func @f() -> (!llvm.ptr {llvm.sret = i32})
