package lsp_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	protocol "github.com/tliron/glsp/protocol_3_16"
)

const sample = `!int = i32
module @outer {
  func.func @pick(%c: i1, %x: !int) -> !int attributes {note = "😀é", again = @pick} {
    %pair:2 = scf.if %c -> (!int, i1) {
      %t = arith.addi %x, %x : !int
      scf.yield %t, %c : !int, i1
    } else {
      %t = arith.muli %x, %x : !int // the other
      scf.yield %t, %c : !int, i1
    }
    cf.cond_br %pair#1, ^done(%pair#0 : !int), ^done(%x : !int)
  ^done(%r: !int):
    return %r : !int
  }
  module @inner {
    "func.func"() <{sym_name = "pick", sym_visibility = "private", function_type = () -> ()}> ({}) : () -> ()
  }
  func.func @user(%x: !int, %c: i1) {
    %y = call @pick(%c, %x) {other = @inner::@pick} : (i1, !int) -> !int
    my.print %y, @pick : !int
    return
  }
}
`

func TestNavigation(t *testing.T) {
	c := open(t, "a.mlir", sample)
	assert.Equal(t, []string{"20 my.print: the dialect 'my' is unknown, so its ops are not checked"}, c.diagnostics())
	for place, want := range map[string][]string{
		"muli %|x":         {"3 %x", "5 %x", "5 %x", "8 %x", "8 %x", "11 %x"},
		"%t| = arith.muli": {"8 %t", "9 %t"},
		"%pa|ir#0":         {"4 %pair", "11 %pair", "11 %pair"},
		"my.print |%y":     {"19 %y", "20 %y"},
		"|^done(%x":        {"11 ^done", "11 ^done", "12 ^done"},
		"again = @p|ick":   {"3 @pick", "3 @pick", "19 @pick", "20 @pick"},
		"@inner::@p|ick":   {`16 "pick"`, "19 @pick"},
		"@in|ner::":        {"15 @inner", "19 @inner"},
		"ari|th.addi":      nil,
	} {
		assert.Equal(t, want, c.places("references", place), place)
	}
	for place, want := range map[string]string{
		"(%c, %|x)": "18 %x", "|^done(%x": "12 ^done", "%y, @|pick": "3 @pick", "::@|pick": `16 "pick"`, "%r: !|int": "1 !int",
	} {
		assert.Equal(t, []string{want}, c.places("definition", place), place)
	}
	assert.Len(t, c.places("references", "|!int"), strings.Count(sample, "!int"))
	assert.Len(t, ask[[]protocol.DocumentHighlight](c, "documentHighlight", "return %|r", nil), 2)
}

func TestRenaming(t *testing.T) {
	c := open(t, "a.mlir", sample)
	rename := func(place, name string) string {
		return c.applied(ask[protocol.WorkspaceEdit](c, "rename", place, object{"newName": name}).Changes[c.uri])
	}
	assert.Equal(t, strings.ReplaceAll(sample, "!int", "!word"), rename("|!int", "word"))
	assert.Equal(t, strings.ReplaceAll(sample, "%pair", "%two"), rename("|%pair", "%two"))
	assert.Equal(t, strings.ReplaceAll(sample, "%y", "%t"), rename("|%y", "t"))
	assert.Equal(t, strings.ReplaceAll(sample, "^done", "^end"), rename("|^done", "end"))
	assert.Equal(t, strings.NewReplacer(`"pick"`, `"a b"`, "::@pick", `::@"a b"`).Replace(sample), rename("::|@pick", "a b"))
	for _, refused := range [][3]string{
		{"|%t", "x", "taken"}, {"|%x", "t", "taken"}, {"|@pick", "user", "taken"}, {"|%r", "a b", "not a valid"},
		{"|!int", "a.b", "not a valid"}, {"|@pick", "", "not a valid"}, {"|scf.if", "x", "only a value"},
	} {
		assert.ErrorContains(t, c.about("rename", refused[0], object{"newName": refused[1]}).Error, refused[2], refused)
	}
	assert.Equal(t, "13 %r", c.show(ask[protocol.Range](c, "prepareRename", "return %|r", nil)))
}

func TestHover(t *testing.T) {
	c := open(t, "a.mlir", sample)
	for place, want := range map[string]string{
		"%pa|ir#1": "%pair : i1\n// result #1 of scf.if", "%pa|ir:2": "%pair : i32, i1", "return %|r": "%r : i32\n// argument #0",
		"ari|th.muli": "arith.muli multiplies", "ca|ll @pick": "func.call ", `"func|.func"`: "func.func ",
		"%r: !i|nt": "!int = i32", "call @pi|ck": "func.func @pick(%c: i1",
	} {
		assert.Contains(t, c.hover(place), want, place)
	}
	assert.Empty(t, c.hover("the ot|her"))
}

func TestCompletionOnAHalfTypedLine(t *testing.T) {
	c := open(t, "a.mlir", sample)
	complete := func(line string) []string {
		c.replace("      %t = arith.muli", "      "+line+"\n      %t = arith.muli")
		defer c.replace("      "+line+"\n      %t = arith.muli", "      %t = arith.muli")
		return c.completions(line + "|\n      %t = arith.muli")
	}
	assert.Equal(t, []string{"%x", "%c"}, complete("%n = arith.addi %"))
	assert.Equal(t, []string{"@pick", "@inner", "@user"}, complete("func.call @"))
	assert.Equal(t, []string{"@pick"}, complete("func.call @inner::@"))
	assert.Subset(t, complete("%n = arith.cmpi "), []string{"eq", "slt"})
	assert.Subset(t, complete("%n = arith.addf %x, %x {fastmath = #arith.fastmath<nnan,"), []string{"nsz"})
	assert.Subset(t, complete("%n = arith.addi %x, %x : !"), []string{"!int", "!llvm.ptr"})
	assert.Empty(t, complete("// arith."))
	ops := complete("%n = arith.ad")
	assert.Contains(t, ops, "arith.addi")
	assert.NotContains(t, ops, "scf.for")
	assert.Equal(t, []string{"^done"}, c.completions("%pair#1, ^|"))
	assert.Contains(t, c.completions("re|turn %r"), "return")
}

func TestSymbolsFoldsAndColours(t *testing.T) {
	c := open(t, "a.mlir", sample)
	var outline func([]protocol.DocumentSymbol) string
	outline = func(symbols []protocol.DocumentSymbol) (text string) {
		for _, s := range symbols {
			text += fmt.Sprintf("[%s to %d%s]", c.show(s.SelectionRange), s.Range.End.Line+1, outline(s.Children))
		}
		return text
	}
	assert.Equal(t, `[2 @outer to 23[3 @pick to 14][15 @inner to 17[16 "pick" to 16]][18 @user to 22]]`,
		outline(ask[[]protocol.DocumentSymbol](c, "documentSymbol", "", nil)))

	var folds []string
	for _, f := range ask[[]protocol.FoldingRange](c, "foldingRange", "", nil) {
		folds = append(folds, fmt.Sprint(f.StartLine+1, f.EndLine+1))
	}
	assert.Equal(t, []string{"2 22", "3 13", "4 6", "7 9", "15 16", "18 21"}, folds)

	var started struct {
		Capabilities struct {
			SemanticTokensProvider protocol.SemanticTokensOptions
		}
	}
	require.NoError(t, json.Unmarshal(c.request("initialize", nil).Result, &started))
	var colours []string
	var at protocol.Position
	for data := ask[protocol.SemanticTokens](c, "semanticTokens/full", "", object{"range": nil}).Data; len(data) > 0; data = data[5:] {
		if data[0] > 0 {
			at = protocol.Position{Line: at.Line + data[0]}
		}
		at.Character += data[1]
		r := protocol.Range{Start: at, End: protocol.Position{Line: at.Line, Character: at.Character + data[2]}}
		colours = append(colours, c.show(r)+" "+started.Capabilities.SemanticTokensProvider.Legend.TokenTypes[data[3]])
	}
	assert.Subset(t, colours, []string{
		"1 i32 type", `3 "😀é" string`, "3 again property", "3 @pick namespace", "8 arith.muli function", "8 // the other comment",
		"7 else keyword", "12 ^done label", "13 return function", "13 %r variable", "19 call function",
	})
}

func TestFormatting(t *testing.T) {
	c := open(t, "a.mlir", "// é\nfunc.func @f(%x:i1) {\nreturn\n}\n")
	assert.Equal(t, "// é\nfunc.func @f(%x: i1) {\n  return\n}\n", c.applied(ask[[]protocol.TextEdit](c, "formatting", "", nil)))
	c.replace("return", "retur")
	assert.Empty(t, ask[[]protocol.TextEdit](c, "formatting", "", nil))
}

func TestACodeActionAppliesOnePattern(t *testing.T) {
	const text = `!int = i32
module {
  func.func private @other()
  func.func @f(%x: !int) -> !int {
    %one = arith.constant 1 : !int // stays
    %two = arith.addi %one, %one : !int
    %a = arith.addi %x, %one : !int
    %sum = arith.addi %a, %one : !int // all
    return %sum : !int
  }
}
`
	c := open(t, "a.mlir", text)
	actions := ask[[]protocol.CodeAction](c, "codeAction", "|  %two", nil)
	require.Len(t, actions, 1)
	assert.Equal(t, "Apply fold to arith.addi", actions[0].Title)
	assert.Equal(t, strings.Replace(text, "addi %one, %one : !int", "constant 2 : i32", 1), c.applied(actions[0].Edit.Changes[c.uri]))

	actions = ask[[]protocol.CodeAction](c, "codeAction", "%sum = ari|th", nil)
	require.Len(t, actions, 1)
	assert.Regexp(t, `%sum = arith.addi %x, %\w+ : i32 // all\n    return %sum`, c.applied(actions[0].Edit.Changes[c.uri]))
	assert.Empty(t, ask[[]protocol.CodeAction](c, "codeAction", "|%a =", nil))

	c.replace("// stays", `loc("kept")`)
	assert.Empty(t, ask[[]protocol.CodeAction](c, "codeAction", "|%two", nil))
}

func TestPartsAreFilesOfTheirOwn(t *testing.T) {
	c := open(t, "a.mlir", "\uFEFFfunc.func private @f()\r\n// -----\r\nfunc.func private @f(i1)\r\n")
	assert.Empty(t, c.diagnostics())
	c.replace("(i1)", `(i1) attributes {a = "😀", b = #b}`)
	assert.Equal(t, []string{"3 #b: the alias '#b' is not defined"}, c.diagnostics())
	c.replace("#b", "1")
	c.replace("// -----", "// ----")
	assert.Equal(t, []string{"3 func.func: 'func.func' op defines the symbol 'f' a second time"}, c.diagnostics())
}

// Whatever is typed, each question has an answer, and the server's text stays the editor's.
func TestRandomEditsAndQuestions(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	insertions := []string{"", "{", "}", "\n", `"`, "%", "@", "^", "#", "<", "😀", "\n// -----\n", "%x", " = "}
	methods := strings.Fields("definition references hover completion documentSymbol foldingRange semanticTokens/range codeAction formatting")
	for name, text := range map[string]string{"a.mlir": sample, "a.rules": sampleRules} {
		c := open(t, name, text)
		somewhere := func(from, within int) int {
			at := min(from+random.IntN(within), len(c.text))
			for at < len(c.text) && !utf8.RuneStart(c.text[at]) {
				at++
			}
			return at
		}
		for range 50 {
			for range 1 + random.IntN(3) {
				at := somewhere(0, len(c.text))
				c.change(at, somewhere(at, 5), insertions[random.IntN(len(insertions))])
				for _, method := range methods[:random.IntN(2)*len(methods)] {
					at = somewhere(random.IntN(2)*at, 1+random.IntN(2)*len(c.text))
					require.Nil(t, c.about(method, c.text[:at]+"|", nil).Error, "%s at %d of %s", method, at, c.text)
				}
			}
			c.serial++
			c.text = text
			c.notify("textDocument/didChange", object{
				"textDocument": object{"uri": c.uri, "version": c.serial}, "contentChanges": []object{{"text": text}},
			})
			if name == "a.mlir" {
				require.Len(t, c.diagnostics(), 1)
			}
		}
	}
}
