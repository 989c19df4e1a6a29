package mlirtest

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool"
)

func TestCheckFindsMistakes(t *testing.T) {
	forgetful := asm.OpSyntax{Parse: func(p *asm.Parser) { p.AttrDict() }, Print: func(*asm.Printer, *mlir.Op) {}}
	for want, def := range map[string]*mlir.OpDef{
		"":                        {Example: "demo.op %x", Operands: mlir.Fields{{Name: "x", Is: mlir.I1}}, Format: "$x attr-dict"},
		"has no Example":          {},
		"attr-dict is missing":    {Format: "`word`"},
		"is used twice":           {Results: mlir.Fields{{Name: "x"}, {Name: "x"}}},
		"the op does not occur":   {Example: "module {}"},
		"expected 'word'":         {Example: "demo.op other", Format: "`word` attr-dict"},
		"must stand directly in":  {Example: "demo.op", Format: "attr-dict", Traits: mlir.Traits{mlir.HasParent("demo.host")}},
		"which reads back as\n\"": {Example: "demo.op {lost}"},
	} {
		def.Name = "demo.op"
		dialect := &mlir.Dialect{Name: "demo", Defs: &mlir.Definitions{Ops: []mlir.OpEntry{{Def: def}}}, Attach: func(r *mlir.Registry) {
			if def.Format == "" {
				mlir.Attach(r, def, forgetful)
			}
		}}
		_, faults := Checker{}.check(dialect)
		if want == "" {
			assert.Empty(t, faults)
		} else {
			assert.ErrorContains(t, errors.Join(faults...), want)
		}
	}
}

func TestRunFile(t *testing.T) {
	const run = "// RUN: "
	for text, want := range map[string]string{
		"module @a {}\n// CHECK: @a": "",
		"module @a {}\n// CHECK: @b": "FileCheck failed",
		"modul {}":                   "exit code 1",
		"modul {} // expected-error {{unknown op}}\n// -----\nmodule {}":                                "",
		"module {} // expected-error {{unknown op}}":                                                    "did not appear",
		run + "not demo-opt %s 2>&1 | FileCheck %s\nmodul {}\n// CHECK: error":                          "",
		run + "not demo-opt %s\nmodule {}":                                                              "exit code 0",
		run + "--mlir-print-op-generic | opt \\\n" + run + "| FileCheck %s --check-prefix=B\n// B: e {": "",
		run + "opt %s > out": "no shell",
	} {
		path := filepath.Join(t.TempDir(), "test.mlir")
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		err := runFile(t.Context(), tool.New("demo"), path)
		if want == "" {
			assert.NoError(t, err, text)
		} else {
			assert.ErrorContains(t, err, want, text)
		}
	}
}
