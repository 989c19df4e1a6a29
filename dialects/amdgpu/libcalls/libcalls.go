// Package libcalls simplifies calls of the OpenCL library for AMDGPU.
//
// It knows a library function by its mangled name: see [Builtin]. A rewrite that needs
// another one happens only if that is available: if the module defines it, or, before
// the library is linked, always.
package libcalls

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
)

// The options of the passes.
var (
	Prelink   = pass.Bool("prelink", false, "the library is yet to be linked, so any of its functions may be declared")
	Functions = pass.Strings("functions", `the functions to replace, or "all"`)
)

// Simplify is the pass that simplifies calls. With the plugin of package llvm/facts in the context, it knows
// of more values that are not negative.
var Simplify = &pass.Pass{
	Name:    "amdgpu-simplifylib",
	Doc:     "folds calls of the OpenCL library, or replaces them with intrinsics and cheaper calls.",
	Options: pass.Options{Prelink},
	Run:     func(r *pass.Run) error { return apply(r, simplifyPatterns(Prelink.Get(r))) },
}

// UseNative is the pass that redirects calls of the [Functions]. It leaves prefixed calls alone.
var UseNative = &pass.Pass{
	Name:    "amdgpu-use-native",
	Doc:     "replaces calls of the OpenCL library with their faster, less exact native_ variants.",
	Options: pass.Options{Functions, Prelink},
	Run:     runUseNative,
}

func runUseNative(r *pass.Run) error {
	for _, name := range Functions.Get(r) {
		if name != "all" && !slices.Contains(nativeNames, name) {
			return mlir.Errorf(r.Op.Loc(), "'%s' has no native variant; these do: %s", name, strings.Join(nativeNames, ", "))
		}
	}
	return apply(r, nativePatterns(Prelink.Get(r), Functions.Get(r)...))
}

func apply(r *pass.Run, patterns []*rewrite.Pattern) error {
	if !r.Op.Has(mlir.HasSymbolTable) {
		return r.Op.Errorf("cannot be given to %s, which reads and declares a module's functions", r.Pass.Name)
	}
	changed, err := r.Rewrite(rewrite.Driver{
		Patterns: patterns, NoFolding: true, KeepConstants: true, KeepDeadOps: true, Regions: rewrite.NoSimplification,
	})
	if !changed {
		r.Unchanged()
	}
	return err
}

// simplifyPatterns returns the simplifications, in the order in which they are tried. They
// remember a module's symbols, so they serve one run on one goroutine.
//
// Rewriting ends because each call that a pattern makes is further along
// pow, powr or pown, rootn, and the functions of one operand, which become no other call.
func simplifyPatterns(prelink bool) []*rewrite.Pattern {
	lib := newLibrary(prelink)
	return []*rewrite.Pattern{
		lib.pattern("libcall-exact-value", exactValue),
		lib.pattern("libcall-evaluate", evaluate),
		lib.pattern("libcall-to-intrinsic", toIntrinsic),
		lib.pattern("pow-special-exponent", specialExponent),
		lib.pattern("pow-to-powr", powToPowr),
		lib.pattern("pow-to-pown", powToPown),
		lib.pattern("pow-to-products", powToProducts),
		lib.pattern("pow-to-exp2-log2", powToExpLog),
		lib.pattern("rootn-special-degree", specialDegree),
		lib.pattern("pow-fast-expansion", fastPow),
		lib.pattern("merge-sin-cos", mergeSinCos),
		lib.pipePattern(),
	}
}

// nativePatterns returns the patterns that redirect the named functions, or with "all" every one
// that has a native variant. They serve one run on one goroutine, and leave prefixed calls alone.
func nativePatterns(prelink bool, functions ...string) []*rewrite.Pattern {
	lib, chosen := newLibrary(prelink), nativeChoice(functions)
	if slices.Contains(functions, "all") {
		chosen = nativeNames
	}
	return []*rewrite.Pattern{
		lib.pattern("use-native", chosen.redirect),
		lib.pattern("use-native-sin-cos", chosen.splitSinCos),
	}
}
