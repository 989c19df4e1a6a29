package asm

import (
	"slices"

	"github.com/gomlir/gomlir/asm/internal/mlirtext"
	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/mlir"
)

// A Keeper holds what the text of a file has and its IR has not. Give the same one to [ParseOptions] and to
// [PrintOptions]. It serves one file, and one goroutine at a time.
type Keeper struct {
	// Names keeps the names of values, blocks and aliases, comments, blank lines, the lack of a module
	// around the ops, and the spelling of each op without regions that has not changed.
	Names bool
	// UnknownSyntax accepts ops in a custom syntax that the context does not know. The op around one that
	// stands in a symbol table, usually a function, is kept as text. In the IR it becomes an unregistered op,
	// which the context must allow, with the same symbol name and with a use of every symbol.
	UnknownSyntax bool

	recorder
	text    string
	lines   lineTable
	file    *statement
	ops     mlir.Table[*mlir.Op, *statement]
	values  mlir.Table[*mlir.Value, string]
	blocks  mlir.Table[*mlir.Block, *blockNotes]
	unknown []*statement
	// heads takes the place of all statements if nothing is to be printed from them.
	heads mlir.Table[*mlir.Op, head]
	// wrapper is the module that the text lacks, if it does.
	wrapper *mlir.Op

	aliases   []*statement
	distinct  map[int64]*mlir.DistinctAttr
	resources map[string]*mlir.Resource
	poller    cancel.Poller // of the reading or printing that is under way
	// args has the block arguments that were read, of which the erased may leave their names to others.
	args []*mlir.Value
}

// A statement is an op, an alias definition or the file, as it was written.
type statement struct {
	mlirtext.Statement
	children []*statement

	op *mlir.Op
	// name is the op's name as written, or that of the alias for value.
	name  string
	value mlir.Attribute
	comments
	// baseline is what the printer wrote for the op when it was read, if its own text can stand for that.
	baseline string
	// loc and results are those that the op had. The location is unknown once other values have taken its place.
	loc     mlir.Location
	results []*mlir.Value
}

// A head is the text of an op up to the first op in it.
type head struct{ start, end int }

func (k *Keeper) headOf(op *mlir.Op) head {
	switch s := k.ops.Get(op); {
	case s == nil:
		return k.heads.Get(op)
	case len(s.children) > 0:
		return head{s.Start, s.children[0].Start}
	default:
		return head{s.Start, s.End}
	}
}

// all yields the statements in s, and those in them.
func (s *statement) all(yield func(*statement) bool) {
	var visit func(*statement) bool
	visit = func(s *statement) bool {
		return !slices.ContainsFunc(s.children, func(child *statement) bool { return !yield(child) || !visit(child) })
	}
	visit(s)
}

// comments are those around a line. Above and below, "" is a blank line.
type comments struct {
	above []string
	after string
}

type blockNotes struct {
	label string
	comments
	// opening follows the brace before a first block, and closing stands above that after a last one.
	opening string
	closing []string
}

func (k *Keeper) block(b *mlir.Block) *blockNotes {
	notes := k.blocks.At(b)
	if *notes == nil {
		*notes = new(blockNotes)
	}
	return *notes
}

// Written returns where an op starts in the text, whatever its location says, and its lines from there up
// to the first op in it. For an op that the text lacks, it returns those of the nearest one around it, or
// else the start of the file.
func (k *Keeper) Written(op *mlir.Op) (mlir.Position, string) {
	for ; op != nil; op = op.Parent() {
		if h := k.headOf(op); h != (head{}) {
			return k.lines.position(h.start), k.text[h.start:h.end]
		}
	}
	return k.lines.position(0), ""
}

// Replace says that values take the place of op's results. Each that has no name takes that of its result,
// and a new op among theirs takes the comments.
func (k *Keeper) Replace(op *mlir.Op, values []*mlir.Value) {
	if s := k.ops.Get(op); s != nil && len(values) > 0 {
		s.loc = mlir.Location{} // it has its heirs
	}
	for i, v := range values {
		if name := k.values.Get(op.Result(i)); v != nil && name != "" && k.values.Get(v) == "" {
			k.values.Set(v, name)
		}
		if v != nil && v.Op() != nil {
			k.succeed(op, v.Op())
		}
	}
}

// succeed gives a new op the statement of an old one.
func (k *Keeper) succeed(old, op *mlir.Op) {
	if s := k.ops.Get(old); s != nil && k.ops.Get(op) == nil && !s.Verbatim {
		k.ops.Set(old, nil)
		s.op = op
		k.ops.Set(op, s)
	}
}

// Warning says which ops [Keeper.UnknownSyntax] has kept as text, or is nil if there are none.
func (k *Keeper) Warning() *mlir.Diagnostic {
	if len(k.unknown) == 0 {
		return nil
	}
	first := k.unknown[0]
	d := mlir.Errorf(first.op.Loc(), "the syntax of '%s' is unknown, so each function with such an op is kept as written", clip(first.name))
	d.Severity = mlir.Warning
	return d
}
