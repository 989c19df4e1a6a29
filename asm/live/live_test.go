package live_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/asm/live"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/mlir"
)

func newContext() *mlir.Context {
	return mlir.NewContext(funcs.Dialect, arith.Dialect, scf.Dialect, llvm.Dialect, mlir.AllowUnregistered)
}

type file struct {
	*live.File
	text string
}

func newFile() *file { return &file{File: live.New(newContext())} }

// problems edits a file into a text, and lists its problems as "line token: message".
func problems(t *testing.T, f *file, text string) (list []string) {
	t.Helper()
	edit := live.Difference(f.text, text)
	if !f.Edit(t.Context(), edit.Old, text[edit.Old.Start:][:edit.Length]) {
		require.NoError(t, f.Read(t.Context(), text))
	}
	f.text = text
	for _, p := range f.Problems() {
		list = append(list, fmt.Sprintf("%d %s: %s", strings.Count(text[:p.Start], "\n")+1, text[p.Start:p.End], p.Message))
	}
	return list
}

const module = `!int = i32
module {
  func.func private @outside(!int) -> !int
  func.func @first(%x: !int) -> !int {
    %c = arith.cmpi slt, %x, %x : !int // a } in a comment
    %r = scf.if %c -> !int {
      scf.yield %x : !int
    } else {
      %y = func.call @second(%x) {note = "}", link = #my.url<http://host>} : (!int) -> !int
      scf.yield %y : !int
    }
    return %r : !int
  }
  func.func @second(%x: !int)
      -> !int {
    %y = call @outside(%x) : (!int) -> !int loc(#place)
    return %y : !int
  }
}
#place = loc("other.c":900:1)
`

func TestProblems(t *testing.T) {
	for _, c := range []struct {
		name, old, new string
		want           []string
	}{
		{"none", "", "", nil},
		{"a value of another function", "return %r", "return %y", []string{"12 %y: the value '%y' is not defined"}},
		{"at the op, not its location", "call @outside", "call @gone", []string{"16 call: 'func.call' op"}},
		{"in the caller of what changed", "func @second", "func @renamed", []string{"9 func.call: 'func.call' op"}},
		{"none in the caller of a faulty header", "@second(%x: !int)", "@second(%x: )", []string{"14 ): expected a type"}},
		{"a missing brace stays in its function", "%r : !int\n  }", "%r : !int", []string{"12 : expected '}'"}},
		{"a faulty alias is reported once", "= i32", "= i32<", []string{"1 <: "}},
		{"an unknown location", "#place =", "#other =", []string{"16 #place: the alias '#place' is not defined"}},
		{"a second definition", "private @outside", "private @first(i1)\n  func.func private @outside", []string{"5 func.func: "}},
		{"unknown syntax", "    return %r", "    my.a %x {\n %z = my.b ^c\n    }\n    my.c\n    return %r", []string{"12 my.a: the dialect 'my'"}},
		{"a symbol in unknown syntax", "func.func private @outside", "my.extern @outside", []string{"3 my.extern: the dialect 'my'"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			edited := newFile()
			require.Empty(t, problems(t, edited, module))
			text := strings.Replace(module, c.old, c.new, 1)
			got := problems(t, edited, text)
			assert.Equal(t, problems(t, newFile(), text), got)
			require.Len(t, got, len(c.want), got)
			for i, want := range c.want {
				assert.True(t, strings.HasPrefix(got[i], want), got[i])
			}
			assert.Empty(t, problems(t, edited, module))
		})
	}
}

func TestAnAliasMustComeFirst(t *testing.T) {
	assert.Equal(t, []string{"1 !late: the alias '!late' is not defined until further down"},
		problems(t, newFile(), "func.func private @f(!late)\n!late = i1\nfunc.func private @g(!late)"))
}

func TestNestedFunctionsNeedNoIndentation(t *testing.T) {
	assert.Empty(t, problems(t, newFile(), "func.func @f() {\nbuiltin.module {\nfunc.func private @f()\n}\nreturn\n}"))
}

func TestAnEditReadsOneFunction(t *testing.T) {
	f := newFile()
	require.Empty(t, problems(t, f, module))
	before := slices.Collect(f.Root().Region(0).Ops())
	require.Len(t, problems(t, f, strings.Replace(module, "slt, %x, %x", "slt, %x,", 1)), 1)
	after := slices.Collect(f.Root().Region(0).Ops())
	require.Len(t, after, 3)
	assert.Same(t, before[0], after[0])
	assert.NotSame(t, before[1], after[1])
	assert.Same(t, before[2], after[2])
}

func TestTheFieldsOfANamedStructCanBeEdited(t *testing.T) {
	const first, second = "llvm.func @f(!llvm.struct<\"s\", (i32)>)\n", "llvm.func @g(!llvm.struct<\"s\", (i64)>)\n"
	f := newFile()
	assert.Empty(t, problems(t, f, first))
	assert.Empty(t, problems(t, f, second))
	got := problems(t, f, first+second)
	require.Len(t, got, 1)
	assert.True(t, strings.HasPrefix(got[0], "2 "), got[0])
	assert.Empty(t, problems(t, f, "llvm.func @f()\n"+second))
}

func TestACancelledEditIsMadeGood(t *testing.T) {
	f, broken := newFile(), strings.Replace(module, "return %r", "return %q", 1)
	require.Empty(t, problems(t, f, module))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	at := strings.Index(module, "return %r")
	require.False(t, f.Edit(ctx, live.Range{Start: at, End: at}, " "))
	require.ErrorIs(t, f.Read(ctx, broken), context.Canceled)
	assert.Len(t, problems(t, f, broken), 1)
}

// After any edits, a file has the problems of a new one, and has errors just if the whole text has.
func TestRandomEdits(t *testing.T) {
	random, f := rand.New(rand.NewPCG(1, 2)), newFile()
	insertions := []string{"", "", "{", "}", "\n", "\"", "(", "<", "%x", "// ", " ", "#a = 1\n", "\nfunc.func @n() {\n", "@first", "^b:"}
	text := module
	for i := range 600 {
		if i%3 == 0 {
			text = module
			require.Empty(t, problems(t, f, text))
		}
		at := random.IntN(len(text))
		text = text[:at] + insertions[random.IntN(len(insertions))] + text[min(at+random.IntN(2)*random.IntN(12), len(text)):]
		got := problems(t, f, text)
		if strings.Count(text, "{") == strings.Count(module, "{") && strings.Count(text, "}") == strings.Count(module, "}") {
			require.Equal(t, problems(t, newFile(), text), got, text) // Where a brace is missing is a guess.
		}
		_, err := f.ScopeAt(t.Context(), at)
		require.NoError(t, err)
		_, err = asm.Parse(newContext(), "", text)
		require.Equal(t, err == nil, len(f.Problems()) == 0, "%s\n%v\n%v", text, err, f.Problems())
	}
}
