// Code for the folds and patterns of branches, regions and calls.

func.func private @use(i8)

func.func @forwarded(%c: i1, %x: i8, %y: i8) -> i8 {
  cf.cond_br %c, ^left, ^right
^left:
  call @use(%x) : (i8) -> ()
  cf.br ^forward(%x : i8)
^right:
  call @use(%y) : (i8) -> ()
  cf.cond_br %c, ^forward(%x : i8), ^last
^last:
  call @use(%x) : (i8) -> ()
  cf.br ^forward(%y : i8)
^forward(%v: i8):
  cf.br ^end(%v : i8)
^end(%r: i8):
  return %r : i8
}

func.func @passed_through(%c: i1, %d: i1, %x: i8, %y: i8) -> i8 {
  cf.cond_br %d, ^end(%x : i8), ^choose
^choose:
  cf.cond_br %c, ^left, ^right
^left:
  call @use(%x) : (i8) -> ()
  cf.br ^forward(%x : i8)
^right:
  call @use(%y) : (i8) -> ()
  cf.br ^forward(%y : i8)
^forward(%v: i8):
  cf.br ^end(%v : i8)
^end(%r: i8):
  return %r : i8
}

func.func @no_cases(%x: i8) -> i8 {
  cf.switch %x : i8, [default: ^end]
^end:
  return %x : i8
}

func.func private @square(%x: i8) -> i8 {
  %r = arith.muli %x, %x : i8
  return %r : i8
}

func.func @known_callee(%x: i8) -> i8 {
  %f = constant @square : (i8) -> i8
  %r = call_indirect %f(%x) : (i8) -> i8
  return %r : i8
}

func.func @one_block(%x: i8) -> i8 {
  %r = scf.execute_region -> i8 {
    func.call @use(%x) : (i8) -> ()
    scf.yield %x : i8
  }
  return %r : i8
}

func.func @nested_ifs(%c: i1, %d: i1, %x: i8) {
  scf.if %c {
    scf.if %d {
      func.call @use(%x) : (i8) -> ()
    }
  }
  return
}

func.func @constant_if(%x: i8) {
  %true = arith.constant true
  scf.if %true {
    func.call @use(%x) : (i8) -> ()
  }
  return
}

func.func @opposite_if(%c: i1, %x: i8, %y: i8) -> i1 {
  %true = arith.constant true
  %false = arith.constant false
  %not = arith.xori %c, %true : i1
  %r = scf.if %not -> i1 {
    func.call @use(%x) : (i8) -> ()
    scf.yield %true : i1
  } else {
    func.call @use(%y) : (i8) -> ()
    scf.yield %false : i1
  }
  return %r : i1
}

func.func @swapped_loop(%x: i4, %y: i4) -> (i4, i4) {
  %one = arith.constant 1 : i4
  %r:2 = scf.while (%a = %x, %b = %y) : (i4, i4) -> (i4, i4) {
    %c = arith.cmpi ult, %a, %b : i4
    scf.condition(%c) %b, %a : i4, i4
  } do {
  ^bb0(%b: i4, %a: i4):
    %up = arith.addi %a, %one : i4
    %down = arith.subi %b, %a : i4
    scf.yield %up, %down : i4, i4
  }
  return %r#0, %r#1 : i4, i4
}

func.func @guarded_loop(%x: i8) -> i8 {
  %one = arith.constant 1 : i8
  %nine = arith.constant 9 : i8
  %r = scf.while (%a = %x) : (i8) -> i8 {
    %c = arith.cmpi ult, %a, %nine : i8
    scf.if %c {
      func.call @use(%a) : (i8) -> ()
    }
    scf.condition(%c) %a : i8
  } do {
  ^bb0(%a: i8):
    %next = arith.addi %a, %one : i8
    scf.yield %next : i8
  }
  return %r : i8
}

func.func @repeated_test(%x: i4, %end: i4) -> i4 {
  %one = arith.constant 1 : i4
  %r = scf.while (%a = %x) : (i4) -> i4 {
    %c = arith.cmpi ult, %a, %end : i4
    scf.condition(%c) %a : i4
  } do {
  ^bb0(%a: i4):
    %again = arith.cmpi ult, %a, %end : i4
    %step = arith.select %again, %one, %end : i4
    %next = arith.addi %a, %step : i4
    scf.yield %next : i4
  }
  return %r : i4
}

func.func @mapped_once(%m: memref<4xi8>, %x: i8) {
  scf.forall (%i, %j) in (1, 4) {
    %at = arith.addi %i, %j : index
    memref.store %x, %m[%at] : memref<4xi8>
  } {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
  return
}

func.func @affine_control(%m: memref<4xi8>, %x: i8, %n: index) {
  %four = arith.constant 4 : index
  %one = arith.constant 1 : index
  affine.if affine_set<(d0)[s0] : (d0 - s0 >= 0)>(%n)[%one] {
    affine.store %x, %m[0] : memref<4xi8>
  } else {
  }
  affine.parallel (%i) = (0) to (symbol(%four)) {
    affine.store %x, %m[%i] : memref<4xi8>
  }
  return
}

func.func @broadcast_twice(%m: memref<2xindex>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    %once = gpu.subgroup_broadcast %tx, first_active_lane : index
    %twice = gpu.subgroup_broadcast %once, first_active_lane : index
    memref.store %twice, %m[%tx] : memref<2xindex>
    gpu.terminator
  }
  return
}

func.func @barrier_twice(%m: memref<2xindex>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    memref.store %tx, %m[%tx] : memref<2xindex>
    amdgpu.lds_barrier
    amdgpu.lds_barrier
    %other = memref.load %m[%c1] : memref<2xindex>
    amdgpu.lds_barrier
    memref.store %other, %m[%tx] : memref<2xindex>
    gpu.terminator
  }
  return
}
