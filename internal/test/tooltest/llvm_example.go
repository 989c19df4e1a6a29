package tooltest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// LLVMSymbols defines what the examples of the llvm dialect refer to.
const LLVMSymbols = `
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @mayThrow(i32)
llvm.func @personality(...) -> i32
llvm.mlir.global internal @counter(0 : i32) : i32
llvm.func @resolve() -> !llvm.ptr {
  %p = llvm.mlir.addressof @mayThrow : !llvm.ptr
  llvm.return %p : !llvm.ptr
}
llvm.func @dispatch() {
  llvm.br ^tagged
^tagged:
  llvm.blocktag <id = 1>
  llvm.return
}
`

// LLVMExample returns an op's example as text that can stand in a module beside [LLVMSymbols].
// An instruction is put in a function of the op's name, whose arguments are the values that it lacks.
func LLVMExample(t *testing.T, def *mlir.OpDef, plugins ...mlir.Plugin) string {
	t.Helper()
	ctx := mlir.NewContext(llvm.Dialect, mlir.Plugins(plugins))
	text := def.Example
	switch def {
	case llvm.ComdatSelectorDef:
		return "llvm.comdat @more {\n" + strings.Replace(text, "@once", "@again", 1) + "\n}\n"
	case llvm.GlobalCtorsDef, llvm.GlobalDtorsDef, llvm.LinkerOptionsDef, llvm.ModuleFlagsDef:
		return text + "\n"
	case llvm.LandingpadDef:
		text = llvm.InvokeDef.Example + "\n^caught:\n" + text
	case llvm.InvokeDef:
		text += "\n^caught:\n" + llvm.LandingpadDef.Example
	case llvm.BlockTagDef:
		text = "llvm.br ^tagged\n^tagged:\n" + text
	}
	body, err := asm.ParseFragment(ctx, def.Name, text)
	require.NoError(t, err)
	if mlir.IsSymbol(body.Entry().Last()) {
		return text + "\n"
	}
	b := mlir.NewBuilder(ctx)
	var result mlir.Type
	for block := range body.Blocks() {
		if edge := block.OnlyEdge(); edge != nil {
			passed, _ := edge.Branch().SuccessorArgs(edge.Index())
			for _, v := range passed {
				block.AddArg(v.Type(), v.Loc())
			}
		}
		if block.Empty() || !block.Last().Has(mlir.Terminator) {
			llvm.Return(b.At(mlir.AtEnd(block)))
		} else if def == llvm.ReturnDef {
			result = block.Last().Operand(0).Type()
		}
	}
	fn := llvm.Func(b, "example."+def.Name, llvm.NewFuncType(ctx, result, mlir.TypesOf(body.Args()), false), llvm.UnnamedAddrNone)
	if def == llvm.InvokeDef || def == llvm.LandingpadDef || def == llvm.ResumeDef {
		fn.SetPersonality("personality")
	}
	fn.Body().TakeBlocks(body, nil)
	return asm.PrintOptions{Generic: true, LocalScope: true}.String(fn) + "\n"
}
