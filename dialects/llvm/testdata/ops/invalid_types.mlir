// expected-error @below {{invalid array element type}}
llvm.func @f() attributes {t = !llvm.array<2 x void>}

// -----

// expected-error @below {{invalid LLVM structure element type}}
llvm.func @f() attributes {t = !llvm.struct<(token)>}

// -----

// expected-error @below {{invalid LLVM structure element type}}
llvm.func @f() attributes {t = !llvm.struct<"a", (label)>}

// -----

// expected-error @below {{invalid function result type}}
llvm.func @f() attributes {t = !llvm.func<label ()>}

// -----

// expected-error @below {{invalid function argument type}}
llvm.func @f() attributes {t = !llvm.func<void (void)>}

// -----

// expected-error @below {{'...' must come after}}
llvm.func @f() attributes {t = !llvm.func<void (..., i32)>}

// -----

// expected-error @below {{only inside itself}}
llvm.func @f() attributes {t = !llvm.struct<"a">}

// -----

// expected-error @below {{that of an enclosing struct}}
llvm.func @f() attributes {t = !llvm.struct<"a", (struct<"a", (i32)>)>}

// -----

// expected-error @below {{already has other fields}}
llvm.func @f() attributes {t = [!llvm.struct<"a", (i32)>, !llvm.struct<"a", packed (i32)>]}

// -----

// expected-error @below {{already has other fields}}
llvm.func @f() attributes {t = [!llvm.struct<"a", opaque>, !llvm.struct<"a", ()>]}

// -----

// expected-error @below {{expected an integer type}}
llvm.func @f() attributes {t = #llvm.constant_range<f32, 0, 1>}

// -----

// expected-error @below {{found i32}}
llvm.func @f() attributes {t = #llvm.constant_range<i64, 1, i32>}

// -----

// expected-error @below {{invalid data layout}}
module attributes {llvm.data_layout = "e-"} {}

// -----

// expected-error @below {{invalid data layout}}
module attributes {llvm.data_layout = "q8"} {}

// -----

// expected-error @below {{invalid data layout}}
module attributes {llvm.data_layout = "i32:24"} {}

// -----

// expected-error @below {{invalid data layout}}
module attributes {llvm.data_layout = "i8:16"} {}

// -----

// expected-error @below {{invalid data layout}}
module attributes {llvm.data_layout = "p:64"} {}

// -----

// expected-error @below {{invalid data layout}}
module attributes {llvm.data_layout = "p:32:32:32:64"} {}

// -----

// expected-error @below {{invalid data layout}}
module attributes {llvm.data_layout = "m:z"} {}

// -----

// expected-error @below {{invalid data layout}}
module attributes {llvm.data_layout = "S12"} {}

// -----

// expected-error @below {{invalid data layout}}
module attributes {llvm.data_layout = "f64:64:32"} {}

// -----

// expected-error @below {{needs a string}}
module attributes {llvm.data_layout = 1} {}
