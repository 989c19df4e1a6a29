llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)

// gives: 5, [true, false, true, false, false, false, false, false], 0
func.func @bits() -> (i8, vector<8xi1>, i8) {
  %five = llvm.mlir.constant(5 : i8) : i8
  %lanes = llvm.bitcast %five : i8 to vector<8xi1>
  %back = llvm.bitcast %lanes : vector<8xi1> to i8
  %poison = llvm.mlir.poison : i8
  %frozen = llvm.freeze %poison : i8
  return %back, %lanes, %frozen : i8, vector<8xi1>, i8
}

// A chain of insertions must not change a value that something else uses.
// gives: [1, poison], [2, 1]
func.func @chain() -> (!llvm.array<2 x i8>, !llvm.array<2 x i8>) {
  %one = llvm.mlir.constant(1 : i8) : i8
  %two = llvm.mlir.constant(2 : i8) : i8
  %0 = llvm.mlir.poison : !llvm.array<2 x i8>
  %1 = llvm.insertvalue %one, %0[0] : !llvm.array<2 x i8>
  %2 = llvm.insertvalue %one, %1[1] : !llvm.array<2 x i8>
  %3 = llvm.insertvalue %two, %2[0] : !llvm.array<2 x i8>
  return %1, %3 : !llvm.array<2 x i8>, !llvm.array<2 x i8>
}

// gives: poison, 0
func.func @stored_poison() -> (i16, i8) {
  %n = llvm.mlir.constant(2 : i64) : i64
  %p = llvm.alloca %n x i8 : (i64) -> !llvm.ptr
  %q = llvm.alloca %n x i8 : (i64) -> !llvm.ptr
  %poison = llvm.mlir.poison : i8
  llvm.store %poison, %p : i8, !llvm.ptr
  "llvm.intr.memcpy"(%q, %p, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %both = llvm.load %q : !llvm.ptr -> i16
  %next = llvm.getelementptr %q[1] : (!llvm.ptr) -> !llvm.ptr, i8
  %second = llvm.load %next : !llvm.ptr -> i8
  return %both, %second : i16, i8
}

// gives: [7, 0, 7], [7, 7, 0]
func.func @masks() -> (vector<3xi8>, vector<3xi8>) {
  %one = llvm.mlir.constant(1 : i64) : i64
  %p = llvm.alloca %one x vector<3xi8> : (i64) -> !llvm.ptr
  %sevens = llvm.mlir.constant(dense<7> : vector<3xi8>) : vector<3xi8>
  %zeros = llvm.mlir.zero : vector<3xi8>
  %mask = llvm.mlir.constant(dense<[true, false, true]> : vector<3xi1>) : vector<3xi1>
  llvm.intr.masked.store %sevens, %p, %mask {alignment = 1 : i32} : vector<3xi8>, vector<3xi1> into !llvm.ptr
  %spread = llvm.load %p : !llvm.ptr -> vector<3xi8>
  llvm.store %zeros, %p : vector<3xi8>, !llvm.ptr
  "llvm.intr.masked.compressstore"(%sevens, %p, %mask) : (vector<3xi8>, !llvm.ptr, vector<3xi1>) -> ()
  %packed = llvm.load %p : !llvm.ptr -> vector<3xi8>
  return %spread, %packed : vector<3xi8>, vector<3xi8>
}

// The address is in another allocation, but the pointer is not.
// fails: reads out of bounds: 1 bytes at offset
func.func @provenance() {
  %n = llvm.mlir.constant(8 : i64) : i64
  %p = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  %q = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  %a = llvm.ptrtoint %p : !llvm.ptr to i64
  %b = llvm.ptrtoint %q : !llvm.ptr to i64
  %distance = llvm.sub %b, %a : i64
  %r = llvm.getelementptr %p[%distance] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %x = llvm.load %r : !llvm.ptr -> i8
  return
}

// fails: reads memory that was freed
func.func @stored_dangling() {
  %n = llvm.mlir.constant(8 : i64) : i64
  %p = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  %cell = llvm.alloca %n x i8 : (i64) -> !llvm.ptr
  llvm.store %p, %cell : !llvm.ptr, !llvm.ptr
  llvm.call @free(%p) : (!llvm.ptr) -> ()
  %q = llvm.load %cell : !llvm.ptr -> !llvm.ptr
  %x = llvm.load %q : !llvm.ptr -> i8
  return
}

// fails: frees memory that was freed before
func.func @twice() {
  %n = llvm.mlir.constant(8 : i64) : i64
  %p = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  llvm.call @free(%p) : (!llvm.ptr) -> ()
  llvm.call @free(%p) : (!llvm.ptr) -> ()
  return
}

// fails: frees memory that is not on the heap
func.func @stack() {
  %n = llvm.mlir.constant(8 : i64) : i64
  %p = llvm.alloca %n x i8 : (i64) -> !llvm.ptr
  llvm.call @free(%p) : (!llvm.ptr) -> ()
  return
}

// fails: writes through a null pointer
func.func @null() {
  %p = llvm.mlir.zero : !llvm.ptr
  llvm.store %p, %p : !llvm.ptr, !llvm.ptr
  return
}

// fails: calls @free, whose type is (!llvm.ptr) -> ()
func.func @signature() {
  %f = llvm.mlir.addressof @free : !llvm.ptr
  %x = llvm.mlir.constant(1.0 : f32) : f32
  llvm.call %f(%x) : !llvm.ptr, (f32) -> ()
  return
}

// fails: 'llvm.inline_asm' op has no semantics
func.func @assembly() {
  llvm.inline_asm "nop", "" : () -> ()
  return
}

llvm.func extern_weak @absent_function()
llvm.mlir.global extern_weak @absent_variable() : i32

// gives: 0
llvm.func @weak_symbols() -> i64 {
  %function = llvm.mlir.addressof @absent_function : !llvm.ptr
  %variable = llvm.mlir.addressof @absent_variable : !llvm.ptr
  %0 = llvm.ptrtoint %function : !llvm.ptr to i64
  %1 = llvm.ptrtoint %variable : !llvm.ptr to i64
  %2 = llvm.or %0, %1 : i64
  llvm.return %2 : i64
}

// gives: -2147483648, 1.3549863193146328e+308, inf, true
func.func @ends_of_the_range() -> (i32, f64, f64, i1) {
  %x = llvm.mlir.constant(709.5 : f64) : f64
  %far = llvm.mlir.constant(1267650600228229401496703205376 : i128) : i128
  %long = llvm.mlir.constant(1.0 : f80) : f80
  %n = llvm.mlir.constant(9000 : i32) : i32
  %power = llvm.intr.exp(%x) : (f64) -> f64
  %rounded = llvm.intr.lround(%power) : (f64) -> i32
  %overflow = llvm.intr.ldexp(%x, %far) : (f64, i128) -> f64
  %large = llvm.intr.ldexp(%long, %n) : (f80, i32) -> f80
  %logarithm = llvm.intr.log2(%large) : (f80) -> f80
  %back = llvm.fptosi %logarithm : f80 to i32
  %same = llvm.icmp "eq" %back, %n : i32
  return %rounded, %power, %overflow, %same : i32, f64, f64, i1
}
