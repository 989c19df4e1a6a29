package tests

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/internal/test/tooltest"
)

type outcome struct {
	code           int
	stdout, stderr string
}

func runOn(input, args string) outcome {
	stdout, stderr, code := tooltest.Run(input, strings.Fields(args)...)
	return outcome{code, stdout, stderr}
}

// foreignStyles are files written in the style of other compilers' output.
var foreignStyles = []string{"iree", "triton", "mhlo", "flang"}

func sampleText(t testing.TB, name string) string {
	data, err := os.ReadFile("testdata/text/" + name + ".mlir")
	require.NoError(t, err)
	return string(data)
}

func TestFmtLayout(t *testing.T) {
	for _, c := range [][2]string{
		{"", ""},
		{"\n\n// only\n\n\n", "// only\n"},
		{"func.func  @f( %a:i32 )->i32{%b=arith.addi %a,%a:i32 return %b:i32}",
			"func.func @f(%a: i32) -> i32 {\n  %b = arith.addi %a, %a : i32\n  return %b : i32\n}\n"},
		{"%c=arith.constant   0x10:i8//hex\r\n\r\n\r\n%f  = arith.constant 1.0e-3 :f32",
			"%c = arith.constant 0x10 : i8 //hex\n\n%f = arith.constant 1.0e-3 : f32\n"},
		{`%c = "arith.constant"( ) <{ value=1:i8 }>:()->i8`, `%c = "arith.constant"() <{value = 1 : i8}> : () -> i8` + "\n"},
		{"  #a=[1,2] !t=!llvm.struct<(i8,i8)>\n\"x.y\"() {a=#x.z< 1,2 >} : ()->!llvm.array<2 x  i8>",
			"#a = [1, 2]\n!t = !llvm.struct<(i8,i8)>\n\"x.y\"() {a = #x.z< 1,2 >} : () -> !llvm.array<2 x i8>\n"},
		{"func.func @f(\n%a: i32, // one\n// two\n%b: i32\n) {\n^x:\n}", ""},
		{"func.func @f(\n%a: i32, // one\n// two\n%b: i32\n) {\nreturn\n// last\n}",
			"func.func @f(\n    %a: i32, // one\n    // two\n    %b: i32\n) {\n  return\n  // last\n}\n"},
		{"func.func @invalid() -> i1 {\nscf.yield\ncf.br ^a ^a: ^b: \"scf.for\"() : () -> ()}",
			"func.func @invalid() -> i1 {\n  scf.yield\n  cf.br ^a\n^a:\n^b:\n  \"scf.for\"() : () -> ()\n}\n"},
		{"#a=1\n\n  // -----\n\n\n#a=2\n// -----\n// -----\nmodule{}", "#a = 1\n\n// -----\n\n#a = 2\n// -----\n// -----\nmodule {\n}\n"},
		{"module {\n// -----\n}", "module {\n// -----\n}\n"},
		{"module {\n%r=x.odd  1,2 {\n    x.inner\n}\n%s=arith.addi %r,%r:i8\n}",
			"module {\n  %r=x.odd  1,2 {\n      x.inner\n  }\n  %s = arith.addi %r, %r : i8\n}\n"},
	} {
		got := runOn(c[0], "fmt")
		if c[1] == "" && c[0] != "" {
			assert.Equal(t, 1, got.code, c[0])
		} else {
			assert.Equal(t, outcome{0, c[1], ""}, got)
			assert.Equal(t, outcome{0, c[1], ""}, runOn(c[1], "fmt"))
		}
	}
}

func TestFmtLeavesForeignOps(t *testing.T) {
	for _, name := range foreignStyles {
		text := sampleText(t, name)
		assert.Equal(t, outcome{0, text, ""},
			runOn(strings.ReplaceAll(text, "    %four = arith.addi %two, ", "%four=arith.addi   %two,"), "fmt"), name)
	}
}

var stringCommentOrBlanks = regexp.MustCompile(`"(?:\\.|[^"\\])*"|//.*|\s+`)

// respace puts random blanks, line breaks and comments between the tokens of text, where it had any.
func respace(text string, random *rand.Rand) string {
	comments := 0
	return stringCommentOrBlanks.ReplaceAllStringFunc(strings.TrimSpace(text), func(part string) string {
		if strings.TrimSpace(part) != "" {
			return part
		}
		comments++
		return part + []string{"", "", "", "", "  ", "\t", "\n", "\n\n\n", fmt.Sprintf(" // %d \" { %%x\n", comments)}[random.IntN(9)]
	}) + "\n"
}

var comment = regexp.MustCompile(`//.*`)

func TestFmtAndKeepNamesChangeOnlyLayout(t *testing.T) {
	const generic = "opt --allow-unregistered-dialect --mlir-print-op-generic"
	text, random := sampleText(t, "named"), rand.New(rand.NewPCG(3, 4))
	ir := runOn(text, generic)
	require.Zero(t, ir.code, ir.stderr)
	for range 100 {
		spoilt := respace(text, random)
		once := runOn(spoilt, "fmt").stdout
		require.Equal(t, outcome{0, once, ""}, runOn(once, "fmt"))
		require.Equal(t, ir, runOn(once, generic))
		require.Equal(t, comment.FindAllString(spoilt, -1), comment.FindAllString(once, -1))

		kept := runOn(spoilt, "opt --allow-unregistered-dialect --keep-names").stdout
		require.Equal(t, ir, runOn(kept, generic))
		require.ElementsMatch(t, comment.FindAllString(spoilt, -1), comment.FindAllString(kept, -1), spoilt)
	}
}

func FuzzFmt(f *testing.F) {
	for _, name := range append(foreignStyles, "named") {
		f.Add(sampleText(f, name))
	}
	f.Fuzz(func(t *testing.T, text string) {
		if once := runOn(text, "fmt"); once.code == 0 {
			require.Equal(t, once, runOn(once.stdout, "fmt"))
		}
		const generic = "opt --allow-unregistered-dialect --mlir-print-op-generic --no-verify"
		if ir := runOn(text, generic); ir.code == 0 {
			require.Equal(t, ir.stdout, runOn(runOn(text, "fmt").stdout, generic).stdout)
		}
		runOn(text, "opt --keep-names --keep-unknown-syntax")
	})
}

func TestFmtOnFolders(t *testing.T) {
	t.Chdir(t.TempDir())
	files := map[string]string{
		"a.mlir": "module{}", "sub/b.mlir": "module {\n}\n", "sub/bad.mlir": "module  {", "sub/c.txt": "module{}", ".git/d.mlir": "module{}",
	}
	for name, text := range files {
		require.NoError(t, os.MkdirAll("sub", 0o700))
		require.NoError(t, os.MkdirAll(".git", 0o700))
		require.NoError(t, os.WriteFile(name, []byte(text), 0o640))
	}
	before, err := os.Stat("a.mlir")
	require.NoError(t, err)
	assert.Contains(t, runOn("", "fmt -d a.mlir").stdout, "+module {\n+}\n")

	got := runOn("", "fmt -l -w .")
	assert.Equal(t, outcome{1, "a.mlir\n", got.stderr}, got)
	assert.Contains(t, got.stderr, "bad.mlir:1:10: error: ")
	files["a.mlir"] = "module {\n}\n"
	for name, text := range files {
		data, _ := os.ReadFile(name)
		assert.Equal(t, text, string(data), name)
	}
	after, err := os.Stat("a.mlir")
	require.NoError(t, err)
	assert.Equal(t, before.Mode(), after.Mode())
	assert.Equal(t, 2, runOn("", "fmt -w").code)
}
