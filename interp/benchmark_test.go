package interp_test

import (
	"testing"

	"github.com/stretchr/testify/require"
)

const kernels = `
func.func @integers(%n: i64) -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %r = scf.for %i = %zero to %n step %one iter_args(%h = %one) -> i64 : i64 {
    %a = arith.muli %h, %i : i64
    %b = arith.xori %a, %n : i64
    %c = arith.shrui %b, %one : i64
    %less = arith.cmpi ult, %c, %h : i64
    %d = arith.select %less, %b, %c : i64
    %e = arith.addi %d, %i : i64
    scf.yield %e : i64
  }
  return %r : i64
}

func.func @memory(%n: index) -> f64 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %start = arith.constant 0.5 : f64
  %m = memref.alloca(%n) : memref<?xf64>
  %r = scf.for %i = %zero to %n step %one iter_args(%sum = %start) -> f64 {
    %x = memref.load %m[%i] : memref<?xf64>
    %y = arith.mulf %x, %start : f64
    %z = arith.addf %y, %sum : f64
    memref.store %z, %m[%i] : memref<?xf64>
    scf.yield %z : f64
  }
  return %r : f64
}

llvm.func @calls(%n: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %small = llvm.icmp "sle" %n, %one : i32
  llvm.cond_br %small, ^end(%n : i32), ^recurse
^recurse:
  %a = llvm.sub %n, %one overflow<nsw> : i32
  %b = llvm.sub %a, %one overflow<nsw> : i32
  %x = llvm.call @calls(%a) : (i32) -> i32
  %y = llvm.call @calls(%b) : (i32) -> i32
  %sum = llvm.add %x, %y overflow<nsw> : i32
  llvm.br ^end(%sum : i32)
^end(%r: i32):
  llvm.return %r : i32
}`

func BenchmarkRun(b *testing.B) {
	for _, kernel := range []struct {
		name string
		n    int
	}{{"integers", 100_000}, {"memory", 100_000}, {"calls", 22}} {
		b.Run(kernel.name, func(b *testing.B) {
			m := load(b, kernels)
			var ops int64
			for b.Loop() {
				_, err := m.Call(kernel.name, kernel.n)
				require.NoError(b, err)
				ops += m.Steps()
			}
			b.ReportMetric(float64(ops)/b.Elapsed().Seconds()/1e6, "Mops/s")
		})
	}
}
