package checker

import (
	"encoding/binary"
	"errors"
	"iter"

	"github.com/gomlir/gomlir/mlir"
)

// A window is a few ops cut out of the code before a change, and those that stand for them after it. Each side makes a
// function of the values that the ops take from outside.
type window struct {
	*change
	before, after side
	params        []*mlir.Value
	// context has the twins of kept ops that either side repeats, where it would otherwise take their results as given.
	context map[*mlir.Op]bool
	// takes says which other ops are repeated.
	takes func(*mlir.Op) bool
	// frontier has the ops whose results are parameters.
	frontier []*mlir.Op
	free     latitude
	// sites are live ops in the after side that runs must reach.
	sites []*mlir.Op
	// at is an op in the place of the window, which decides the data layout.
	at *mlir.Op

	paramOf    map[*mlir.Value]int
	addresses  map[string]*mlir.Value
	size       int
	hasSymbols bool
}

type side struct {
	ops     []*mlir.Op
	results []*mlir.Value
	has     map[*mlir.Op]bool
	// source has, for each value that the ops or results take from outside their op, a parameter or a result of ops.
	source map[*mlir.Value]*mlir.Value
}

// mostWindowOps bounds the ops in both sides of a window, and so the time that one rewrite takes.
const mostWindowOps = 600

var errWide = errors.New("the edits lie too far apart")

func (p *part) newWindow(context map[*mlir.Op]bool, takes func(*mlir.Op) bool) *window {
	w := &window{change: p.change, context: context, takes: takes, at: p.before, paramOf: map[*mlir.Value]int{}}
	if w.at == nil {
		w.at = p.root
	}
	for _, s := range []*side{&w.before, &w.after} {
		s.has, s.source = map[*mlir.Op]bool{}, map[*mlir.Value]*mlir.Value{}
	}
	return w
}

// captures yields the values that op and the ops in it take from outside it.
func captures(op *mlir.Op) iter.Seq[*mlir.Value] {
	return func(yield func(*mlir.Value) bool) {
		for inner := range op.Walk() {
			for _, v := range inner.Operands() {
				if (inner == op || !op.Contains(v.Block().Parent())) && !yield(v) {
					return
				}
			}
		}
	}
}

func refersToSymbols(op *mlir.Op) bool {
	for inner := range op.Walk() {
		for range mlir.SymbolRefs(inner) {
			return true
		}
	}
	return false
}

// isAddress reports whether op only stands for a symbol.
func isAddress(op *mlir.Op) bool {
	return len(op.Operands())+len(op.Regions()) == 0 && len(op.Results()) == 1 && mlir.IsEffectFree(op) && refersToSymbols(op)
}

// add appends op to a side, after what it needs.
func (w *window) add(s *side, op *mlir.Op) {
	if s.has[op] {
		return
	}
	s.has[op] = true
	for range op.Walk() {
		w.size++
		if w.size > mostWindowOps {
			return
		}
	}
	for v := range captures(op) {
		w.need(s, v)
	}
	s.ops, w.hasSymbols = append(s.ops, op), w.hasSymbols || refersToSymbols(op)
}

// give makes v a result of a side.
func (w *window) give(s *side, v *mlir.Value) {
	w.need(s, v)
	s.results = append(s.results, v)
}

func (w *window) need(s *side, v *mlir.Value) {
	if s.source[v] != nil {
		return
	}
	source := v
	if op := v.Op(); !s.has[op] && !w.inFresh[op] {
		source = w.mapping.Value(v)
	}
	switch op := source.Op(); {
	case op == nil:
		w.addParam(source)
	case s.has[op] || w.context[op] || w.takes(op):
		w.add(s, op)
	case isAddress(op):
		source = w.address(source)
		w.addParam(source)
	default:
		w.addParam(source)
	}
	s.source[v] = source
}

// address returns one value for all those that stand for the same symbol.
func (w *window) address(v *mlir.Value) *mlir.Value {
	key := string(appendHead(nil, v.Op()))
	if w.addresses[key] == nil {
		if w.addresses == nil {
			w.addresses = map[string]*mlir.Value{}
		}
		w.addresses[key] = v
	}
	return w.addresses[key]
}

func (w *window) addParam(v *mlir.Value) {
	if _, known := w.paramOf[v]; !known {
		w.paramOf[v], w.params = len(w.params), append(w.params, v)
		w.frontier = append(w.frontier, mlir.Maybe(v.Op())...)
	}
}

func appendNumber[N ~int | ~uint32](key []byte, n N) []byte {
	return binary.AppendUvarint(key, uint64(n))
}

func appendAttr(key []byte, a mlir.Attribute) []byte {
	if a == nil {
		return appendNumber(key, 0)
	}
	return appendNumber(key, mlir.AttrID(a)+1)
}

func appendTypes(key []byte, values []*mlir.Value) []byte {
	key = appendNumber(key, len(values))
	for _, v := range values {
		key = appendAttr(key, v.Type())
	}
	return key
}

func appendHead(key []byte, op *mlir.Op) []byte {
	key = append(appendNumber(key, len(op.Name())), op.Name()...)
	for _, prop := range op.Props() {
		key = appendAttr(key, prop)
	}
	key = appendAttr(appendAttr(key, op.OpaqueProps()), mlir.OrNil(op.Attrs()))
	return appendTypes(key, op.Results())
}

// shape returns bytes that two sides share only if they make the same function.
func (w *window) shape(s *side) (key []byte) {
	values, blocks := map[*mlir.Value]int{}, map[*mlir.Block]int{}
	number := func(list []*mlir.Value) {
		for _, v := range list {
			values[v] = len(w.params) + len(values)
		}
	}
	refer := func(list []*mlir.Value) {
		key = appendNumber(key, len(list))
		for _, v := range list {
			if source := s.source[v]; source != nil {
				v = source
			}
			n, defined := values[v]
			if !defined {
				n = w.paramOf[v]
			}
			key = appendNumber(key, n)
		}
	}
	key = appendNumber(key, len(s.ops))
	for _, outer := range s.ops {
		for op := range outer.Walk() {
			key = appendNumber(appendHead(key, op), len(op.Regions()))
			number(op.Results())
			for _, region := range op.Regions() {
				for b := range region.Blocks() {
					blocks[b] = len(blocks)
					number(b.Args())
					key = appendTypes(append(key, 1), b.Args())
					for range b.Ops() {
						key = append(key, 1)
					}
					key = append(key, 0)
				}
				key = append(key, 0)
			}
		}
		for op := range outer.Walk() {
			refer(op.Operands())
			key = appendNumber(key, len(op.Successors()))
			for _, b := range op.Successors() {
				key = appendNumber(key, blocks[b])
			}
		}
	}
	refer(s.results)
	return key
}

// layouts yields the symbol tables around the window, the innermost first.
func (w *window) layouts() iter.Seq[*mlir.Op] {
	return func(yield func(*mlir.Op) bool) {
		for op := w.at; op != nil; op = op.Parent() {
			if op.Has(mlir.HasSymbolTable) && !yield(op) {
				return
			}
		}
	}
}

// function makes a side the only code in a new module, beside copies of the symbols that it needs.
func (w *window) function(s *side, reach *sites) (mlir.Function, error) {
	ctx := w.root.Context()
	b := mlir.NewBuilder(ctx)
	b.Loc = w.at.Loc()
	module := mlir.NewModule(b)
	for table := range w.layouts() {
		for _, attr := range table.Attrs().Entries() {
			if module.Op().Attr(attr.Name) == nil {
				module.Op().SetAttr(attr.Name, attr.Value)
			}
		}
	}
	b.Point = mlir.AtEnd(module.Body())
	if err := w.copySymbols(b, s); err != nil {
		return nil, err
	}
	fn := (*harness)(b.Create(harnessDef, mlir.Parts{}, mlir.With(mlir.SymbolNameProp, ctx.StringAttr("the rewritten ops"))))
	body := b.AddBlock(fn.Op().Region(0), mlir.TypesOf(w.params)...)
	b.Point = mlir.AtEnd(body)
	var mapping mlir.Mapping
	mapping.SetAll(w.params, body.Args())
	isSite := map[*mlir.Op]bool{}
	for _, op := range w.sites {
		isSite[op] = reach != nil
	}
	for _, op := range s.ops {
		for v := range captures(op) {
			if !mapping.Has(s.source[v]) {
				return nil, errors.New("it is invalid: a value is used before it is defined")
			}
			mapping.Set(v, mapping.Value(s.source[v]))
		}
		inStep(op, b.Clone(op, &mapping), func(op, clone *mlir.Op) {
			if isSite[op] {
				reach.add(clone)
			}
		})
	}
	results := make([]*mlir.Value, len(s.results))
	for i, v := range s.results {
		results[i] = mapping.Value(s.source[v])
	}
	b.Create(returnDef, mlir.Parts{Operands: results})
	return fn, nil
}

func (w *window) copySymbols(b *mlir.Builder, s *side) error {
	if !w.hasSymbols {
		return nil
	}
	queue, copied, size := append([]*mlir.Op{}, s.ops...), map[string]bool{}, 0
	for i := 0; i < len(queue); i++ {
		for op := range queue[i].Walk() {
			size++
			if size > mostWindowOps {
				return errWide
			}
			for ref := range mlir.SymbolRefs(op) {
				name := ref.Path()[0]
				if symbol := w.symbols.Lookup(op, name); symbol != nil && !copied[name] {
					queue, copied[name] = append(queue, symbol), true
				}
			}
		}
	}
	for _, symbol := range queue[len(s.ops):] {
		b.Clone(symbol, nil)
	}
	return nil
}
