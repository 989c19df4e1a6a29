package llvmir

import (
	"math/big"
	"regexp"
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
	c.paramDicts[set] = c.newParamDict(set.All())
	return c.paramDicts[set]
}

func (c *converter) newParamDict(attrs []ll.Attr) *mlir.DictAttr {
	var entries []mlir.NamedAttr
	var quoted []ll.Attr
	for _, a := range attrs {
		if a.Name == "captures" && !a.Quoted && strings.TrimSpace(a.Value) == "none" {
			a.Name = "nocapture"
		}
		if a.Quoted {
			quoted = append(quoted, a)
		} else if a.Name != "immarg" { // The intrinsic's name implies it.
			entries = append(entries, mlir.NamedAttr{Name: "llvm." + a.Name, Value: c.paramAttr(&a)})
		}
	}
	return c.ctx.DictWith(c.ctx.DictAttr(entries...), llvm.PassthroughAttrName, c.passthrough(quoted))
}

func (c *converter) paramAttr(a *ll.Attr) mlir.Attribute {
	switch value, ok := paramAttrValues()[a.Name]; {
	case !ok:
		ll.Fail(a.Pos, "'%s' is no attribute of an argument or result", a.Name)
	case value == mlir.Unit:
		return mlir.UnitValue
	case a.Name == "range":
		return c.rangeAttr(a)
	case a.Name == "nofpclass":
		return c.ctx.IntAttr(mlir.I64, floatClassesOf(a))
	case a.Name == "initializes":
		return c.byteRanges(a)
	case a.Name == "captures":
		return c.capturesAttr(a)
	case a.Type != nil:
		return c.typ(a.Type)
	}
	return c.ctx.IntAttr(mlir.I64, int64(a.Number()))
}

// floatClasses has the bits of llvm.is.fpclass that each word of nofpclass stands for.
var floatClasses = map[string]int64{
	"snan": 1, "qnan": 2, "ninf": 4, "nnorm": 8, "nsub": 16, "nzero": 32, "pzero": 64, "psub": 128, "pnorm": 256, "pinf": 512,
	"nan": 3, "inf": 516, "norm": 264, "sub": 144, "zero": 96, "all": allFloatClasses,
}

const allFloatClasses = 1023

func floatClassesOf(a *ll.Attr) (mask int64) {
	for _, word := range a.Args() {
		bits, err := strconv.ParseInt(word, 10, 64)
		if err != nil {
			bits = floatClasses[word]
		}
		if bits <= 0 || bits > allFloatClasses {
			ll.Fail(a.Pos, "'nofpclass' knows no '%s'", ll.Printable(word))
		}
		mask |= bits
	}
	return mask
}

// byteRanges returns the start and the end of each range, in one list.
func (c *converter) byteRanges(a *ll.Attr) mlir.Attribute {
	var bounds []int64
	for _, digits := range a.Args() {
		n, err := strconv.ParseInt(digits, 10, 64)
		if err != nil {
			ll.Fail(a.Pos, "'%s' takes pairs of whole numbers", a.Name)
		}
		bounds = append(bounds, n)
	}
	return c.ctx.IntsAttr(mlir.I64, bounds...)
}

func (c *converter) capturesAttr(a *ll.Attr) mlir.Attribute {
	text := strings.ReplaceAll(strings.Join(a.Args(), ", "), ":, ", ": ")
	if !capturesSyntax().MatchString(text) {
		ll.Fail(a.Pos, "'captures' takes parts of a pointer, such as 'address' or 'ret: provenance'")
	}
	return c.ctx.StringAttr(text)
}

var capturesSyntax = sync.OnceValue(func() *regexp.Regexp {
	const part = `(address|address_is_null|provenance|read_provenance)`
	const parts = `(none|` + part + `(, ` + part + `)*)`
	return regexp.MustCompile(`^(` + parts + `|(` + parts + `, )?ret: ` + parts + `)$`)
})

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
