package mlirtest

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

type slipOp mlir.Op

func (op *slipOp) Op() *mlir.Op                  { return (*mlir.Op)(op) }
func (*slipOp) Def() *mlir.OpDef                 { return nil }
func (*slipOp) Verify() *mlir.Diagnostic         { return nil }
func (*slipOp) VerifyRegions() error             { return nil }
func (*slipOp) Fold(mlir.Attribute) *mlir.Value  { return nil }
func (*slipOp) Effects() mlir.Effect             { return mlir.Effect{} }
func (*slipOp) Print(*asm.Printer)               {}
func (*slipOp) Mask() *mlir.Value                { return nil }
func (*slipOp) Signature() (in, out []mlir.Type) { return nil, nil }

type slipType struct{ mlir.DefinedType }

func (*slipType) Alias() []byte                    { return nil }
func (*slipType) Parse(*asm.Parser) mlir.Attribute { return nil }

type slipTrait struct{}

func (slipTrait) Verify(*mlir.Op) error         { return nil }
func (slipTrait) Fold(*mlir.Op) mlir.FoldResult { return nil }

func TestIgnoredHooksAreReported(t *testing.T) {
	op := &mlir.OpDef{Name: "demo.op", Operands: mlir.Fields{{Name: "mask"}}, Traits: mlir.Traits{slipTrait{}}}
	_, faults := Checker{}.check(&mlir.Dialect{Name: "demo", Defs: &mlir.Definitions{
		Ops:   []mlir.OpEntry{{Def: op, View: func(op *mlir.Op) mlir.View { return (*slipOp)(op) }}},
		Types: []mlir.TypeEntry{{Def: &mlir.TypeDef{Name: "demo.t", Format: "`<` `>`"}, New: func() mlir.Defined { return new(slipType) }}},
	}})
	want := []string{
		"demo.op: the method Verify of *mlirtest.slipOp is never called: it must be Verify() error, not Verify() *mlir.Diagnostic",
		"it must be Fold([]mlir.Attribute) mlir.FoldResult, not",
		"it must be Effects() []mlir.Effect, not",
		"it needs Parse(*asm.Parser) beside it",
		"it needs SetSignature([]mlir.Type, []mlir.Type) beside it",
		"it must be Fold(*mlir.Op, []mlir.Attribute) mlir.FoldResult, not",
		"it must be Alias() string, not",
		"the method Parse of *mlirtest.slipType is never called: the definition has a Format",
	}
	for _, message := range want {
		assert.ErrorContains(t, errors.Join(faults...), message)
	}
	assert.Len(t, faults, len(want))
}

func TestEveryHookIsListed(t *testing.T) {
	listed := []string{"BufferAccess", "DMADescriptor", "Transfer"} // which consist of accessors
	for _, hook := range slices.Concat(opHooks, attrHooks) {
		listed = append(listed, hook.Name())
	}
	asked, declared := regexp.MustCompile(`\b(?:As|Is|AttrAs)\[(?:\w+\.)?([A-Z]\w+)\]\(`), regexp.MustCompile(`(?m)^type (\w+) interface`)
	var questions, interfaces []string
	require.NoError(t, filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || strings.Contains(path, "internal") {
			return err
		}
		text, err := os.ReadFile(path)
		for _, match := range asked.FindAllSubmatch(text, -1) {
			questions = append(questions, string(match[1]))
		}
		for _, match := range declared.FindAllSubmatch(text, -1) {
			interfaces = append(interfaces, string(match[1]))
		}
		return err
	}))
	require.Contains(t, questions, "Folder")
	for _, name := range slices.Compact(slices.Sorted(slices.Values(questions))) {
		assert.False(t, slices.Contains(interfaces, name) && !slices.Contains(listed, name), "add %s to opHooks or attrHooks", name)
	}
}
