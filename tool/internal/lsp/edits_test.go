package lsp_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	protocol "github.com/tliron/glsp/protocol_3_16"
)

func TestRenamingChangesJustTheName(t *testing.T) {
	// Each case has its text with $ for the name, and renames the first.
	for _, c := range []struct{ name, text, old, new string }{
		{"before a minus", "func.func @f(%m: memref<?xi1>, $: index) {\n  affine.load %m[$~-1] : memref<?xi1>\n  return\n}", "%0", "%i"},
		{"after slashes in an attribute", `func.func private $() attributes {a = #my.link<http://host, $>, b = $} // @f`, "@f", "@g"},
		{"an alias after them", "$ = i1\nfunc.func private @f() attributes {a = #my.link<//>, b = $}", "!t", "!u"},
		{"not a custom call", "func.func @$() {\n  stablehlo.custom_call @f() : () -> ()\n  call @$() : () -> ()\n  return\n}", "f", "g"},
		{"not another op's name", "func.func @$() {\n  \"my.op\"() {sym_name = \"f\"} : () -> ()\n  return\n}", "f", "g"},
		{"a quoted key", `"my.global"() {"sym_name" = "$"} : () -> ()` + "\nfunc.func private @u() attributes {a = @$}", "f", "g"},
		{"what a schedule matches", `func.func private @$()
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%all: !transform.any_op) {
    %f = transform.structured.match attributes {sym_name = "$"} in %all : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}`, "f", "g"},
	} {
		t.Run(c.name, func(t *testing.T) {
			editor := open(t, "a.mlir", strings.NewReplacer("$", c.old, "~", "").Replace(c.text))
			require.Empty(t, editor.diagnostics())
			place := c.text[:strings.IndexByte(c.text, '$')] + "|"
			edit := ask[protocol.WorkspaceEdit](editor, "rename", place, object{"newName": c.new})
			assert.Equal(t, strings.NewReplacer("$", c.new, "~", " ").Replace(c.text), editor.applied(edit.Changes[editor.uri]))
		})
	}
}

func TestASymbolThatAnAliasMayMeanIsNotRenamed(t *testing.T) {
	c := open(t, "a.mlir", `#refs = [@f, @inner::@g]
func.func private @f(i1)
module @inner {
  func.func private @f(i2)
  func.func private @g() attributes {refs = #refs}
}`)
	for _, place := range []string{"@|f(i1)", "@|f(i2)"} {
		assert.ErrorContains(t, c.about("rename", place, object{"newName": "h"}).Error, "an alias mentions @f")
	}
	assert.Len(t, ask[protocol.WorkspaceEdit](c, "rename", "@|g()", object{"newName": "h"}).Changes[c.uri], 2)
}

// afterAction returns a text after the one action at a place, or "" if there is none.
func afterAction(t *testing.T, text, place string) string {
	c := open(t, "a.mlir", text)
	actions := ask[[]protocol.CodeAction](c, "codeAction", place, nil)
	if len(actions) == 0 {
		return ""
	}
	require.Len(t, actions, 1)
	return c.applied(actions[0].Edit.Changes[c.uri])
}

func TestACodeActionKeepsLayoutAndComments(t *testing.T) {
	const text = `func.func @f(
		%x: index, // first
		%y: index  // second
) -> index {
	%z = arith.constant 0 : index
	scf.for %i = %z to %x step %y {
		"my.op"(%i,
		        %i) : (index, index) -> ()
		scf.yield
	}
	scf.for %i = %z to %x step %y { "my.op"() : () -> () }
	// above
	%a = arith.addi %x, %z : index // beside
	%b = arith.muli %a, %y : index
	return %b  :  index
}
`
	want := strings.NewReplacer(
		"%a = arith.addi %x, %z : index //", "//", "muli %a", "muli %x", `{ "my.op"() : () -> () }`, "{\n\t\t\"my.op\"() : () -> ()\n\t}",
	).Replace(text)
	assert.Equal(t, want, afterAction(t, text, "|%a ="))
}

func TestACodeActionLeavesAWrittenTerminatorBehind(t *testing.T) {
	got := afterAction(t, `func.func @f(%c: i1) {
  scf.if %c {
    "my.a"() : () -> ()
    scf.yield
  }
  scf.if %c { // second
    "my.b"() : () -> ()
  }
  return
}`, "|scf.if %c { //")
	assert.Regexp(t, `^[^}]*"my.a"[^}]*"my.b"[^}]*}\n  return\n}$`, got)
	assert.NotContains(t, got, "yield")
	assert.Contains(t, got, "// second")
}

func TestACodeActionRenumbersNoDistinctAttribute(t *testing.T) {
	const text = `func.func private @g() attributes {id = distinct[0]<>}
func.func @f(%x: i32) -> i32 {
  %z = arith.constant 0 : i32
  %a = arith.addi %x, %z : i32
  %b = arith.muli %x, %x {id = distinct[1]<>} : i32
  return %a : i32
}
`
	want := strings.NewReplacer("  %a = arith.addi %x, %z : i32\n", "", "return %a", "return %x").Replace(text)
	assert.Equal(t, want, afterAction(t, text, "|%a ="))
	assert.Empty(t, afterAction(t, strings.Replace(text, "muli %x", "muli %a", 1), "|%a ="))
}

func TestEditsHaveTheDocumentsLineBreaks(t *testing.T) {
	c := open(t, "a.mlir", "func.func @f( ) {\r\nreturn\r\n}\r\n")
	assert.Equal(t, "func.func @f() {\r\n  return\r\n}\r\n", c.applied(ask[[]protocol.TextEdit](c, "formatting", "", nil)))
}

func TestADumpHasAPartForEachPass(t *testing.T) {
	assert.Empty(t, open(t, "a.mlir", strings.Repeat("// -----// IR Dump After cse //----- //\nfunc.func private @f()\n", 2)).diagnostics())
}
