// Gpu-gradient differentiates a function that launches a kernel with shared memory and a barrier. It
// checks the gradient on the simulated grid, and prints the kernel and its derivative as LLVM IR for gfx90a.
package main

import (
	_ "embed"
	"fmt"
	"io"
	"log"
	"os"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/amdgpu/chipset"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool/standard"
)

//go:embed springs.mlir
var springs string

const rings, beads = 2, 64

func main() {
	if err := run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(out io.Writer) error {
	module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "springs.mlir", springs)
	if err != nil {
		return err
	}
	// The new function takes each buffer with its shadow, and returns the derivative by the stiffness.
	energies := mlir.NewSymbolTable(module).Lookup("energies")
	if _, err := autodiff.Differentiate(energies, autodiff.Request{Mode: autodiff.Reverse, Name: "gradient"}); err != nil {
		return err
	}
	if err := check(out, interp.New(module)); err != nil {
		return err
	}
	if err := pass.Apply(module, lower.ToAMDGPU.With(chipset.Option.Is("gfx90a"))); err != nil {
		return err
	}
	return llvmir.Export(out, module)
}

// check compares the gradient of the total energy with the one from calculus. Small whole numbers keep the sums exact, in any order.
func check(out io.Writer, machine *interp.Machine) error {
	const stiffness float32 = 3
	x, dx, energy := make([]float32, rings*beads), make([]float32, rings*beads), make([]float32, rings*beads)
	for i := range x {
		x[i] = float32(i * i % 7)
	}
	want, wantByStiffness := make([]float32, len(x)), float32(0)
	for i := range x {
		next := i - i%beads + (i+1)%beads
		stretch := x[next] - x[i]
		want[i] -= 2 * stiffness * stretch
		want[next] += 2 * stiffness * stretch
		wantByStiffness += stretch * stretch
	}
	results, err := machine.Call("gradient", stiffness, x, dx, energy, slices.Repeat([]float32{1}, len(x)))
	if err != nil {
		return err
	}
	byStiffness := float32(results[0].Float())
	if !slices.Equal(dx, want) || byStiffness != wantByStiffness {
		return fmt.Errorf("the gradient is %v and %v, but should be %v and %v", byStiffness, dx, wantByStiffness, want)
	}
	_, err = fmt.Fprintf(out, "; on the simulated grid, the derivative by the stiffness is %v, and by the first beads %v\n",
		byStiffness, dx[:4])
	return err
}
