package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"
)

const promised = `
-- ir --
func New(w io.Writer) *Op
type Code _
const Add Code
type Op struct {
	Code Code
}
func (*Op) Next() *Op
type Table[V any] _
func (*Table[V]) Get(op *Op) V
type Watcher interface {
	Hear(*Op)
}
-- text --
func Print(op *ir.Op) string
`

// breaksOf compares the list above with a module of the given files.
func breaksOf(t *testing.T, files string) string {
	module, err := txtar.FS(txtar.Parse([]byte("-- go.mod --\nmodule example.com/m\ngo 1.26\n" + files)))
	require.NoError(t, err)
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, module))
	found, err := breaks(dir, txtar.Parse([]byte(promised)))
	require.NoError(t, err)
	return found
}

func TestTypesMayMoveAndGrow(t *testing.T) {
	assert.Empty(t, breaksOf(t, `
-- ir/internal/core/core.go --
package core
type Opcode string
type Node struct { Code Opcode; Operands []*Node }
func (*Node) Next() *Node { return nil }
func (*Node) Prev() *Node { return nil }
type Table[V any] struct{}
func (*Table[V]) Get(*Node) (v V) { return v }
-- ir/ir.go --
package ir
import ("io"; "example.com/m/ir/internal/core")
type (Code = core.Opcode; Op = core.Node; Table[V any] = core.Table[V])
const Add Code = "add"
func New(io.Writer) *Op { return nil }
type Watcher = Listener
type Listener interface { Hear(*Op) }
-- text/text.go --
package text
import "example.com/m/ir"
func Print(*ir.Op) string { return "" }
`))
}

func TestBreaksAreFoundBehindAliasesToo(t *testing.T) {
	assert.Equal(t, `- ./core.(*Op).Next: removed
- ./core.Op.Code: changed from Code to int
- ./ir.Add: removed
- ./ir.New: changed from func(io.Writer) *example.com/m/core.Op to func() *Op
- ./ir.Table: removed
- ./ir.Watcher.Allow: added
- package example.com/m/text: removed`, breaksOf(t, `
-- core/core.go --
package core
type Code uint8
type Op struct { Code int }
-- ir/ir.go --
package ir
import "example.com/m/core"
type (Code = core.Code; Op = core.Op)
func New() *Op { return nil }
type Watcher interface { Hear(*Op); Allow(*Op) bool }
`))
}
