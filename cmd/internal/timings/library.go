package main

import (
	"context"
	"io"
	"os"

	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/dataflow"
	"github.com/gomlir/gomlir/analysis/dominance"
	"github.com/gomlir/gomlir/analysis/liveness"
	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/analysis/ranges"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/asm/bytecode"
	"github.com/gomlir/gomlir/asm/irdiff"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite/rules"
	"github.com/gomlir/gomlir/togo"
	"github.com/gomlir/gomlir/tool/standard"
	"github.com/gomlir/gomlir/verify"
)

// An entryPoint does what is not timed with the file "in", and returns the call that is.
type entryPoint func() (call func() error, err error)

func onText[T any](call func(ir *mlir.Context, name, text string) (T, error)) entryPoint {
	return func() (func() error, error) {
		text, err := os.ReadFile("in")
		ir := mlir.NewContext(standard.Plugins())
		return func() error { return errorOf(call(ir, "in", string(text))) }, err
	}
}

func onModule(call func(module *mlir.Op) error) entryPoint {
	return func() (func() error, error) {
		text, err := os.ReadFile("in")
		if err != nil {
			return nil, err
		}
		module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "in", string(text))
		return func() error { return call(module) }, err
	}
}

func analysis[T any](analyze func(mlir.OpLike) T) entryPoint {
	return onModule(func(module *mlir.Op) error {
		analyze(module)
		return nil
	})
}

func onBodies[T any](analyze func(*mlir.Region) T) entryPoint {
	return onModule(func(module *mlir.Op) error {
		for function := range module.Region(0).Ops() {
			if body := function.Region(0); body.Entry() != nil {
				analyze(body)
			}
		}
		return nil
	})
}

func errorOf[T any](_ T, err error) error { return err }

func runPass(name, options string) entryPoint {
	return func() (func() error, error) {
		passes := standard.New("gomlir").Passes
		p, err := passes.Configure(passes.Lookup(name), options)
		if err != nil {
			return nil, err
		}
		manager := pass.Manager{Passes: passes, NoVerify: true, Log: io.Discard}
		return onModule(func(module *mlir.Op) error { return manager.Run(context.Background(), module, p) })()
	}
}

func libraryRows() []row {
	entry := func(name, input string, steps int, call entryPoint) row {
		return row{name: name, input: input, steps: steps, fromGo: call}
	}
	return []row{
		entry("asm.Parse", "scalars", 2000, onText(asm.Parse)),
		entry("asm.Print", "scalars", 2000, onModule(func(m *mlir.Op) error { return asm.Print(io.Discard, m) })),
		entry("asm.Reformat", "scalars", 2000, onText(asm.Reformat)),
		entry("bytecode.Read", "scalars", 2000, onText(bytecode.Read)).after("opt --emit-bytecode -o in"),
		entry("bytecode.Write", "scalars", 2000, onModule(func(m *mlir.Op) error { return bytecode.Write(io.Discard, m) })),
		entry("verify.Op", "scalars", 2000, onModule(func(m *mlir.Op) error { return verify.Op(m) })),
		entry("irdiff.Compare", "scalars", 2000, analysis(func(m mlir.OpLike) irdiff.Changes { return irdiff.Compare(m, m) })),
		entry("dominance.NewTree", "llvm", 2000, onBodies(dominance.NewTree)),
		entry("liveness.Analyze", "llvm", 2000, onBodies(liveness.Analyze)),
		entry("loops.Find", "scalars", 2000, analysis(loops.Find)).after("opt --convert-scf-to-cf -o in"),
		entry("dataflow.Constants", "scalars", 2000, analysis(dataflow.Constants)),
		entry("ranges.Analyze", "scalars", 2000, analysis(ranges.Analyze)),
		entry("cost.Model.Total", "scalars", 2000, analysis(cost.Model{Target: new(cost.Default())}.Total)),
		entry("rules.Parse", "rules", 2000, onText(func(ir *mlir.Context, name, text string) (*rules.File, error) {
			return rules.Parse(ir, name, text)
		})),
		entry("interp.Machine.Call", "scalars", 2000, onModule(func(m *mlir.Op) error {
			return errorOf(interp.New(m).Call("f0", 3, 0.5, 100))
		})),
		entry("autodiff.Differentiate", "floats", 400, onModule(func(m *mlir.Op) error {
			return errorOf(autodiff.Differentiate(m.Region(0).Entry().First(), autodiff.Request{Mode: autodiff.Reverse}))
		})),
		entry("llvmir.Export", "llvm", 2000, onModule(func(m *mlir.Op) error { return llvmir.Export(io.Discard, m) })),
		entry("llvmir.Import", "llvm", 2000, onText(func(ir *mlir.Context, name, text string) (*mlir.ModuleOp, error) {
			return llvmir.Import(ir, name, text)
		})).after("translate --mlir-to-llvmir -o in"),
		entry("lower.ToGo", "scalars", 400, onModule(func(m *mlir.Op) error {
			return errorOf(lower.ToGo(context.Background(), m, togo.Options{Package: "p"}))
		})),
	}
}
