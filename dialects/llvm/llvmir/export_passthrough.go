package llvmir

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir/internal/ll"
	"github.com/gomlir/gomlir/mlir"
)

// A spelledAttr is an attribute of LLVM IR as it stands in a group.
type spelledAttr struct{ key, text string }

// passthrough spells attributes that are given as "name" or ["name", "value"].
func (x *Exporter) passthrough(list mlir.Attribute) []spelledAttr {
	attrs, ok := x.passthroughs[list]
	if ok || list == nil {
		return attrs
	}
	for _, entry := range x.listOf(list, mlir.AnyAttr, "passthrough") {
		attrs = append(attrs, x.passthroughEntry(entry))
	}
	x.passthroughs[list] = attrs
	return attrs
}

func (x *Exporter) setPassthrough(list mlir.Attribute) {
	for _, attr := range x.passthrough(list) {
		x.extras.funcAttrs[attr.key] = attr.text
	}
}

func (x *Exporter) passthroughEntry(entry mlir.Attribute) spelledAttr {
	name, value := entry, mlir.Attribute(nil)
	if pair, ok := entry.(*mlir.ArrayAttr); ok && pair.Len() == 2 {
		name, value = pair.At(0), pair.At(1)
	}
	key, text := mlir.StringValue(name), mlir.StringValue(value)
	if t, ok := value.(mlir.Type); ok && key == "preallocated" {
		return spelledAttr{key, key + "(" + x.Type(t) + ")"}
	}
	if !mlir.String.AcceptsAttr(name) || value != nil && !mlir.String.AcceptsAttr(value) {
		x.failf("has the attribute %s, which is neither a string nor a pair of strings", mlir.Brief(entry))
	}
	isKeyword, takesArgs := ll.AttrKeyword(key)
	number, err := strconv.ParseUint(text, 0, 64)
	switch {
	case !isKeyword:
		x.checkQuotedAttr(key, text)
		return spelledAttr{key, quotedAttrText(key, text)}
	case ll.IsParamAttr(key):
		x.failf("has the attribute '%s', which is not one of a function", key)
	case takesArgs && err == nil:
		return spelledAttr{key, x.numberedAttr(key, number)}
	case takesArgs:
		x.failf("needs a number for the attribute '%s'", key)
	case text != "":
		x.failf("gives a value to the attribute '%s', which takes none", key)
	}
	return spelledAttr{key, key}
}

func quotedAttrText(key, value string) string {
	if value == "" {
		return quotedText(key)
	}
	return quotedText(key) + "=" + quotedText(value)
}

// numberedAttr spells an attribute whose arguments LLVM packs into one number.
func (x *Exporter) numberedAttr(key string, n uint64) string {
	switch key {
	case "alignstack":
		x.checkAlignment(int64(n), maxStackAlignment)
		return fmt.Sprintf("alignstack=%d", n)
	case "uwtable":
		return "uwtable(" + llvm.UWTable(min(max(n, 1), 2)).String() + ")"
	case "vscale_range":
		if low, high := n>>32, uint64(uint32(n)); low == 0 || low&(low-1) != 0 || high&(high-1) != 0 || high != 0 && high < low {
			x.failf("has a vscale_range whose bounds are not powers of two in order")
		}
		return fmt.Sprintf("vscale_range(%d,%d)", n>>32, uint32(n))
	case "allocsize":
		if uint32(n) == math.MaxUint32 {
			return fmt.Sprintf("allocsize(%d)", n>>32)
		}
		return fmt.Sprintf("allocsize(%d,%d)", n>>32, uint32(n))
	case "allockind":
		var kinds []string
		for bit, kind := range allocKindBits {
			if n>>bit&1 != 0 {
				kinds = append(kinds, kind)
			}
		}
		return `allockind("` + strings.Join(kinds, ",") + `")`
	case "memory":
		at := func(place int) llvm.ModRef { return llvm.ModRef(n >> (2 * place) & 3) }
		return memoryText(llvm.NewMemoryEffectsAttr(x.ctx, llvm.MemoryEffectsAttrParams{
			ArgMem: at(0), InaccessibleMem: at(1), ErrnoMem: at(2), Other: at(3), TargetMem0: at(4), TargetMem1: at(5),
		}))
	}
	x.failf("has the attribute '%s', which is not one of a function", key)
	return ""
}

func memoryText(effects *llvm.MemoryEffectsAttr) string {
	text := "memory(" + effects.Other().String()
	for i, place := range []string{"argmem", "inaccessiblemem", "errnomem", "target_mem0", "target_mem1"} {
		if access := llvm.ModRef(mlir.EnumValue(effects.Param(i + 1))); access != effects.Other() {
			text += ", " + place + ": " + access.String()
		}
	}
	return text + ")"
}
