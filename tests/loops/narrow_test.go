package loops_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/internal/test/tooltest"
)

func TestBoundsStayWithinANarrowIndex(t *testing.T) {
	const program = `module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32>} {
		func.func @rounds(%from: index, %to: index) -> index {
		  %m = memref.alloca() : memref<index>
		  %c0 = arith.constant 0 : index
		  %c1 = arith.constant 1 : index
		  affine.store %c0, %m[] : memref<index>
		  affine.for %i = %from to %to step 1000000 {
		    %n = affine.load %m[] : memref<index>
		    %next = arith.addi %n, %c1 : index
		    affine.store %next, %m[] : memref<index>
		  }
		  %r = affine.load %m[] : memref<index>
		  return %r : index
		}
		func.func @main() -> index {
		  %from = arith.constant -2147483640 : index
		  %to = arith.constant 2147483647 : index
		  %r = call @rounds(%from, %to) : (index, index) -> index
		  return %r : index
		}
	}`
	for _, name := range []string{"affine-loop-tile{tile-size=5}", "affine-loop-unroll", "affine-loop-normalize"} {
		out, _ := tooltest.Opt(t, program, "--pass-pipeline=builtin.module(func.func("+name+"))")
		got, err := tooltest.Call(tooltest.Parse(t, out), "main")
		require.NoError(t, err, name)
		assert.Equal(t, "4295", got, name)
	}
}
