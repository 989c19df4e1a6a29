package irdiff

import (
	"encoding/binary"
	"strconv"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/internal/plumbing"
	"github.com/gomlir/gomlir/mlir"
)

// An id stands for a text. The two sides share them.
type id int32

// A side gives ids to the attributes and ops of one of the compared pieces.
type side struct {
	Options
	root   *mlir.Op
	ids    map[string]id
	writer mlir.Writer // one for the whole side, so that it numbers distinct attributes
	attrs  map[mlir.Attribute]id
	heads  mlir.Table[*mlir.Op, id]
	blocks mlir.Table[*mlir.Block, bool]
	taken  map[*mlir.Value]bool
	// text, room and props are reused from op to op.
	text  []byte
	room  []part
	props []mlir.NamedAttr
}

func newSide(o Options, ids map[string]id, root *mlir.Op, poller cancel.Poller) *side {
	s := &side{Options: o, root: root, ids: ids, attrs: map[mlir.Attribute]id{}, taken: map[*mlir.Value]bool{}}
	s.writer.Hooks(plumbing.Key{}).Alias = s.abbreviate
	alike := map[uint64]*mlir.Op{} // by the hash of its head
	for op := range root.Walk() {
		poller.Poll()
		hash := op.HashHead()
		if twin := alike[hash]; twin != nil && !o.Locations && op.SameHead(twin) && op.OpaqueProps() == twin.OpaqueProps() {
			s.heads.Set(op, s.heads.Get(twin))
		} else {
			s.heads.Set(op, s.head(op))
			alike[hash] = op
		}
		for _, region := range op.Regions() {
			for b := range region.Blocks() {
				s.blocks.Set(b, true)
			}
		}
	}
	return s
}

func (s *side) head(op *mlir.Op) id {
	appendName := func(text []byte, name string) []byte {
		return append(binary.AppendUvarint(text, uint64(len(name))), name...)
	}
	s.text, s.room = appendName(s.text[:0], op.Name()), s.appendParts(s.room[:0], op)
	for _, p := range s.room {
		s.text = binary.AppendUvarint(appendName(append(s.text, byte(p.role)), p.Name), uint64(s.attr(p.Value)))
	}
	return s.id(s.text)
}

func (s *side) id(text []byte) id {
	n, known := s.ids[string(text)]
	if !known {
		n = id(len(s.ids) + 1)
		s.ids[string(text)] = n
	}
	return n
}

// A part is an attribute or a type of an op.
type part struct {
	role role
	mlir.NamedAttr
}

type role uint8

const (
	property role = iota
	attribute
	result
	other
)

// label returns what messages call the part.
func (p part) label() string {
	switch p.role {
	case property:
		return "property '" + p.Name + "'"
	case attribute:
		return "attribute '" + p.Name + "'"
	case result:
		return "result #" + p.Name
	}
	return p.Name
}

func (s *side) appendParts(parts []part, op *mlir.Op) []part {
	add := func(role role, name string, value mlir.Attribute) {
		parts = append(parts, part{role, mlir.NamedAttr{Name: name, Value: value}})
	}
	s.props = op.AppendProps(s.props[:0])
	props := s.props
	if dict, ok := op.OpaqueProps().(*mlir.DictAttr); ok {
		props = dict.Entries()
	} else if op.OpaqueProps() != nil {
		add(other, "properties", op.OpaqueProps())
	}
	for _, p := range props {
		add(property, p.Name, p.Value)
	}
	for _, a := range op.Attrs().Entries() {
		add(attribute, a.Name, a.Value)
	}
	for i, v := range op.Results() {
		add(result, strconv.Itoa(i), v.Type())
	}
	if s.Locations {
		add(other, "location", op.Loc())
	}
	return parts
}

func (s *side) attr(a mlir.Attribute) id {
	n, known := s.attrs[a]
	if known {
		return n
	}
	w, start := &s.writer, len(s.writer.Buf)
	if r, ok := a.(*mlir.ResourceAttr); ok && r.Resource().Align != 0 {
		w.Text("resource " + strconv.Itoa(int(r.Resource().Align)) + " ")
		w.Type(r.Type())
		w.Text(r.Resource().Data)
	} else {
		w.Unaliased(a, mlir.KeepType)
	}
	n, w.Buf = s.id(w.Buf[start:]), w.Buf[:start]
	s.attrs[a] = n
	return n
}

// abbreviate writes an id for what a file would have an alias for, and so could repeat without bound.
func (s *side) abbreviate(a mlir.Attribute) bool {
	switch a.(type) {
	case mlir.Location, *mlir.ResourceAttr:
	default:
		if asm.AliasName(a) == "" {
			return false
		}
	}
	n := s.attr(a)
	s.writer.Text("#" + strconv.Itoa(int(n)))
	return true
}

// header identifies the arguments of a block.
func (s *side) header(b *mlir.Block) id {
	if len(b.Args()) == 0 {
		return 0
	}
	var text []byte
	for _, arg := range b.Args() {
		text = strconv.AppendInt(append(text, ' '), int64(s.attr(arg.Type())), 10)
		if s.Locations {
			text = strconv.AppendInt(append(text, '@'), int64(s.attr(arg.Loc())), 10)
		}
	}
	return s.id(text)
}

// isFree reports whether v is defined outside the side's root.
func (s *side) isFree(v *mlir.Value) bool {
	if v.IsArg() {
		return v.Block() == nil || !s.blocks.Get(v.Block())
	}
	return s.heads.Get(v.Op()) == 0
}
