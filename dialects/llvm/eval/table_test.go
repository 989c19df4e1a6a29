package eval_test

import (
	"fmt"
	"os"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/interp/libc"
	"github.com/gomlir/gomlir/mlir"
)

// A row of testdata/table.txt has become functions, of which the one with the row's name takes nothing and gives the result.
type row struct {
	name, line, functions, want string
	result                      mlir.Type
}

func readTable(t *testing.T) (support string, rows []row) {
	t.Helper()
	text, err := os.ReadFile("testdata/table.txt")
	require.NoError(t, err)
	ctx := mlir.NewContext(llvm.Dialect)
	for i, line := range strings.Split(string(text), "\n") {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			rows = append(rows, parseRow(t, ctx, fmt.Sprint("line", i+1), line))
		}
	}
	text, err = os.ReadFile("testdata/support.mlir")
	require.NoError(t, err)
	return string(text), rows
}

// parseRow puts the ops in a function of their own, so that LLVM does not fold them.
func parseRow(t *testing.T, ctx *mlir.Context, name, line string) row {
	t.Helper()
	columns := strings.Split(line, "|")
	require.Len(t, columns, 3, line)
	body, err := asm.ParseFragment(ctx, name, strings.ReplaceAll(columns[0], ";", "\n"))
	require.NoError(t, err, line)
	var result *mlir.Value
	for block := range body.Blocks() {
		if last := block.Last(); !last.Has(mlir.Terminator) {
			result = last.Result(0)
		}
	}
	b, types := mlir.NewBuilder(ctx), mlir.TypesOf(body.Args())
	fn := llvm.Func(b, name+"_ops", llvm.NewFuncType(ctx, result.Type(), types, false), llvm.UnnamedAddrNone)
	llvm.Return(b.At(mlir.AtEnd(result.Block())), result)
	fn.Body().TakeBlocks(body, nil)

	var text strings.Builder
	fmt.Fprintf(&text, "%s\nllvm.func @%s() -> %s {\n", asm.PrintOptions{Generic: true, LocalScope: true}.String(fn), name, result.Type())
	literals, args := strings.Split(columns[1], ";"), make([]string, len(types))
	for i, typ := range types {
		args[i] = fmt.Sprint("%arg", i)
		fmt.Fprintln(&text, definition(args[i], strings.TrimSpace(literals[i]), typ))
	}
	fmt.Fprintf(&text, "%%r = llvm.call @%s_ops(%s) : (%s) -> %s\nllvm.return %%r : %[4]s\n}\n",
		name, strings.Join(args, ", "), mlir.TypeList(types), result.Type())
	return row{name, line, text.String(), strings.TrimSpace(columns[2]), result.Type()}
}

func definition(name, literal string, t mlir.Type) string {
	switch {
	case literal == "poison" || literal == "zero":
		return fmt.Sprintf("%s = llvm.mlir.%s : %s", name, literal, t)
	case literal == "memory":
		return fmt.Sprintf(`%s_one = llvm.mlir.constant(1 : i32) : i32
			%[1]s_bytes = llvm.intr.stepvector : vector<64xi8>
			%[1]s = llvm.alloca %[1]s_one x vector<64xi8> : (i32) -> !llvm.ptr
			llvm.store %[1]s_bytes, %[1]s : vector<64xi8>, !llvm.ptr`, name)
	case mlir.AnyVector.Accepts(t):
		literal = "dense<" + literal + ">"
	}
	return fmt.Sprintf("%s = llvm.mlir.constant(%s : %s) : %[3]s", name, literal, t)
}

func tableModule(t *testing.T) (*mlir.Op, []row) {
	t.Helper()
	text, rows := readTable(t)
	for _, r := range rows {
		text += r.functions
	}
	return tooltest.Parse(t, text), rows
}

func TestTable(t *testing.T) {
	module, rows := tableModule(t)
	for _, r := range rows {
		results, err := interp.New(module, libc.Library()).Call(r.name)
		if message, fails := strings.CutPrefix(r.want, "fails: "); fails {
			assert.ErrorContains(t, err, message, r.line)
		} else if assert.NoError(t, err, r.line) {
			assert.Equal(t, strings.TrimPrefix(r.want, "~"), results[0].String(), r.line)
		}
	}
}

var (
	// withoutSemantics is what the manual says that the interpreter cannot run.
	withoutSemantics = regexp.MustCompile(
		`^llvm\.(resume|landingpad|inline_asm|callbr|mlir\.ifunc|intr\.(eh|matrix|vp|experimental\.vp|coro)\..*)$`)
	forTheLinker = regexp.MustCompile(`^llvm\.(comdat|comdat_selector|linker_options|module_flags)$`)
)

func TestTableHasEveryOp(t *testing.T) {
	module, _ := tableModule(t)
	used := map[string]bool{}
	for op := range module.Walk() {
		used[op.Name()] = true
	}
	require.NotEmpty(t, llvm.Dialect.Defs.Ops)
	for _, entry := range llvm.Dialect.Defs.Ops {
		name := entry.Def.Name
		assert.True(t, used[name] || withoutSemantics.MatchString(name) || forTheLinker.MatchString(name), name)
	}
}

// showing prints a row's name and the bytes of its result.
const showing = `
llvm.mlir.global internal constant @%[1]s_format("%[1]s %%llx %%llx\0A\00")
llvm.func @%[1]s_show() {
  %%one = llvm.mlir.constant(1 : i32) : i32
  %%zero = llvm.mlir.zero : !llvm.array<2 x i64>
  %%room = llvm.alloca %%one x !llvm.array<2 x i64> {alignment = 16} : (i32) -> !llvm.ptr
  llvm.store %%zero, %%room : !llvm.array<2 x i64>, !llvm.ptr
  %%result = llvm.call @%[1]s() : () -> %[2]s
  llvm.store %%result, %%room : %[2]s, !llvm.ptr
  %%words = llvm.load %%room : !llvm.ptr -> !llvm.array<2 x i64>
  %%low = llvm.extractvalue %%words[0] : !llvm.array<2 x i64>
  %%high = llvm.extractvalue %%words[1] : !llvm.array<2 x i64>
  %%format = llvm.mlir.addressof @%[1]s_format : !llvm.ptr
  %%n = llvm.call @printf(%%format, %%low, %%high) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64, i64) -> i32
  llvm.return
}
`

func TestTableAgreesWithLLVM(t *testing.T) {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("the table has the va_list of x86-64 System V")
	}
	oracle.Path(t, "lli")
	text, rows := readTable(t)
	calls := ""
	for _, r := range rows {
		if !strings.HasPrefix(r.want, "~") && !strings.HasPrefix(r.want, "fails") && !strings.Contains(r.want, "poison") {
			text += r.functions + fmt.Sprintf(showing, r.name, r.result)
			calls += fmt.Sprintf("llvm.call @%s_show() : () -> ()\n", r.name)
		}
	}
	text += "llvm.func @main() -> i32 {\n" + calls + "%zero = llvm.mlir.zero : i32\nllvm.return %zero : i32\n}\n"

	var got strings.Builder
	m := interp.New(tooltest.Parse(t, text), libc.Library())
	m.Stdout = &got
	_, err := m.Call("main")
	require.NoError(t, err)
	assert.Equal(t, oracle.Run(t, "lli", tooltest.Export(t, text), "-O0"), got.String())
}
