package llvmir

import (
	"github.com/gomlir/gomlir/dialects/llvm/llvmir/internal/ll"
	"github.com/gomlir/gomlir/mlir"
)

// A converter makes ops for one goroutine: the module's symbols, or function bodies.
type converter struct {
	*importer
	b     *mlir.Builder
	body  *mlir.Block // of the module
	types []mlir.Type // by ID
	zero  func(*ll.Type) *ll.Value

	paramDicts map[*ll.AttrSet]*mlir.DictAttr
	effects    map[*ll.AttrSet]memoryAccess
	callSites  map[callSiteKey]*callSiteAttrs
	knownHints map[hintKey]mlir.Attribute // which spares the lock of the shared ones
	pool       constantPool
	code       functionState

	// What the next op is made from.
	props    []mlir.NamedAttr
	extras   []mlir.NamedAttr
	operands []*mlir.Value
	parts    mlir.Parts
	slots    []mlir.Attribute
	result   [1]mlir.Type
}

// newConverter takes the function that makes zeros among the constants that it will meet.
func newConverter(im *importer, zero func(*ll.Type) *ll.Value) *converter {
	return &converter{
		importer: im, b: mlir.NewBuilder(im.ctx), zero: zero, paramDicts: map[*ll.AttrSet]*mlir.DictAttr{},
		effects: map[*ll.AttrSet]memoryAccess{}, callSites: map[callSiteKey]*callSiteAttrs{}, knownHints: map[hintKey]mlir.Attribute{},
		code: functionState{slots: map[*ll.Node]bool{}, declared: map[variableInstance]bool{}},
	}
}

// set gives the next op a property, unless value is nil. Converting a constant makes
// ops, so the operands come first.
func (c *converter) set(name string, value mlir.Attribute) {
	if value != nil {
		c.props = append(c.props, mlir.NamedAttr{Name: name, Value: value})
	}
}

// setExtra is set for a discardable attribute.
func (c *converter) setExtra(name string, value mlir.Attribute) {
	if value != nil {
		c.extras = append(c.extras, mlir.NamedAttr{Name: name, Value: value})
	}
}

func (c *converter) setExtraString(name, text string) {
	if text != "" {
		c.setExtra(name, c.ctx.StringAttr(text))
	}
}

func (c *converter) setIf(name string, present bool) { c.set(name, mlir.UnitIf(present)) }

func (c *converter) setString(name, text string) {
	if text != "" {
		c.set(name, c.ctx.StringAttr(text))
	}
}

// setEnum sets a property to the case of that name, unless the name is empty.
func (c *converter) setEnum(name string, enum mlir.AttrConstraint, keyword string, pos ll.Pos) {
	if keyword == "" {
		return
	}
	value, ok := enum.Kind().Enum.Lookup(keyword)
	if !ok {
		unsupported(pos, "'"+ll.Printable(keyword)+"'")
	}
	c.set(name, c.ctx.EnumAttr(enum, value))
}

func (c *converter) setAlignment(bytes uint64) {
	if bytes != 0 {
		c.set("alignment", c.ctx.IntAttr(mlir.I64, int64(bytes)))
	}
}

// setSegments records the sizes of the next op's operand fields.
func (c *converter) setSegments(sizes ...int64) {
	c.set("operandSegmentSizes", c.ctx.IntsAttr(mlir.I32, sizes...))
}

// emit makes an op with the properties that have been set. The result type may be nil.
func (c *converter) emit(def *mlir.OpDef, result mlir.Type, operands ...*mlir.Value) *mlir.Op {
	return c.emitBranch(def, result, operands, nil)
}

func (c *converter) emitBranch(def *mlir.OpDef, result mlir.Type, operands []*mlir.Value, successors []*mlir.Block) *mlir.Op {
	c.poller.Poll()
	info := c.ctx.OpInfo(def)
	c.operands = append(c.operands[:0], operands...)
	c.parts = mlir.Parts{Operands: c.operands, Successors: successors}
	if result != nil {
		c.result[0] = result
		c.parts.Results = c.result[:]
	}
	if len(c.props) > 0 {
		c.slots = append(c.slots[:0], make([]mlir.Attribute, len(info.Props()))...)
		for _, p := range c.props {
			c.slots[info.PropIndex(p.Name)] = p.Value
		}
		c.parts.Props, c.props = c.slots, c.props[:0]
	}
	if len(c.extras) > 0 {
		c.parts.Attrs, c.extras = c.ctx.DictAttr(c.extras...), c.extras[:0]
	}
	return c.b.Build(info, &c.parts)
}

// locate gives the next ops a location, or their place in the text if that is wanted.
func (c *converter) locate(loc mlir.Location, pos ll.Pos) {
	c.b.Loc = loc
	if c.locateInText {
		c.b.Loc = c.source.locate(pos)
	}
}

func unsupported(pos ll.Pos, what string) {
	ll.Fail(pos, "the llvm dialect cannot represent %s", what)
}
