// What the rows of table.txt refer to.

llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.mlir.global internal @counter(5 : i32) : i32
llvm.mlir.global internal thread_local @local(6 : i32) : i32
llvm.mlir.global internal constant @text("hi\00") : !llvm.array<3 x i8>

llvm.mlir.global internal @pair() : !llvm.struct<(i8, ptr)> {
  %p = llvm.mlir.addressof @counter : !llvm.ptr
  %0 = llvm.mlir.zero : !llvm.struct<(i8, ptr)>
  %1 = llvm.insertvalue %p, %0[1] : !llvm.struct<(i8, ptr)>
  llvm.return %1 : !llvm.struct<(i8, ptr)>
}

llvm.func @twice(%x: i32) -> i32 {
  %r = llvm.add %x, %x : i32
  llvm.return %r : i32
}

llvm.mlir.alias internal @other_counter : i32 {
  %p = llvm.mlir.addressof @counter : !llvm.ptr
  llvm.return %p : !llvm.ptr
}

llvm.mlir.alias internal @double : !llvm.func<i32 (i32)> {
  %p = llvm.mlir.addressof @twice : !llvm.ptr
  llvm.return %p : !llvm.ptr
}

// The constructors leave 12 here if the one of the lower priority runs first.
llvm.mlir.global internal @digits(0 : i32) : i32
llvm.mlir.global_ctors ctors = [@append_two, @append_one], priorities = [200 : i32, 101 : i32], data = [#llvm.zero, #llvm.zero]

llvm.func @append_one() {
  %p = llvm.mlir.addressof @digits : !llvm.ptr
  %one = llvm.mlir.constant(1 : i32) : i32
  llvm.store %one, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func @append_two() {
  %p = llvm.mlir.addressof @digits : !llvm.ptr
  %twelve = llvm.mlir.constant(12 : i32) : i32
  %old = llvm.load %p : !llvm.ptr -> i32
  %new = llvm.mul %old, %twelve : i32
  llvm.store %new, %p : i32, !llvm.ptr
  llvm.return
}

llvm.mlir.global_dtors dtors = [@say_goodbye], priorities = [101 : i32], data = [#llvm.zero]

llvm.func @say_goodbye() {
  %text = llvm.mlir.addressof @text : !llvm.ptr
  %n = llvm.call @printf(%text) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @clear_copy(%p: !llvm.ptr {llvm.byval = i64}) -> i64 {
  %zero = llvm.mlir.zero : i64
  %old = llvm.load %p : !llvm.ptr -> i64
  llvm.store %zero, %p : i64, !llvm.ptr
  llvm.return %old : i64
}

// Its further arguments are an i32 and an f64. It gives their sum and the first once more, from a copy of the list.
llvm.func @further(%named: i32, ...) -> f64 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %list = llvm.alloca %one x !llvm.array<3 x i64> : (i32) -> !llvm.ptr
  %copy = llvm.alloca %one x !llvm.array<3 x i64> : (i32) -> !llvm.ptr
  llvm.intr.vastart %list : !llvm.ptr
  llvm.intr.vacopy %list to %copy : !llvm.ptr, !llvm.ptr
  %first = llvm.va_arg %list : (!llvm.ptr) -> i32
  %second = llvm.va_arg %list : (!llvm.ptr) -> f64
  %again = llvm.va_arg %copy : (!llvm.ptr) -> i32
  llvm.intr.vaend %list : !llvm.ptr
  llvm.intr.vaend %copy : !llvm.ptr
  %whole = llvm.add %first, %again : i32
  %float = llvm.sitofp %whole : i32 to f64
  %sum = llvm.fadd %float, %second : f64
  llvm.return %sum : f64
}

llvm.func @__gxx_personality_v0(...) -> i32

llvm.func @invoking(%x: i32) -> i32 attributes {personality = @__gxx_personality_v0} {
  %r = llvm.invoke @twice(%x) to ^done unwind ^caught : (i32) -> i32
^done:
  llvm.return %r : i32
^caught:
  %exception = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.return %x : i32
}

llvm.func @computed_goto(%which: i1) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %two = llvm.mlir.constant(2 : i32) : i32
  %first = llvm.blockaddress <function = @computed_goto, tag = <id = 0>> : !llvm.ptr
  %second = llvm.blockaddress <function = @computed_goto, tag = <id = 1>> : !llvm.ptr
  %address = llvm.select %which, %first, %second : i1, !llvm.ptr
  llvm.indirectbr %address : !llvm.ptr, [^first(%one : i32), ^second]
^first(%x: i32):
  llvm.blocktag <id = 0>
  llvm.return %x : i32
^second:
  llvm.blocktag <id = 1>
  llvm.return %two : i32
}

llvm.func @never() -> i32 {
  llvm.unreachable
}
