package llvmir

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir/internal/ll"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
)

// paramAttrValues holds the constraint on each attribute of a parameter or result that the dialect has.
var paramAttrValues = sync.OnceValue(func() map[string]mlir.AttrConstraint {
	values := map[string]mlir.AttrConstraint{}
	for attr := range llvm.ParamAttrs() {
		values[strings.TrimPrefix(attr.Name, "llvm.")] = attr.Value
	}
	return values
})

func (c *converter) paramDictList(sets []*ll.AttrSet) []*mlir.DictAttr {
	dicts := make([]*mlir.DictAttr, len(sets))
	for i, set := range sets {
		dicts[i] = c.paramDict(set)
	}
	return dicts
}

func (c *converter) paramDict(set *ll.AttrSet) *mlir.DictAttr {
	if dict, ok := c.paramDicts[set]; ok {
		return dict
	}
	var entries []mlir.NamedAttr
	for _, a := range set.All() {
		if a.Name == "captures" && strings.TrimSpace(a.Value) == "none" {
			a.Name = "nocapture"
		}
		if value := c.paramAttr(&a); value != nil {
			entries = append(entries, mlir.NamedAttr{Name: "llvm." + a.Name, Value: value})
		}
	}
	c.paramDicts[set] = c.ctx.DictAttr(entries...)
	return c.paramDicts[set]
}

func (c *converter) paramAttr(a *ll.Attr) mlir.Attribute {
	switch value, ok := paramAttrValues()[a.Name]; {
	case !a.Quoted && strings.HasPrefix(a.Name, "swift"):
		unsupported(a.Pos, "'"+a.Name+"', which decides how a value is passed")
	case a.Name == "immarg" && !a.Quoted: // implied by the intrinsic's name
	case !ok || a.Quoted:
		c.losses.add(lostAttribute, a.Pos, a.Name)
	case value == mlir.Unit:
		return mlir.UnitValue
	case a.Name == "range":
		return c.rangeAttr(a)
	case a.Type != nil:
		return c.typ(a.Type)
	default:
		return c.ctx.IntAttr(mlir.I64, int64(a.Number()))
	}
	return nil
}

func (c *converter) rangeAttr(a *ll.Attr) mlir.Attribute {
	var bounds []mlir.Attribute
	args := a.Args()
	for _, digits := range args {
		if n, ok := new(big.Int).SetString(digits, 10); ok && a.Type.Kind == ll.Integer {
			bounds = append(bounds, c.ctx.WideIntAttr(c.typ(a.Type), apint.FromBig(a.Type.Bits(), n)))
		}
	}
	if len(args) != 2 || len(bounds) != 2 {
		ll.Fail(a.Pos, "'range' takes an integer type and two bounds")
	}
	return c.ctx.DefinedAttr(llvm.ConstantRangeDef, bounds...)
}

// attrNumbers returns the one or two numbers that a keyword takes.
func attrNumbers(a *ll.Attr) []uint64 {
	var numbers []uint64
	args := a.Args()
	for _, digits := range args {
		if n, err := strconv.ParseUint(digits, 10, 32); err == nil {
			numbers = append(numbers, n)
		}
	}
	if len(numbers) != len(args) || len(args) < 1 || len(args) > 2 {
		ll.Fail(a.Pos, "'%s' takes one or two whole numbers", a.Name)
	}
	return numbers
}

// passthrough lists attributes as "name" or ["name", "value"]. A keyword's value is the number that LLVM stores for it.
func (c *converter) passthrough(attrs []ll.Attr) mlir.Attribute {
	var list []mlir.Attribute
	for _, a := range attrs {
		if !a.Quoted && (a.Value != "" || a.Type != nil) {
			n, ok := packedArgs(&a)
			if !ok {
				unsupported(a.Pos, "'"+a.Name+"' here")
			}
			a.Value = strconv.FormatUint(n, 10)
		}
		var entry mlir.Attribute = c.ctx.StringAttr(a.Name)
		if a.Value != "" {
			entry = c.ctx.ArrayAttr(entry, c.ctx.StringAttr(a.Value))
		}
		list = append(list, entry)
	}
	return c.arrayOrNil(list)
}

var allocKindBits = []string{"alloc", "realloc", "free", "uninitialized", "zeroed", "aligned"}

func packedArgs(a *ll.Attr) (packed uint64, ok bool) {
	switch a.Name {
	case "alignstack":
		return a.Number(), true
	case "allocsize":
		positions := append(attrNumbers(a), math.MaxUint32)
		return positions[0]<<32 | positions[1], true
	case "allockind":
		for kind := range strings.SplitSeq(strings.Join(a.Args(), ","), ",") {
			bit := slices.Index(allocKindBits, kind)
			if bit < 0 {
				ll.Fail(a.Pos, "'allockind' takes some of %s", strings.Join(allocKindBits, ", "))
			}
			packed |= 1 << bit
		}
		return packed, true
	}
	return 0, false
}

// memoryAccess says what may be done to each kind of memory, in the order of [llvm.MemoryEffectsAttr].
type memoryAccess [len(memoryKinds)]llvm.ModRef

var memoryKinds = [...]string{"", "argmem:", "inaccessiblemem:", "errnomem:", "target_mem0:", "target_mem1:"}

func accessToAll(access llvm.ModRef) (all memoryAccess) {
	for i := range all {
		all[i] = access
	}
	return all
}

func (m memoryAccess) and(other memoryAccess) memoryAccess {
	for i := range m {
		m[i] &= other[i]
	}
	return m
}

// oldMemoryAttrs holds what LLVM wrote before it had memory(...).
var oldMemoryAttrs = map[string]string{
	"readnone": "none", "readonly": "read", "writeonly": "write", "argmemonly": "argmem: readwrite",
	"inaccessiblememonly": "inaccessiblemem: readwrite", "inaccessiblemem_or_argmemonly": "argmem: readwrite, inaccessiblemem: readwrite",
}

func isMemoryAttr(a *ll.Attr) bool {
	return !a.Quoted && (a.Name == "memory" || oldMemoryAttrs[a.Name] != "")
}

func memoryEffectsOf(set *ll.AttrSet) memoryAccess {
	effects := accessToAll(llvm.ModRefReadWrite)
	for _, a := range set.All() {
		if isMemoryAttr(&a) {
			a.Value = cmp.Or(a.Value, oldMemoryAttrs[a.Name])
			effects = effects.and(parseMemoryAttr(&a))
		}
	}
	return effects
}

func parseMemoryAttr(a *ll.Attr) (effects memoryAccess) {
	kind := 0
	for _, word := range a.Args() {
		access, ok := llvm.ModRefDef.Lookup(word)
		switch {
		case !ok:
			if kind = slices.Index(memoryKinds[:], word); kind <= 0 {
				ll.Fail(a.Pos, "'memory' knows no '%s'", ll.Printable(word))
			}
		case kind == 0:
			effects = accessToAll(llvm.ModRef(access))
		default:
			effects[kind], kind = llvm.ModRef(access), 0
		}
	}
	return effects
}

// memoryEffectsAttr returns nil for effects that rule nothing out.
func (c *converter) memoryEffectsAttr(effects memoryAccess) mlir.Attribute {
	if effects == accessToAll(llvm.ModRefReadWrite) {
		return nil
	}
	var params [len(effects)]mlir.Attribute
	for i, access := range effects {
		params[i] = access.Attr(c.ctx)
	}
	return c.ctx.DefinedAttr(llvm.MemoryEffectsDef, params[:]...)
}
