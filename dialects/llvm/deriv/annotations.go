package deriv

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// keptAnnotation marks a function that is optnone only so that clang keeps its calls.
const keptAnnotation = "gomlir_keep"

var (
	inactiveAnnotations = []string{"enzyme_inactive", "enzyme_inactivefn", "enzyme_inactivenoblockfn"}
	// permissions allow what the analysis finds out by itself.
	permissions = []string{"enzyme_nofree", "enzyme_shouldrecompute", "enzyme_elementwise_read", "enzyme_notypeanalysis"}
)

// readAnnotations reads the table in which clang lists each __attribute__((annotate(...))).
func (t *target) readAnnotations(table *llvm.GlobalOp) {
	for _, entry := range entriesOf(initialValue(table)) {
		r := registration{t, nil, entriesOf(entry)}
		if r.source = r.symbol(0); r.source == nil {
			continue
		}
		text := r.text(1)
		like, borrows := strings.CutPrefix(text, "enzyme_function_like=")
		switch fn := r.function(0); {
		case text == keptAnnotation && fn != nil:
			t.kept = append(t.kept, fn)
		case !strings.HasPrefix(text, "enzyme_") || slices.Contains(permissions, text):
		case borrows:
			r.borrowOrFail(fn, like)
		case !slices.Contains(inactiveAnnotations, text) || !r.readInactive() && !r.readInactiveGlobal():
			r.fail("this has the annotation %q, which gomlir does not know", text)
		}
	}
}

// readAttributes reads what a front end other than clang says in the attributes of a function.
func (t *target) readAttributes(fn *llvm.FuncOp) {
	r := registration{t, fn.Op(), nil}
	for _, attribute := range fn.Passthrough().Elems() {
		name, value := mlir.StringValue(attribute), ""
		if pair := mlir.Cast[*mlir.ArrayAttr](attribute).Elems(); len(pair) == 2 {
			name, value = mlir.StringValue(pair[0]), mlir.StringValue(pair[1])
		}
		switch name {
		case "enzyme_inactive":
			r.register(fn, autodiff.Inactive{Writes: true}, allModes...)
		case "enzyme_math":
			r.borrowOrFail(fn, value)
		}
	}
}

func (r registration) borrowOrFail(fn *llvm.FuncOp, name string) {
	if fn == nil || !r.borrow(fn, name) {
		r.fail("this is said to be like %q, which is no function of the maths library with the same arguments", name)
	}
}

// Release lets the optimiser at the functions that the C header kept from it, now that their rules have been applied.
func Release(m *autodiff.Module) {
	for _, fn := range targetOf(m).kept {
		fn.SetOptimizeNone(false)
	}
}
