package tests

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const keepNames = "opt --allow-unregistered-dialect --keep-names "

func TestKeepNamesShowsOnlyWhatChanged(t *testing.T) {
	text := sampleText(t, "named")
	assert.Equal(t, outcome{0, text, ""}, runOn(text, keepNames))
	want := strings.NewReplacer(
		"// About dead.\nfunc.func private @dead() {\n  return\n}\n\n", "",
		"  // two and three\n  %two = arith.constant 2 : i32\n  %three = arith.constant 3 : i32\n", "",
		"arith.addi %two, %three", "arith.constant 5",
		"#shift(%n)", "affine_map<()[s0] -> (s0 + 1)>()[%n]",
	).Replace(text)
	assert.Equal(t, outcome{0, want, ""}, runOn(text, keepNames+"--canonicalize --symbol-dce"))
}

func TestKeptNamesSurviveLowering(t *testing.T) {
	got := runOn(sampleText(t, "named"), keepNames+"--convert-scf-to-cf --convert-to-llvm")
	for _, line := range []string{
		"// About dead.\nllvm.func @dead", "%next = llvm.add %a, %x : i32 // step", "llvm.br ^done(%x : i32)",
		"^done(%r: i32):  // 2 preds: ^bb3, ^other",
	} {
		assert.Contains(t, got.stdout, line)
	}
	assert.NotContains(t, got.stdout, "%acc", "its value is now the block argument %a")
	assert.Zero(t, runOn(got.stdout, "opt --allow-unregistered-dialect").code)
}

func TestKeptNamesStayUnique(t *testing.T) {
	const text = `// Heading.

func.func private @twice(%arg0: i32) -> i32 {
  %0 = arith.addi %arg0, %arg0 : i32
  %x = arith.muli %0, %0 : i32
  return %x : i32
}
func.func @f(%x: i32) -> i32 {
  %0 = call @twice(%x) : (i32) -> i32
  %1 = call @twice(%0) : (i32) -> i32
  return %1 : i32
}
`
	got := runOn(text, keepNames+"--inline").stdout
	assert.True(t, strings.HasPrefix(got, "// Heading.\n\nfunc.func @f(%x: i32)"), got)
	assert.Equal(t, runOn(text, "opt --inline"), runOn(got, "opt"))
}

func TestKeepUnknownSyntax(t *testing.T) {
	for _, name := range foreignStyles {
		text := sampleText(t, name)
		assert.Contains(t, runOn(text, "opt --allow-unregistered-dialect").stderr, "error: ")

		got := runOn(text+"// -----\n"+text, "opt --keep-unknown-syntax --split-input-file --canonicalize --symbol-dce")
		require.Zero(t, got.code, got.stderr)
		assert.Equal(t, 1, strings.Count(got.stderr, "warning: "), got.stderr)
		assert.Contains(t, got.stdout, "@helper() -> index {\n    %c4 = arith.constant 4 : index", "unknown syntax may use it")
		start := strings.Index(text, " {\n  ") + len(" {\n")
		assert.Contains(t, got.stdout, text[start:][:strings.Index(text[start:], "\n  }")], "the first function is as written")
		assert.Zero(t, runOn(got.stdout, "opt --keep-unknown-syntax --split-input-file").code)

		want := strings.NewReplacer("    %two = arith.constant 2 : index\n", "", "arith.addi %two, %two", "arith.constant 4", "\n} loc(#loc)", "\n}").Replace(text)
		assert.Equal(t, want, runOn(text, "opt --keep-unknown-syntax --keep-names --canonicalize").stdout)
	}
}

func TestKeptTextKeepsWhatItMentions(t *testing.T) {
	got := runOn(`#map = affine_map<(d0) -> (d0 + 1)>
#unused = 1
#id = distinct[7]<>
func.func private @f() attributes {m = affine_map<(d0) -> (d0 + 2)>, a = distinct[0]<>, b = #id}
x.kept @g #map, #id, distinct[1]<>`, "opt --keep-unknown-syntax")
	assert.Equal(t, `#map = affine_map<(d0) -> (d0 + 1)>
#id = distinct[0]<>
#map1 = affine_map<(d0) -> (d0 + 2)>
module {
  func.func private @f() attributes {a = distinct[1]<>, b = #id, m = #map1}
x.kept @g #map, #id, distinct[2]<>
}

`, got.stdout)
	assert.Contains(t, runOn("%0 = x.loose\nx.use %0", "opt --keep-unknown-syntax").stderr, "1:6: error: the syntax of 'x.loose' is unknown")
	assert.Contains(t, runOn("x.open (", "opt --keep-unknown-syntax").stderr, "never closed")
}

func TestDiff(t *testing.T) {
	text := sampleText(t, "named")
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("a.mlir", []byte(text), 0o600))
	generic := runOn(text, "opt --allow-unregistered-dialect --mlir-print-op-generic --mlir-print-debuginfo").stdout
	assert.Equal(t, outcome{}, runOn(generic, "diff a.mlir -"))
	assert.Equal(t, outcome{}, runOn(text, "diff --locations a.mlir -"))
	assert.Contains(t, runOn("\n"+text, "diff --locations a.mlir -").stdout, "location")

	edited := strings.NewReplacer("// Heading.\n\n", "", "muli %x, %five", "muli %five, %x", "  \"demo.use\"() : () -> ()\n", "").Replace(text)
	assert.Equal(t, outcome{1, `a.mlir:20 <stdin>:18: changed arith.muli: operand #0; operand #1
- %prod = arith.muli %x, %five : i32
+ %prod = arith.muli %five, %x : i32
a.mlir:33 <stdin>:28: removed demo.use
- "demo.use"() : () -> ()
`, ""}, runOn(edited, "diff a.mlir -"))
	assert.Equal(t, 2, runOn("", "diff a.mlir").code)
}
