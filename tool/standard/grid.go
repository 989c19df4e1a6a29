package standard

import (
	"errors"
	"strconv"
	"strings"

	amdgpueval "github.com/gomlir/gomlir/dialects/amdgpu/eval"
	"github.com/gomlir/gomlir/dialects/gpu"
	gpueval "github.com/gomlir/gomlir/dialects/gpu/eval"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool"
)

// A launchGrid is the grid that flags gave for running a kernel, if any did.
type launchGrid struct {
	gpueval.Grid
	given bool
}

func gridFlags(c *tool.Call) *launchGrid {
	grid := &launchGrid{Grid: gpueval.Grid{Blocks: [3]int64{1, 1, 1}, Threads: [3]int64{1, 1, 1}}}
	sizes := func(axes *[3]int64) func(string) error {
		return func(text string) (err error) {
			for axis, size := range strings.SplitN(text, ",", len(axes)) {
				if axes[axis], err = strconv.ParseInt(size, 10, 32); err != nil || axes[axis] < 1 {
					return errors.New("want one to three positive numbers, with commas between them")
				}
			}
			grid.given = true
			return nil
		}
	}
	c.Flags("Kernels").Func("blocks", "run the function as a kernel, on `x,y,z` workgroups of a simulated GPU", sizes(&grid.Blocks))
	c.Flags("Kernels").Func("threads", "run the function as a kernel, with `x,y,z` work-items in a workgroup", sizes(&grid.Threads))
	return grid
}

// kernelsOf returns the gpu.module that has the kernel to be launched, or else the module itself.
func kernelsOf(module *mlir.Op, name string, grid *launchGrid) *mlir.Op {
	if grid.given {
		for kernels := range mlir.All[*gpu.ModuleOp](module) {
			if mlir.NewSymbolTable(kernels).Lookup(strings.TrimPrefix(name, "@")) != nil {
				return kernels.Op()
			}
		}
	}
	return module
}

func (g *launchGrid) call(m *interp.Machine, fn mlir.Function, args []any) ([]interp.Typed, error) {
	if g.given {
		return nil, amdgpueval.Launch(m, fn, g.Grid, args...)
	}
	return m.CallFunction(fn, args...)
}
