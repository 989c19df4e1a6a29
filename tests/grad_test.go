package tests

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/internal/test/tooltest"
)

func TestGradCommands(t *testing.T) {
	const program = `func.func @f(%x: f64, %m: memref<?xf64>, %i: index) -> f64 {
		%y = memref.load %m[%i] : memref<?xf64>
		%r = arith.mulf %x, %y : f64
		return %r : f64
	}
	func.func @square(%x: f64) -> f64 {
		%r = arith.mulf %x, %x : f64
		return %r : f64
	}
	func.func @slope(%x: f64) -> f64 {
		%r = enzyme.jacobian @square(%x) <{activity = [#enzyme.activity<enzyme_active>], ret_activity = [#enzyme.activity<enzyme_active>]}> : (f64) -> f64
		return %r : f64
	}
	func.func @stopped(%x: f64) -> f64 {
		%r = enzyme.ignore_derivatives %x : f64 -> f64
		return %r : f64
	}
	llvm.func @sin(f64) -> f64
	llvm.func @c(%p: !llvm.ptr) -> f64 {
		%x = llvm.load %p : !llvm.ptr -> f64
		%r = llvm.call @sin(%x) : (f64) -> f64
		llvm.return %r : f64
	}
	llvm.func @c_stopped(%x: f64) -> f64 {
		%r = enzyme.ignore_derivatives %x : f64 -> f64
		llvm.return %r : f64
	}`
	for _, c := range []struct {
		args      []string
		out, errs string
		status    int
	}{
		{args: []string{"grad", "-e", "f", "-", "-2", "[3, 4]", "1"}, out: "-8.0\nd/d%arg0 = 4.0\nd/d%arg1 = [0.0, -2.0]\n"},
		{args: []string{"grad", "-e", "f", "--wrt", "1", "-", "2", "[3, 4]", "0"}, out: "6.0\nd/d%arg1 = [2.0, 0.0]\n"},
		{args: []string{"grad", "-e", "slope", "-", "3"}, out: "6.0\nd/d%arg0 = 2.0\n"},
		{args: []string{"grad", "-e", "c", "-", "dense<0.0> : tensor<2xf64>"}, out: "0.0\nd/d%arg0 = [1.0, 0.0]\n"},
		{args: []string{"grad", "-e", "c_stopped", "-", "3"}, out: "3.0\nd/d%arg0 = 0.0\n"},
		{args: []string{"gradcheck", "-e", "f", "--wrt", "0,1", "-", "2", "[3, 4]", "1"},
			out: "forward and reverse mode agree with finite differences\n"},
		{args: []string{"gradcheck", "-e", "stopped", "-", "2"},
			errs: ":14:2: error: in reverse mode, the derivative of result #0 by %arg0 is 0", status: 1},
		{args: []string{"grad", "-e", "f", "-", "2", "[3, 4]", "2"}, errs: ":2:8: error: 'memref.load' op is out of bounds", status: 1},
		{args: []string{"grad", "-e", "f", "-", "2"}, errs: "the command line has 1 arguments", status: 1},
		{args: []string{"grad", "--wrt", "x", "-"}, errs: "such as 0,1", status: 2},
		{args: []string{"gradcheck"}, errs: "gradcheck needs a file", status: 2},
	} {
		out, errs, status := tooltest.Run(program, c.args...)
		assert.Equal(t, c.out, out, c.args)
		assert.Contains(t, errs, c.errs, c.args)
		assert.Equal(t, c.status, status, "%v: %s", c.args, errs)
	}
}
