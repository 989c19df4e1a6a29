package verify

import (
	"fmt"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// enter runs the checks that come before those of op's regions. Hooks run only
// if they may trust the op's parent.
func (w *walker) enter(op *mlir.Op, p *plan, trusted bool) error {
	if !p.known {
		return unregistered(op)
	}
	for i, v := range op.Results() {
		if t := v.Type(); !w.knownValid(t) {
			if err := w.checkType(t); err != nil {
				return fmt.Errorf("result #%d has an invalid type: %w", i, err)
			}
		}
	}
	if len(op.Successors()) > 0 {
		if err := successorPlaces(op); err != nil {
			return err
		}
	}
	if p.def != nil {
		if err := w.fitProps(op, p); err != nil {
			return err
		}
		if err := p.fit(op); err != nil || !trusted {
			return err
		}
		if err := p.rules(op); err != nil {
			return err
		}
	}
	for _, attr := range op.Attrs().Entries() {
		if d := owner(op, attr); d != nil && d.VerifyAttr != nil {
			if err := d.VerifyAttr(op, attr); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *plan) rules(op *mlir.Op) error {
	if err := p.traits.Verify(op); err != nil {
		return err
	}
	if err := successorArgs(op); err != nil {
		return err
	}
	if p.function {
		if err := function(as[mlir.Function](op)); err != nil {
			return err
		}
	}
	for _, check := range p.funcs {
		if err := check(op); err != nil {
			return err
		}
	}
	if p.verifier {
		// An assertion to a fixed interface is cached, unlike the one in a generic function.
		if view, ok := op.View().(mlir.Verifier); ok {
			return view.Verify()
		}
		return as[mlir.Verifier](op).Verify()
	}
	return nil
}

// leave runs the checks that rely on op's regions being valid.
func leave(op *mlir.Op, p *plan) error {
	if p.regionVerifier {
		if err := as[mlir.RegionVerifier](op).VerifyRegions(); err != nil {
			return err
		}
	}
	if p.regionBranch {
		return regionEdges(as[mlir.RegionBranch](op))
	}
	return nil
}

func as[I any](op *mlir.Op) I {
	view, _ := mlir.As[I](op)
	return view
}

func unregistered(op *mlir.Op) error {
	dialect := prefix(op.Name())
	if op.Context().Dialect(dialect) != nil {
		return fmt.Errorf("is not an op of the dialect %s; --opaque-dialects=%[1]s keeps it as it is", dialect)
	}
	return fmt.Errorf("belongs to the unknown dialect %s; --allow-unregistered-dialect keeps it as it is", dialect)
}

func prefix(name string) string {
	dialect, _, _ := strings.Cut(name, ".")
	return dialect
}

// owner returns the dialect whose prefix an attribute's name has, or nil.
func owner(op *mlir.Op, attr mlir.NamedAttr) *mlir.Dialect {
	if name, _, dotted := strings.Cut(attr.Name, "."); dotted {
		if d := op.Context().Dialect(name); d != nil {
			return d.Def()
		}
	}
	return nil
}
