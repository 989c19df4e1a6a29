package llvmir

import (
	"slices"
	"strings"
	"sync"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// byPrefix returns the entry for the longest start of a name that ends at a dot or at its end.
func byPrefix[T any](table map[string]T, name string) (entry T, ok bool) {
	for end := len(name); end > 0 && !ok; end = strings.LastIndexByte(name[:end], '.') {
		entry, ok = table[name[:end]]
	}
	return entry, ok
}

// immediates has the positions of the arguments that must be constants, where no op holds them as properties.
var immediates = map[string][]int{
	"llvm.objectsize": {1, 2, 3}, "llvm.frameaddress": {0}, "llvm.returnaddress": {0},
	"llvm.smul.fix": {2}, "llvm.umul.fix": {2}, "llvm.sdiv.fix": {2}, "llvm.udiv.fix": {2},
	"llvm.memcpy.element": {3}, "llvm.memmove.element": {3}, "llvm.memset.element": {3},

	"llvm.amdgcn.ds.swizzle": {1}, "llvm.amdgcn.mfma": {3, 4, 5}, "llvm.amdgcn.mfma.scale": {3, 4, 5, 7}, "llvm.amdgcn.smfmac": {4, 5},
	"llvm.amdgcn.raw.buffer.load": {3}, "llvm.amdgcn.raw.ptr.buffer.load": {3},
	"llvm.amdgcn.raw.buffer.load.lds": {2, 5, 6}, "llvm.amdgcn.raw.ptr.buffer.load.lds": {2, 5, 6},
	"llvm.amdgcn.raw.buffer.store": {4}, "llvm.amdgcn.raw.ptr.buffer.store": {4},
	"llvm.amdgcn.raw.buffer.atomic": {4}, "llvm.amdgcn.raw.ptr.buffer.atomic": {4},
	"llvm.amdgcn.raw.buffer.atomic.cmpswap": {5}, "llvm.amdgcn.raw.ptr.buffer.atomic.cmpswap": {5},
}

// upgraded lists the intrinsics of which LLVM still reads an older form, by the start of their names.
var upgraded = []string{
	"llvm.annotation", "llvm.coro.end", "llvm.ctlz", "llvm.cttz", "llvm.dbg.", "llvm.lifetime.", "llvm.masked.", "llvm.mem",
	"llvm.ptr.annotation", "llvm.var.annotation",
}

var ownIntrinsics = sync.OnceValue(func() intrinsicTable { return intrinsicOps([]*mlir.Dialect{llvm.Dialect}) })

// checkImmediates takes the arguments of a call of an intrinsic, with nil for those that are no values.
func (x *Exporter) checkImmediates(name string, args []*mlir.Value) {
	positions, _ := byPrefix(immediates, name)
	for _, i := range positions {
		x.checkImmediate(name, args, i)
	}
}

func (x *Exporter) checkImmediate(name string, args []*mlir.Value, i int) {
	x.require(i < len(args), "passes too few arguments to its intrinsic")
	isNumber := args[i] != nil && x.constantOf(args[i]) != nil
	if isNumber {
		_, isNumber = x.constantOf(args[i]).bits()
	}
	if !isNumber {
		x.failf("needs a constant number as argument %d of %s", i, name)
	}
}

// checkNamedIntrinsic holds a call that gives its intrinsic by name against what is known of that.
func (x *Exporter) checkNamedIntrinsic(name string, args []*mlir.Value, result mlir.Type) {
	x.checkImmediates(name, args)
	known := ownIntrinsics().named(name)
	if known == nil {
		return
	}
	if returns := len(known.def.Results) > 0 || known.Discards != ""; len(args) != len(known.Args) || returns != (result != nil) {
		if !slices.ContainsFunc(upgraded, func(start string) bool { return strings.HasPrefix(name, start) }) {
			x.failf("needs the %d arguments and the result that %s has", len(known.Args), known.Name)
		}
		return
	}
	oneType := slices.Contains(known.def.Traits, mlir.SameTypes)
	for i, arg := range args {
		switch field := known.operandIndex(known.Args[i]); {
		case field < 0 && arg != nil:
			x.checkImmediate(name, args, i)
		case field < 0:
		case arg == nil, oneType && (arg.Type() != result || !known.def.Operands[field].Is.Accepts(result)):
			x.failf("has types that the intrinsic %s does not take", known.Name)
		}
	}
}
