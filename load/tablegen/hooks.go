package tablegen

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/asm/bytecode"
	"github.com/gomlir/gomlir/internal/suggest"
	"github.com/gomlir/gomlir/mlir"
)

// Hooks are Go code for what loaded definitions leave to C++. What a hook stands for is no longer a [Gap].
type Hooks struct {
	// Directives has the code behind custom<Name>, by that name. It comes before one that is built in.
	Directives map[string]asm.Directive
	// These go by the full name of an op. Syntax replaces any format.
	Syntax    map[string]asm.OpSyntax
	Verifiers map[string]mlir.VerifyFunc
	Folds     map[string]mlir.FoldFunc
	// Materializers has [mlir.Dialect.Materialize] by the name of a dialect, for folds that give constants.
	Materializers map[string]func(b *mlir.Builder, value mlir.Attribute, t mlir.Type) *mlir.Op
}

func (h Hooks) hasSyntax(op *mlir.OpDef) bool { return h.Syntax[op.Name].Parse != nil }

// addTo gives a dialect its hooks, and what bytecode must know of its ops.
func (h Hooks) addTo(d *dialect) {
	h.Directives, h.Syntax, h.Verifiers, h.Folds = maps.Clone(h.Directives), maps.Clone(h.Syntax), maps.Clone(h.Verifiers), maps.Clone(h.Folds)
	natives := map[*mlir.OpDef][]string{}
	for _, e := range d.members {
		if e.natives != nil {
			natives[e.op] = e.natives
		}
	}
	d.def.Materialize = h.Materializers[d.def.Name]
	d.def.Attach = func(r *mlir.Registry) {
		DefineDirectives(r)
		for name, directive := range h.Directives {
			asm.DefineDirective(r, name, directive)
		}
		for entry := range r.Dialect().Defs.AllOps() {
			attachNamed(r, entry.Def, h.Syntax)
			attachNamed(r, entry.Def, h.Verifiers)
			attachNamed(r, entry.Def, h.Folds)
			if names := natives[entry.Def]; names != nil {
				mlir.Attach(r, entry.Def, bytecode.NativeProps{Names: names})
			}
		}
	}
}

func attachNamed[T any](r *mlir.Registry, def *mlir.OpDef, hooks map[string]T) {
	if hook, ok := hooks[def.Name]; ok {
		mlir.Attach(r, def, hook)
	}
}

// checkHooks refuses a hook that nothing would call.
func (l *loader) checkHooks() error {
	var ops []string
	for _, e := range l.order {
		if e.op != nil {
			ops = append(ops, e.op.Name)
		}
	}
	h := l.hooks
	if _, ok := h.Directives[indexListName]; ok {
		return errors.New("the directive " + indexListName + " is built in, and cannot be replaced")
	}
	return errors.Join(
		checkNames("directive", h.Directives, l.directives),
		checkNames("op", h.Syntax, ops), checkNames("op", h.Verifiers, ops), checkNames("op", h.Folds, ops),
		checkNames("dialect", h.Materializers, slices.Sorted(maps.Keys(l.dialects))))
}

func checkNames[T any](what string, hooks map[string]T, known []string) error {
	for _, name := range slices.Sorted(maps.Keys(hooks)) {
		if !slices.Contains(known, name) {
			return fmt.Errorf("a hook is for the %s %s, which the files do not have%s", what, name, suggest.Hint(name, slices.Values(known)))
		}
	}
	return nil
}
