// gives: 3, 0
func.func @signedness() -> (i8, i8) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %step = arith.constant 50 : i8
  %end = arith.constant 150 : i8
  %unsigned = scf.for unsigned %i = %zero to %end step %step iter_args(%n = %zero) -> i8 : i8 {
    %next = arith.addi %n, %one : i8
    scf.yield %next : i8
  }
  %signed = scf.for %i = %zero to %end step %step iter_args(%n = %zero) -> i8 : i8 {
    scf.yield %one : i8
  }
  return %unsigned, %signed : i8, i8
}

// gives: 18
func.func @threads() -> index {
  %sum = memref.alloca() : memref<index>
  %zero = arith.constant 0 : index
  memref.store %zero, %sum[] : memref<index>
  scf.forall (%i, %j) = (1, 0) to (6, 2) step (2, 1) {
    %old = memref.load %sum[] : memref<index>
    %new = arith.addi %old, %i : index
    memref.store %new, %sum[] : memref<index>
  }
  %r = memref.load %sum[] : memref<index>
  return %r : index
}

// fails: has a step that is not positive
func.func @stuck() {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.for %i = %zero to %one step %zero {}
  return
}
