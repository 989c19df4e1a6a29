// Amdgpu builds a kernel that finds the gradient of a line's squared error over some points. It
// differentiates the device function, checks the gradient on a simulated grid, and prints LLVM IR for gfx90a.
package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/amdgpu/chipset"
	"github.com/gomlir/gomlir/dialects/amdgpu/eval"
	"github.com/gomlir/gomlir/dialects/amdgpu/kernargs"
	gpueval "github.com/gomlir/gomlir/dialects/gpu/eval"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool/standard"
)

const groups, groupSize = 2, 64

func main() {
	if err := run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(out io.Writer) error {
	module := mlir.NewModule(mlir.NewBuilder(mlir.NewContext(standard.Plugins())))
	b := mlir.NewBuilder(module.Op().Context()).At(mlir.AtEnd(module.Body()))

	// Every work-item adds to the same two derivatives, so the additions must be atomic.
	derivative, err := autodiff.Differentiate(buildLoss(b), autodiff.Request{
		Mode:      autodiff.Reverse,
		Args:      []autodiff.Activity{autodiff.Dup, autodiff.Const, autodiff.Const},
		Results:   []autodiff.Activity{autodiff.ActiveNoNeed},
		AtomicAdd: true,
	})
	if err != nil {
		return err
	}
	dLoss, _ := mlir.As[*llvm.FuncOp](derivative.Func)
	if err := check(out, module, buildKernel(b, dLoss)); err != nil {
		return err
	}
	chip := chipset.Option.Is("gfx90a")
	if err := pass.Apply(module, lower.ToAMDGPU.With(chip), kernargs.Pass.With(chip)); err != nil {
		return err
	}
	return llvmir.Export(out, module)
}

// buildLoss builds the device function
//
//	float loss(global float *line, float x, float y) { float e = line[0]*x + line[1] - y; return e*e; }
func buildLoss(b *mlir.Builder) *llvm.FuncOp {
	params := []mlir.Type{globalPtr(b), mlir.F32, mlir.F32}
	loss := llvm.Func(b, "loss", llvm.NewFuncType(b.Context(), mlir.F32, params, false), llvm.LinkageInternal)
	b = loss.Define(b)
	line, x, y := loss.Args()[0], loss.Args()[1], loss.Args()[2]
	slope, intercept := llvm.Load(b, mlir.F32, line), llvm.Load(b, mlir.F32, llvm.GEP(b, mlir.F32, line, 1))
	e := llvm.FSub(b, llvm.FAdd(b, llvm.FMul(b, slope, x), intercept), y)
	llvm.Return(b, llvm.FMul(b, e, e))
	return loss
}

// buildKernel builds a kernel in which each work-item adds one point's part of the gradient to dLine.
func buildKernel(b *mlir.Builder, dLoss *llvm.FuncOp) *llvm.FuncOp {
	params := slices.Repeat([]mlir.Type{globalPtr(b)}, 4)
	kernel := llvm.Func(b, "gradient", llvm.NewFuncType(b.Context(), nil, params, false), llvm.CConvAMDGPUKernel)
	b = kernel.Define(b)
	line, dLine, xs, ys := kernel.Args()[0], kernel.Args()[1], kernel.Args()[2], kernel.Args()[3]
	first := llvm.Mul(b, rocdl.WorkgroupIDX(b, mlir.I32), llvm.ConstantInt(b, mlir.I32, groupSize))
	i := llvm.Add(b, first, rocdl.WorkitemIDX(b, mlir.I32))
	x, y := llvm.Load(b, mlir.F32, llvm.GEP(b, mlir.F32, xs, i)), llvm.Load(b, mlir.F32, llvm.GEP(b, mlir.F32, ys, i))
	llvm.Call(b, dLoss, []*mlir.Value{line, dLine, x, y, llvm.ConstantFloat(b, mlir.F32, 1)})
	llvm.Return(b)
	return kernel
}

func globalPtr(b *mlir.Builder) mlir.Type { return llvm.NewPtrType(b.Context(), 1) }

// check runs the kernel on the simulated grid, and compares its gradient with the one from calculus.
func check(out io.Writer, module *mlir.ModuleOp, kernel *llvm.FuncOp) error {
	line, got, want := []float32{2, 1}, make([]float32, 2), make([]float32, 2)
	var xs, ys []float32
	for i := range groups * groupSize {
		// Small whole numbers keep the sums exact, in any order.
		x, y := float32(i%8), float32(i%5)
		xs, ys = append(xs, x), append(ys, y)
		e := line[0]*x + line[1] - y
		want[0], want[1] = want[0]+2*e*x, want[1]+2*e
	}
	grid := gpueval.Grid{Blocks: [3]int64{groups, 1, 1}, Threads: [3]int64{groupSize, 1, 1}}
	if err := eval.Launch(interp.New(module), kernel, grid, line, got, xs, ys); err != nil {
		return err
	}
	if !slices.Equal(got, want) {
		return fmt.Errorf("the gradient is %v, but should be %v", got, want)
	}
	_, err := fmt.Fprintln(out, "; the gradient on the simulated grid is", got)
	return err
}
