package llvmir

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// layoutPrefixes has the letters that start the named entries of a data layout in LLVM's string.
var layoutPrefixes = map[string]string{
	"dlti.mangling_mode": "m:", "dlti.legal_int_widths": "n", "dlti.stack_alignment": "S",
	"dlti.program_memory_space": "P", "dlti.global_memory_space": "G", "dlti.alloca_memory_space": "A",
}

// layoutString returns what the dl_specs of the module say, in LLVM's form.
func (x *Exporter) layoutString() string {
	var entries []mlir.LayoutEntry
	for op := x.module; op != nil; op = op.Parent() {
		for _, attr := range op.Attrs().Entries() {
			if spec, ok := mlir.AttrAs[mlir.LayoutSpec](attr.Value); ok {
				entries = append(entries, spec.LayoutEntries()...)
			}
		}
	}
	if defaults, _ := llvm.ParseDataLayout(x.ctx, ""); x.triple() == "" && slices.Equal(entries, defaults) {
		return "" // The module named no target, and must still get the layout of the one that it is compiled for.
	}
	var named, typed []string
	for _, entry := range mlir.NewDataLayout(entries...).Entries() {
		if t, ok := entry.Key.(mlir.Type); ok {
			typed = append(typed, x.typeSpec(t, entry.Value))
		} else {
			named = append(named, x.namedSpec(mlir.StringValue(entry.Key), entry.Value))
		}
	}
	text := strings.Join(slices.DeleteFunc(append(named, typed...), func(spec string) bool { return spec == "" }), "-")
	_, err := llvm.ParseDataLayout(x.ctx, text)
	x.check(err)
	return text
}

func (x *Exporter) namedSpec(key string, value mlir.Attribute) string {
	prefix := layoutPrefixes[key]
	switch value := value.(type) {
	case *mlir.StringAttr:
		if key == "dlti.endianness" {
			return map[string]string{"little": "e", "big": "E"}[value.Text()]
		}
		if prefix != "" {
			return prefix + value.Text()
		}
	case *mlir.IntegerAttr:
		if value.Int64() == 0 {
			return ""
		}
		if prefix != "" {
			return prefix + decimalText(value.Int64())
		}
	case *mlir.DenseArrayAttr:
		if prefix != "" {
			return prefix + colonList(value.Ints())
		}
	case mlir.Defined:
		if value.Info().Name() == "dlti.function_pointer_alignment" {
			prefix = "Fi"
			if mlir.BoolValue(value.Param(1)) {
				prefix = "Fn"
			}
			return prefix + decimalText(mlir.IntValue(value.Param(0)))
		}
	}
	x.failf("has the data layout entry %q, which LLVM IR has no place for", key)
	return ""
}

func (x *Exporter) typeSpec(t mlir.Type, value mlir.Attribute) string {
	if t == mlir.Index {
		return ""
	}
	if numbers, ok := value.(*mlir.DenseAttr); ok && numbers.Len() <= 4 {
		list := numbers.Ints()
		switch t := t.(type) {
		case *llvm.PtrType:
			return "p" + colonList(append([]int64{t.AddressSpace()}, list...))
		case *mlir.IntegerType:
			return "i" + colonList(append([]int64{int64(t.Width())}, slices.Compact(slices.Clone(list))...))
		case *mlir.FloatType:
			return "f" + colonList(append([]int64{int64(t.Width())}, slices.Compact(slices.Clone(list))...))
		case *llvm.StructType:
			return "a:" + colonList(list)
		}
	}
	x.failf("has a data layout entry for %s, which LLVM IR has no place for", mlir.Brief(t))
	return ""
}

func colonList(numbers []int64) string {
	texts := make([]string, len(numbers))
	for i, n := range numbers {
		texts[i] = decimalText(n)
	}
	return strings.Join(texts, ":")
}
