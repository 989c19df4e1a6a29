package release

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool/standard"
	"github.com/gomlir/gomlir/verify"
)

var record = flag.String("record", "", "write a release's samples to this `folder`")

func TestRecord(t *testing.T) {
	if *record == "" {
		t.Skip("only .ci/record-release runs this")
	}
	write := func(name, text string) { require.NoError(t, os.WriteFile(name, []byte(text), 0o600)) }
	write(filepath.Join(*record, "flags.txt"), strings.Join(commandLine(t), "\n")+"\n")

	ctx := mlir.NewContext(standard.Plugins(), mlir.AllowUnregistered)
	for _, name := range ctx.DialectNames() {
		if modules := examples(t, ctx, ctx.Dialect(name)); modules != nil {
			write(filepath.Join(*record, "text", name+".mlir"), strings.Join(modules, separator))
		}
	}
	texts, _ := filepath.Glob(filepath.Join(*record, "text", "*.mlir"))
	for _, custom := range texts {
		write(genericName(custom), asGeneric(t, custom))
	}
	files, _ := filepath.Glob(filepath.Join(*record, "rules", "*.rules"))
	for _, rules := range files {
		write(rules+".generic", applyRules(t, rules))
	}
}

// examples returns a module for each example of a dialect that is valid without particular surroundings.
func examples(t testing.TB, ctx *mlir.Context, dialect *mlir.DialectInfo) (modules []string) {
	add := func(name string, module *mlir.Op, err error) {
		if err == nil {
			err = verify.Op(module)
		}
		if err != nil {
			t.Logf("%s has no sample: %v", name, err)
		} else {
			modules = append(modules, asm.PrintOptions{}.String(module))
		}
	}
	for info := range dialect.Ops() {
		module, err := asm.Parse(ctx, "example", info.Def().Example)
		if err != nil {
			module, err = inUnknownOp(ctx, info.Def().Example)
		}
		add(info.Name(), module, err)
	}
	for info := range dialect.Attrs() {
		var example string
		if def := info.TypeDef(); def != nil {
			example = def.Example
		} else {
			example = info.AttrDef().Example
		}
		if example != "" {
			module, err := asm.Parse(ctx, "example", "module attributes {sample.value = "+example+"} {}")
			add(info.Name(), module, err)
		}
	}
	return modules
}

// inUnknownOp puts a fragment in an op of no dialect, which gets the benefit of the doubt as its parent.
func inUnknownOp(ctx *mlir.Context, fragment string) (*mlir.Op, error) {
	body, err := asm.ParseFragment(ctx, "example", fragment)
	if err != nil {
		return nil, err
	}
	b := mlir.NewBuilder(ctx)
	module := mlir.NewModule(b)
	for _, op := range slices.Collect(body.Entry().Ops()) {
		if mlir.IsSymbol(op) {
			module.Body().Append(op)
		}
	}
	for block := range body.Blocks() {
		if block.Terminator() == nil {
			b.At(mlir.AtEnd(block)).Build(ctx.OpNamed("sample.end"), new(mlir.Parts))
		}
	}
	b.At(mlir.AtEnd(module.Body())).Build(ctx.OpNamed("sample.scope"), &mlir.Parts{Regions: []*mlir.Region{body}})
	return module.Op(), nil
}
