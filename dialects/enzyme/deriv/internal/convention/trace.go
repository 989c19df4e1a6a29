package convention

import (
	"maps"
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/cabi"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// A trace follows the values of one function through the variables and structs that unoptimised code copies
// them into. That is how markers and functions reach a request from the templates of Enzyme's C++ header.
type trace struct {
	layout cabi.Layout
	values map[*mlir.Value][]piece
	// memory has what is known to be in each variable at the op that is being looked at.
	memory map[*mlir.Value][]piece
	// exposed lists the entries of memory that other code may write, and changing those that a branch may.
	exposed, changing []*mlir.Value
	variables         map[*mlir.Value]variable
}

// A piece says that some bytes are a copy of a value. If that is a pointer, it may have been moved by a distance.
type piece struct {
	start, size int64
	source      *mlir.Value
	distance    int64
}

type variable struct {
	escapes bool
	writes  int
}

func newTrace(body *mlir.Region, layout cabi.Layout) *trace {
	t := &trace{
		layout: layout, values: map[*mlir.Value][]piece{}, memory: map[*mlir.Value][]piece{}, variables: map[*mlir.Value]variable{},
	}
	for b := range body.Blocks() {
		if edge := b.OnlyEdge(); edge == nil || edge.From() != b.Prev() {
			t.forget(&t.changing)
		}
		for op := range b.Ops() {
			t.step(op)
		}
	}
	maps.DeleteFunc(t.values, func(v *mlir.Value, pieces []piece) bool {
		return len(pieces) != 1 || pieces[0].distance != 0 || pieces[0].source.Type() != v.Type()
	})
	return t
}

// source returns the value that v is a copy of, or v.
func (t *trace) source(v *mlir.Value) *mlir.Value {
	if pieces := t.values[v]; pieces != nil && (pieces[0].source.IsArg() || !pieces[0].source.Op().Erased()) {
		return pieces[0].source
	}
	return v
}

func (t *trace) forget(variables *[]*mlir.Value) {
	for _, v := range *variables {
		delete(t.memory, v)
	}
	*variables = nil
}

func (t *trace) of(v *mlir.Value) []piece {
	if pieces := t.values[v]; pieces != nil {
		return pieces
	}
	return []piece{{size: t.layout.Size(v.Type()), source: v}}
}

func (t *trace) step(op *mlir.Op) {
	switch view := op.View().(type) {
	case *llvm.GEPOp:
		distance, known := view.ViewOffset(t.layout.DataLayout)
		if base := t.of(view.Base()); known && len(base) == 1 {
			moved := base[0]
			moved.distance += distance
			t.values[view.Res()] = []piece{moved}
		}
	case *llvm.ExtractValueOp:
		if field, ok := t.layout.FieldAt(view.Container().Type(), view.Position()); ok {
			t.values[op.Result(0)] = within(t.of(view.Container()), field.Offset, t.layout.Size(field.Type))
		}
	case *llvm.LoadOp:
		t.values[op.Result(0)] = t.read(view.Addr(), t.layout.Size(op.Result(0).Type()))
	case *llvm.StoreOp:
		t.write(view.Addr(), t.layout.Size(view.Value().Type()), t.of(view.Value()))
	case *llvm.MemcpyOp:
		size := int64(1 << 62)
		if n, ok := mlir.ConstInt(op.Operand(2)); ok {
			size = n.Int64()
			t.write(op.Operand(0), size, t.read(op.Operand(1), size))
		} else {
			t.write(op.Operand(0), size, nil)
		}
	default:
		if !mlir.IsEffectFree(op) && !isHarmless(op) && op.Def() != llvm.AllocaDef && op.Def() != llvm.BrDef {
			t.forget(&t.exposed)
		}
	}
}

// descriptions lists the ops that only say something about their operands.
var descriptions = []*mlir.OpDef{
	llvm.LifetimeStartDef, llvm.LifetimeEndDef, llvm.DbgDeclareDef, llvm.DbgValueDef, llvm.NoAliasScopeDeclDef, llvm.AssumeDef,
}

func isHarmless(op *mlir.Op) bool { return slices.Contains(descriptions, op.Def()) }

// within returns the pieces in a range of bytes, counted from its start.
func within(pieces []piece, start, size int64) (found []piece) {
	for _, p := range pieces {
		if p.start >= start && p.start+p.size <= start+size {
			p.start -= start
			found = append(found, p)
		}
	}
	return found
}

// locate returns the variable that an address is in, or nil.
func (t *trace) locate(address *mlir.Value) (variable *mlir.Value, offset int64) {
	if pieces := t.of(address); len(pieces) == 1 && mlir.Is[*llvm.AllocaOp](pieces[0].source) {
		return pieces[0].source, pieces[0].distance
	}
	return nil, 0
}

func (t *trace) read(address *mlir.Value, size int64) []piece {
	variable, offset := t.locate(address)
	return within(t.memory[variable], offset, size)
}

// maxPieces bounds what is remembered of one variable. It is above the arguments of any request.
const maxPieces = 256

func (t *trace) write(address *mlir.Value, size int64, pieces []piece) {
	alloca, offset := t.locate(address)
	if alloca == nil {
		t.forget(&t.exposed)
		return
	}
	kept := slices.DeleteFunc(t.memory[alloca], func(p piece) bool { return p.start < offset+size && offset < p.start+p.size })
	for _, p := range pieces[:min(len(pieces), maxPieces-len(kept))] {
		p.start += offset
		kept = append(kept, p)
	}
	t.memory[alloca] = kept
	v, known := t.variables[alloca]
	if !known {
		v.inspect(alloca, t.layout)
		t.variables[alloca] = v
	}
	if v.escapes {
		t.exposed = append(t.exposed, alloca)
	}
	if v.escapes || v.writes > 1 {
		t.changing = append(t.changing, alloca)
	}
}

// inspect counts the writes through an address, and notes whether it goes where the trace may lose it.
func (v *variable) inspect(address *mlir.Value, layout cabi.Layout) {
	for use := range address.Uses() {
		user := use.User()
		switch def := user.Def(); {
		case def == llvm.StoreDef && use.Index() == 1, def == llvm.MemcpyDef && use.Index() == 0:
			v.writes++
		case def == llvm.GEPDef:
			_, known := (*llvm.GEPOp)(user).ViewOffset(layout.DataLayout)
			v.escapes = v.escapes || !known
			v.inspect(user.Result(0), layout)
		case def != llvm.LoadDef && def != llvm.MemcpyDef && !isHarmless(user):
			v.escapes = true
		}
	}
}
