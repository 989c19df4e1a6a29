// FLAGS: --cse
// FLAGS: --pass-pipeline=builtin.module(func.func(cse,canonicalize))
func.func @dominance(%x: i32, %c: i1) -> i32 {
  %a = arith.muli %x, %x : i32
  cf.cond_br %c, ^left, ^right
^left:
  %b = arith.muli %x, %x : i32
  %l = arith.subi %b, %x : i32
  cf.br ^join(%l : i32)
^right:
  %r = arith.subi %a, %x : i32
  cf.br ^join(%r : i32)
^join(%p: i32):
  %j = arith.subi %a, %x : i32
  %s = arith.xori %p, %j : i32
  return %s : i32
}
func.func @reads(%m: memref<i32>, %c: i1) -> (i32, i32, i32, i32) {
  %a = memref.load %m[] : memref<i32>
  %t = memref.alloca() : memref<i32>
  %b = memref.load %m[] : memref<i32>
  scf.if %c {
    %inner = memref.load %m[] : memref<i32>
    memref.store %inner, %t[] : memref<i32>
  }
  %d = memref.load %m[] : memref<i32>
  "d.unknown"() : () -> ()
  %e = memref.load %m[] : memref<i32>
  return %a, %b, %d, %e : i32, i32, i32, i32
}
func.func @regions(%x: f32, %c: i1) -> (f32, f32) {
  %minus = arith.constant -0.0 : f32
  %plus = arith.constant 0.0 : f32
  %a = scf.if %c -> f32 { %n = math.exp %x : f32 scf.yield %n : f32 } else { scf.yield %minus : f32 }
  %b = scf.if %c -> f32 { %n = math.exp %x : f32 scf.yield %n : f32 } else { scf.yield %minus : f32 }
  "d.maybe_isolated"() ({
    %again = arith.constant 0.0 : f32
    "d.use"(%again, %plus) : (f32, f32) -> ()
  }) : () -> ()
  return %a, %b : f32, f32
}
// -----
%early = arith.addi %b, %b : i8
%a = arith.constant 1 : i8
%b = arith.constant 1 : i8
"d.use"(%early, %a, %b) : (i8, i8, i8) -> ()
