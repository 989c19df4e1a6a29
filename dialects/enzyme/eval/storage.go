package eval

import (
	"github.com/gomlir/gomlir/dialects/enzyme"
	"github.com/gomlir/gomlir/interp"
)

// A storage is a stack, or a cell. Its values are in Go, and allocations stand for them in the machine.
type storage struct {
	values []interp.Value
	// life is alive as long as the storage is, and room as long as a stack is not empty.
	life, room interp.Value
}

func (*storage) String() string { return "storage" }

func storageIn(f *interp.Frame, slot interp.Slot) *storage {
	s, ok := interp.Unbox[*storage](f.Get(slot))
	if !ok {
		f.Failf(interp.Undefined, "uses storage that is poison")
	}
	f.Read(s.life, 1)
	return s
}

func initialize(c *interp.Compiler, op *enzyme.InitOp) interp.Step {
	result, isCell := c.Slot(op.Storage()), enzyme.GradientDef.Accepts(op.Storage().Type())
	request := interp.Request{Storage: interp.Stack, Size: 1}
	if op.Heap() {
		request.Storage = interp.Heap
	}
	return func(f *interp.Frame) {
		s := &storage{life: f.Allocate(request)}
		if isCell {
			s.values = []interp.Value{interp.Poison}
		}
		f.Set(result, interp.Box(s))
	}
}

func free(c *interp.Compiler, op *enzyme.FreeOp) interp.Step {
	slot := c.Slot(op.Storage())
	return func(f *interp.Frame) { f.Free(storageIn(f, slot).life) }
}

func get(c *interp.Compiler, op *enzyme.GetOp) interp.Step {
	cell, result := c.Slot(op.Gradient()), c.Slot(op.Value())
	return func(f *interp.Frame) { f.Set(result, storageIn(f, cell).values[0]) }
}

func set(c *interp.Compiler, op *enzyme.SetOp) interp.Step {
	cell, value := c.Slot(op.Gradient()), c.Slot(op.Value())
	return func(f *interp.Frame) { storageIn(f, cell).values[0] = f.Get(value) }
}

func push(c *interp.Compiler, op *enzyme.PushOp) interp.Step {
	stack, value, stride := c.Slot(op.Cache()), c.Slot(op.Value()), max(c.Codec(op.Value().Type()).Stride, 8)
	return func(f *interp.Frame) {
		s := storageIn(f, stack)
		s.values = append(s.values, f.Get(value))
		if size := int64(len(s.values)) * stride; size == stride || size > s.room.Allocation().Size() {
			if size > stride {
				f.Free(s.room)
			}
			s.room = f.Allocate(interp.Request{Storage: interp.Heap, Size: 2 * size})
		}
	}
}

func pop(c *interp.Compiler, op *enzyme.PopOp) interp.Step {
	stack, result := c.Slot(op.Cache()), c.Slot(op.Value())
	return func(f *interp.Frame) {
		s := storageIn(f, stack)
		last := len(s.values) - 1
		if last < 0 {
			f.Failf(interp.Undefined, "pops a stack that is empty")
		}
		f.Set(result, s.values[last])
		s.values = s.values[:last]
		if last == 0 {
			f.Free(s.room)
		}
	}
}
