package lower

import (
	"context"
	"math"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/cleanup"
	"github.com/gomlir/gomlir/pass/cse"
	"github.com/gomlir/gomlir/pass/licm"
	"github.com/gomlir/gomlir/pass/memslot"
	"github.com/gomlir/gomlir/rewrite/convert"
	"github.com/gomlir/gomlir/togo"
)

// ForGo is prepare-for-go. It leaves the ops that package togo prints, and lowers the others as [ToLLVM] would.
var ForGo = &pass.Pass{
	Name: "prepare-for-go",
	Doc:  "lowers what cannot be printed as Go, and does what Go's compiler does not, such as hoisting from loops.",
	On:   mlir.ModuleDef.Name,
	Run:  prepareForGo,
}

func prepareForGo(r *pass.Run) error {
	hasTensors := tollvm.HasType(mlir.AnyTensor.Accepts)
	unfit := func(op *mlir.Op) bool { return !togo.Knows(op) || hasTensors(op) }
	for before := math.MaxInt; ; {
		if err := r.PrepareFor(unfit); err != nil {
			return err
		}
		left := count(r.Op, unfit)
		if left == 0 || left >= before {
			break
		}
		if err := r.Apply(unknownToLLVM, cleanup.ReconcileCasts); err != nil {
			return err
		}
		before = left
	}
	if count(r.Op, func(op *mlir.Op) bool { return op.Def() == llvm.AllocaDef }) > 0 {
		if err := r.Apply(memslot.SROA, memslot.Mem2Reg); err != nil {
			return err
		}
	}
	return r.Apply(licm.Pass, cse.Pass)
}

func count(root *mlir.Op, test func(*mlir.Op) bool) (n int) {
	for op := range root.Walk() {
		if test(op) {
			n++
		}
	}
	return n
}

var unknownToLLVM = &pass.Pass{
	Name: "convert-to-llvm-for-go",
	Doc:  "converts to the LLVM dialect the ops that cannot be printed as Go.",
	Run: func(r *pass.Run) error {
		return tollvm.NewTypes(r.Op).RunAll(r, convert.Target{Check: func(op *mlir.Op) convert.Legality {
			if togo.Knows(op) {
				return convert.Legal
			}
			return convert.Unknown
		}})
	},
}

// ToGo runs [ForGo] on a module, and prints what that makes of it.
func ToGo(ctx context.Context, module *mlir.Op, options togo.Options) ([]byte, error) {
	if err := (&pass.Manager{}).Run(ctx, module, ForGo); err != nil {
		return nil, err
	}
	if options.Substitute == nil {
		options.Substitute = tollvm.NewTypes(module).Of
	}
	more := options.More
	options.More = func(p *togo.Printer) {
		p.Declare("", "// An index has 64 bits, so this stops the build where an int has fewer.\nconst _ uint = 1 << 63")
		if more != nil {
			more(p)
		}
	}
	return options.Print(module)
}
