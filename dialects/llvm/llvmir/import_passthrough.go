package llvmir

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir/internal/ll"
	"github.com/gomlir/gomlir/mlir"
)

// passthrough lists attributes as "name" or ["name", "value"]. A keyword's value is the number that LLVM stores for it.
func (c *converter) passthrough(attrs []ll.Attr) mlir.Attribute {
	var list []mlir.Attribute
	for _, a := range attrs {
		checkQuoted(&a)
		if isMemoryAttr(&a) {
			a.Name, a.Value = "memory", cmp.Or(a.Value, oldMemoryAttrs[a.Name])
		}
		if a.Name == "preallocated" {
			list = append(list, c.ctx.ArrayAttr(c.ctx.StringAttr(a.Name), c.typ(a.Type)))
			continue
		}
		if keyword, takesArgs := ll.AttrKeyword(a.Name); keyword && (takesArgs || ll.IsParamAttr(a.Name)) {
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

// checkQuoted refuses a string attribute that passthrough would turn into the keyword of that name.
func checkQuoted(a *ll.Attr) {
	if keyword, _ := ll.AttrKeyword(a.Name); keyword && a.Quoted {
		unsupported(a.Pos, "a quoted attribute with the name of the keyword '"+a.Name+"'")
	}
}

var allocKindBits = []string{"alloc", "realloc", "free", "uninitialized", "zeroed", "aligned"}

func packedArgs(a *ll.Attr) (packed uint64, ok bool) {
	switch a.Name {
	case "alignstack":
		return a.Number(), true
	case "uwtable":
		return llvm.UWTableDef.Lookup(cmp.Or(strings.TrimSpace(a.Value), "async"))
	case "vscale_range":
		bounds := attrNumbers(a)
		return bounds[0]<<32 | bounds[len(bounds)-1], true
	case "memory":
		for i, access := range parseMemoryAttr(a) {
			packed |= uint64(access) << (2 * memoryPlaces[i])
		}
		return packed, true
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

// memoryAccess says what may be done to each kind of memory, in the order of [llvm.MemoryEffectsAttr].
type memoryAccess [len(memoryKinds)]llvm.ModRef

var memoryKinds = [...]string{"", "argmem:", "inaccessiblemem:", "errnomem:", "target_mem0:", "target_mem1:"}

// memoryPlaces has the position of each kind of memory in the number that LLVM packs them into.
var memoryPlaces = [len(memoryKinds)]int{3, 0, 1, 2, 4, 5}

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
