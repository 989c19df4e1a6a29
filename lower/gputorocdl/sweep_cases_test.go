package gputorocdl_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/verify"
)

// A variant is one instance of a template.
type variant struct {
	source string
	// forms has the variant as device code whose symbols start with @f.
	forms []string
}

// sweepTemplates returns the templates in testdata/sweep, and the example of each rocdl op.
func sweepTemplates(t *testing.T) (templates []string) {
	files, err := filepath.Glob("testdata/sweep/*.txt")
	require.NoError(t, err)
	for _, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		templates = append(templates, irtest.Templates(string(text))...)
	}
	for op := range rocdl.Dialect.Defs.AllOps() {
		templates = append(templates, strings.ReplaceAll(op.Def.Example, "\n", " "))
	}
	return templates
}

// variantsOf returns the valid instances of a template, grouped by their last op. One that defines @f stands as it is.
func variantsOf(t *testing.T, ctx *mlir.Context, template string) [][]variant {
	byOp := map[string][]variant{}
	var lastErr error
	for _, source := range irtest.ExpandChoices(template) {
		op, forms := "", []string{source}
		if strings.Contains(source, "@f") {
			_, lastErr = parseDevice(ctx, source)
		} else {
			op, forms, lastErr = wrap(ctx, source)
		}
		if lastErr == nil {
			byOp[op] = append(byOp[op], variant{source, forms})
		}
	}
	assert.NotEmpty(t, byOp, "%s: %v", template, lastErr)
	var groups [][]variant
	for _, op := range slices.Sorted(maps.Keys(byOp)) {
		groups = append(groups, byOp[op])
	}
	return groups
}

// wrap puts ops in a function, whose arguments differ between lanes, and in a kernel, whose arguments do not.
// LLVM picks other instructions for each. Both keep the results of the last op, whose name is returned too.
func wrap(ctx *mlir.Context, ops string) (name string, forms []string, err error) {
	body, err := asm.ParseFragment(ctx, "template", ops)
	if err != nil {
		return "", nil, err
	}
	entry, last := body.Entry(), body.Entry().Last()
	b := mlir.NewBuilder(ctx)
	fn := funcs.Func(b, "f", ctx.FunctionType(mlir.TypesOf(entry.Args()), mlir.TypesOf(last.Results())))
	fn.Body().TakeBlocks(body, nil)
	end := funcs.Return(b.At(mlir.AtEnd(entry)), last.Results())
	if err := verify.Op(fn); err != nil {
		return "", nil, err
	}
	forms = append(forms, fn.Op().String())

	end.Op().SetOperands()
	for _, v := range last.Results() {
		if mlir.AnyOf(mlir.AnyInteger, mlir.Index, mlir.AnyFloat, mlir.AnyVector).Accepts(v.Type()) {
			out := entry.AddArg(ctx.MemRefType(nil, v.Type(), nil, ctx.IntAttr(mlir.I64, rocdl.GlobalSpace)), last.Loc())
			memref.Store(b.At(mlir.Before(end)), v, out)
		}
	}
	fn.Op().SetProp("function_type", ctx.FunctionType(mlir.TypesOf(entry.Args()), nil))
	fn.Op().SetAttr(gpu.KernelAttrName, mlir.UnitValue)
	return last.Name(), append(forms, fn.Op().String()), nil
}

func parseDevice(ctx *mlir.Context, code string) (*mlir.Op, error) {
	return asm.Parse(ctx, "device.mlir", "gpu.module @device {\n"+code+"\n}")
}
