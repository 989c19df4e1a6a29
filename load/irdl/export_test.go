package irdl_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/asm/bytecode"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/load/irdl"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool/standard"
	"github.com/gomlir/gomlir/verify"
)

var boxDef = &mlir.TypeDef{
	Name: "own.box", Params: mlir.Props{{Name: "elem", Is: mlir.TypeAttrOf(mlir.AnyInteger)}}, Format: "`<` $elem `>`",
}

var ownDialect = &mlir.Dialect{Name: "own", Defs: &mlir.Definitions{
	Syntax: asm.Syntax,
	Types:  []mlir.TypeEntry{{Def: boxDef}},
	Ops: []mlir.OpEntry{
		{Def: &mlir.OpDef{
			Name:     "own.add",
			Operands: mlir.Fields{{Name: "lhs"}, {Name: "rhs", Is: mlir.Like(mlir.AnyFloat)}},
			Results:  mlir.Fields{{Name: "sum"}},
			Traits:   mlir.Traits{mlir.SameTypes},
		}},
		{Def: &mlir.OpDef{
			Name:     "own.pack",
			Operands: mlir.Fields{{Name: "maybeMask", Is: mlir.I1, Optional: true}, {Name: "sizes", Is: mlir.Index, Variadic: true}},
			Results:  mlir.Fields{{Name: "sizes_", Is: boxDef}},
			Props:    mlir.Props{{Name: "label", Is: mlir.String}, {Name: "weight", Is: mlir.Int32, Optional: true}},
		}},
		{Def: &mlir.OpDef{Name: "own.scope", Regions: mlir.Regions{{Name: "body", Blocks: mlir.OneBlock}}}},
		{Def: &mlir.OpDef{Name: "own.dotted.name"}},
	},
}}

func exported(t *testing.T, text string) (flag string) {
	path := filepath.Join(t.TempDir(), "dialect.irdl")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return "--irdl-file=" + path
}

func TestMLIRVerifiesAnExportedDialect(t *testing.T) {
	ctx := mlir.NewContext(ownDialect, mlir.AllowUnregistered)
	text := irdl.Export(ctx.Dialect("own"))
	assert.Contains(t, text, `// "own.dotted.name" is left out`)
	flag := exported(t, text)
	const sizes = "operandSegmentSizes = array<i32: 1, 2>"
	for op, valid := range map[string]bool{
		`"own.add"(%f, %f) : (f32, f32) -> f32`:                                                      true,
		`"own.add"(%v, %v) : (vector<2xf16>, vector<2xf16>) -> vector<2xf16>`:                        true,
		`"own.add"(%f, %f) : (f32, f32) -> f64`:                                                      false,
		`"own.add"(%i, %i) : (index, index) -> index`:                                                false,
		`"own.add"(%f) : (f32) -> f32`:                                                               false,
		`"own.pack"(%b, %i, %i) <{label = "a", ` + sizes + `}> : (i1, index, index) -> !own.box<i8>`: true,
		`"own.pack"(%b, %i, %i) <{label = 1, ` + sizes + `}> : (i1, index, index) -> !own.box<i8>`:   false,
		`"own.pack"(%b, %i, %i) <{` + sizes + `}> : (i1, index, index) -> !own.box<i8>`:              false,
		`"own.pack"(%b, %i, %b) <{label = "a", ` + sizes + `}> : (i1, index, i1) -> !own.box<i8>`:    false,
		`"own.pack"(%b, %i, %i) <{label = "a", ` + sizes + `}> : (i1, index, index) -> i8`:           false,
		`"own.scope"() ({ "my.end"() : () -> () }) : () -> ()`:                                       true,
		`"own.scope"() ({}) : () -> ()`:                                                              false,
	} {
		source := `%f, %v, %i, %b = "my.values"() : () -> (f32, vector<2xf16>, index, i1)` + "\n" + op
		module, err := asm.ParseOptions{NoVerify: true}.Parse(ctx, "in", source)
		require.NoError(t, err)
		require.Equal(t, valid, verify.Op(module) == nil, op)
		var file strings.Builder
		require.NoError(t, bytecode.WriteVersion(&file, module, 4))
		_, stderr, err := oracle.Try(t, "mlir-opt", file.String(), flag, "--allow-unregistered-dialect")
		assert.Equal(t, valid, err == nil, "%s\n%s", op, stderr)
	}
}

// The dialects get other names, since both tools have them already.
func TestEveryBuiltInDialectExports(t *testing.T) {
	ctx := mlir.NewContext(standard.Plugins())
	var all strings.Builder
	for _, name := range ctx.DialectNames() {
		rename := strings.NewReplacer("dialect @"+name+" ", "dialect @my"+name+" ", "base @"+name+"::", "base @my"+name+"::")
		all.WriteString(rename.Replace(irdl.Export(ctx.Dialect(name))))
	}
	dialects, err := irdl.Load("all.irdl", all.String())
	require.NoError(t, err)
	assert.Len(t, dialects, len(ctx.DialectNames()))
	assert.Contains(t, oracle.Run(t, "mlir-opt", `%a = "myindex.constant"() {value = 1 : index} : () -> index`, exported(t, all.String())),
		"myindex.constant")
}
