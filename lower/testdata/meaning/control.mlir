// The dialects cf, scf and affine. meaning_test.go says how to read the templates.
// -----
// T: i3 i8 i64 index
// U: · unsigned
func.func @f(%from: $T, %to: $T, %step: $T) -> ($T, i32) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %last, %count = scf.for $U %i = %from to %to step %step iter_args(%l = %from, %n = %zero) -> ($T, i32) : $T {
    %m = arith.addi %n, %one : i32
    scf.yield %i, %m : $T, i32
  }
  return %last, %count : $T, i32
}

// U,E: ·,127 ·,120 ·,100 unsigned,255 unsigned,200
// S: 1 8 27 28 100
func.func @f(%from: i8) -> i8 {
  %to = arith.constant $E : i8
  %step = arith.constant $S : i8
  %sum = scf.for $U %i = %from to %to step %step iter_args(%s = %from) -> i8 : i8 {
    %t = arith.addi %s, %i : i8
    scf.yield %t : i8
  }
  return %sum : i8
}

func.func @f(%to: index, %distance: index {test.below = 9}, %step: index {test.below = 5}) -> (index, index) {
  %from = arith.subi %to, %distance : index
  %sum = scf.parallel (%i, %j) = (%from, %from) to (%to, %to) step (%step, %step) init (%to) -> index {
    %both = arith.xori %i, %j : index
    scf.reduce(%both : index) {
    ^bb0(%x: index, %y: index):
      %z = arith.addi %x, %y : index
      scf.reduce.return %z : index
    }
  }
  scf.forall (%i) = (%from) to (%to) step (%step) {
    vector.print %i : index
  }
  %last = affine.for %i = %from to %to step 3 iter_args(%l = %to) -> index {
    affine.yield %i : index
  }
  return %sum, %last : index, index
}

// C: 1 -1 2147483648 4294967296 -9223372036854775808
func.func @f(%x: index) -> i32 {
  %r = scf.index_switch %x -> i32
  case 0 {
    %a = arith.constant 1 : i32
    scf.yield %a : i32
  }
  case $C {
    %b = arith.constant 2 : i32
    scf.yield %b : i32
  }
  default {
    %c = arith.constant 3 : i32
    scf.yield %c : i32
  }
  return %r : i32
}

// T: i2 i64 i128
func.func @f(%x: $T) -> $T {
  %next = arith.muli %x, %x : $T
  cf.switch %x : $T, [default: ^end(%x : $T), -1: ^end(%next : $T), -2: ^end(%next : $T)]
^end(%r: $T):
  return %r : $T
}

// O: floordiv ceildiv mod
// D: 1 2 7 s0
func.func @f(%x: index, %y: index) -> index {
  %r = affine.apply affine_map<(d0)[s0] -> (d0 $O $D)>(%x)[%y]
  return %r : index
}

func.func @f(%x: index {test.below = 50}, %y: index {test.below = 50}) -> (index, index, index) {
  %low = affine.min affine_map<(d0, d1) -> (d0 * 3 - d1, d1 ceildiv 4, 20)>(%x, %y)
  %high = affine.max affine_map<(d0, d1) -> (d0 - d1 * 2, (d0 - d1) mod 5)>(%x, %y)
  %r = affine.if affine_set<(d0, d1) : (d0 - d1 >= 0, d0 mod 2 == 0)>(%x, %y) -> index {
    affine.yield %x : index
  } else {
    affine.yield %y : index
  }
  return %low, %high, %r : index, index, index
}

func.func @f(%x: index, %n: index {test.below = 9}, %i: index {test.below = 9}) -> (index, index, index, index) {
  %digits:3 = affine.delinearize_index %x into (%n, 3) : index, index, index
  %r = affine.linearize_index [%i, %digits#1, %digits#2] by (%n, 3) : index
  return %digits#0, %digits#1, %digits#2, %r : index, index, index, index
}

// K,T: addf,f32 mulf,f64 maximumf,f32 minimumf,f32 addi,i8 muli,i32 andi,i8 ori,i64
func.func @f(%x: $T, %n: index {test.below = 4}) -> $T {
  %r = affine.parallel (%i, %j) = (0, 0) to (symbol(%n), 3) step (1, 2) reduce ("$K") -> $T {
    affine.yield %x : $T
  }
  return %r : $T
}
