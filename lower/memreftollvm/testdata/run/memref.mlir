// Gives 7034162: a digit for each feature.
memref.global "private" constant @digits : memref<2x3xi64> = dense<[[1, 2, 3], [4, 5, 6]]>

func.func private @push(%number: i64, %digit: i64) -> i64 {
  %ten = arith.constant 10 : i64
  %shifted = arith.muli %number, %ten : i64
  %sum = arith.addi %shifted, %digit : i64
  return %sum : i64
}

func.func private @grown(%n: index) -> i64 {
  %c1 = arith.constant 1 : index
  %seven = arith.constant 7 : i64
  %more = arith.muli %n, %n : index
  %old = memref.alloc(%n) : memref<?xi64>
  memref.store %seven, %old[%c1] : memref<?xi64>
  %new = memref.realloc %old(%more) : memref<?xi64> to memref<?xi64>
  %x = memref.load %new[%c1] : memref<?xi64>
  memref.dealloc %new : memref<?xi64>
  return %x : i64
}

func.func private @misalignment() -> i64 {
  %c256 = arith.constant 256 : index
  %m = memref.alloc() {alignment = 256} : memref<3xi8>
  %address = memref.extract_aligned_pointer_as_index %m : memref<3xi8> -> index
  %rest = arith.remui %address, %c256 : index
  memref.dealloc %m : memref<3xi8>
  %x = arith.index_cast %rest : index to i64
  return %x : i64
}

func.func private @size(%any: memref<*xi64>) -> i64 {
  %c1 = arith.constant 1 : index
  %rank = memref.rank %any : memref<*xi64>
  %last = arith.subi %rank, %c1 : index
  %n = memref.dim %any, %last : memref<*xi64>
  %x = arith.index_cast %n : index to i64
  return %x : i64
}

func.func private @reshaped(%m: memref<2x3xi64>, %rank: index) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %two = arith.constant 2 : i32
  %three = arith.constant 3 : i32
  %shape = memref.alloca(%rank) : memref<?xi32>
  memref.store %three, %shape[%c0] : memref<?xi32>
  memref.store %two, %shape[%c1] : memref<?xi32>
  %any = memref.reshape %m(%shape) : (memref<2x3xi64>, memref<?xi32>) -> memref<*xi64>
  %grid = memref.cast %any : memref<*xi64> to memref<?x?xi64>
  %x = memref.load %grid[%c1, %c1] : memref<?x?xi64>
  return %x : i64
}

func.func private @second_byte(%shift: index) -> i64 {
  %c0 = arith.constant 0 : index
  %word = arith.constant 0x0101 : i16
  %x = memref.alloca_scope -> i8 {
    %bytes = memref.alloca() {alignment = 2} : memref<8xi8>
    %words = memref.view %bytes[%shift][] : memref<8xi8> to memref<2xi16>
    memref.store %word, %words[%c0] : memref<2xi16>
    %byte = memref.load %bytes[%shift] : memref<8xi8>
    memref.alloca_scope.return %byte : i8
  }
  %wide = arith.extui %x : i8 to i64
  return %wide : i64
}

func.func private @updated() -> i64 {
  %one = arith.constant 1.0 : f32
  %two = arith.constant 2.0 : f32
  %cell = memref.alloca() : memref<f32>
  memref.store %one, %cell[] : memref<f32>
  %0 = memref.atomic_rmw addf %two, %cell[] : (f32, memref<f32>) -> f32
  %1 = memref.generic_atomic_rmw %cell[] : memref<f32> {
  ^bb0(%old: f32):
    %new = arith.mulf %old, %two : f32
    memref.atomic_yield %new : f32
  }
  %2 = memref.load %cell[] : memref<f32>
  %x = arith.fptosi %2 : f32 to i64
  return %x : i64
}

func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %digits = memref.get_global @digits : memref<2x3xi64>
  %any = memref.cast %digits : memref<2x3xi64> to memref<*xi64>
  %copy = memref.alloca() : memref<2x3xi64>
  memref.copy %digits, %copy : memref<2x3xi64> to memref<2x3xi64>
  %a = call @grown(%c2) : (index) -> i64
  %b = call @misalignment() : () -> i64
  %c = call @size(%any) : (memref<*xi64>) -> i64
  %d = call @reshaped(%digits, %c2) : (memref<2x3xi64>, index) -> i64
  %e = call @second_byte(%c2) : (index) -> i64
  %f = call @updated() : () -> i64
  %g = memref.load %copy[%c0, %c1] : memref<2x3xi64>
  %0 = call @push(%a, %b) : (i64, i64) -> i64
  %1 = call @push(%0, %c) : (i64, i64) -> i64
  %2 = call @push(%1, %d) : (i64, i64) -> i64
  %3 = call @push(%2, %e) : (i64, i64) -> i64
  %4 = call @push(%3, %f) : (i64, i64) -> i64
  %5 = call @push(%4, %g) : (i64, i64) -> i64
  return %5 : i64
}
