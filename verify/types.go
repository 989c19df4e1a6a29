package verify

import (
	"errors"

	"github.com/gomlir/gomlir/mlir"
)

// knownValid is the quick part of checkType.
func (w *walker) knownValid(t mlir.Type) bool {
	switch t.(type) {
	case *mlir.IntegerType, *mlir.FloatType, *mlir.IndexType:
		return true
	case nil:
		return false
	}
	return t == w.lastType
}

// checkType checks a type and all in it, since constructors do not.
func (w *walker) checkType(t mlir.Type) error {
	if t == nil {
		return errors.New("it is nil")
	}
	err := w.checkAttr(t)
	if err == nil {
		w.lastType = t
	}
	return err
}

func (w *walker) checkAttr(a mlir.Attribute) error {
	if w.validTypes[a] {
		return nil
	}
	return w.checkNewAttr(a)
}

func (w *walker) checkNewAttr(a mlir.Attribute) error {
	for child := range mlir.Children(a) {
		if err := w.checkAttr(child); err != nil {
			return err
		}
	}
	if err := mlir.VerifyAttr(a); err != nil {
		return err
	}
	if w.validTypes == nil {
		w.validTypes = map[mlir.Attribute]bool{}
	}
	w.validTypes[a] = true
	return nil
}
