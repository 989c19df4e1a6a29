package dlti

import (
	"errors"
	"fmt"

	"github.com/gomlir/gomlir/mlir"
)

// A table is any of the attributes that list entries.
type table interface {
	Entries() []*EntryAttr
}

// Query follows keys, each a type or a string attribute, through nested tables. It starts at the first
// such attribute on op or around it, and returns nil if a key is missing.
func Query(op mlir.OpLike, keys ...mlir.Attribute) mlir.Attribute {
	found := nearestTable(op.Op())
	for _, key := range keys {
		t, ok := found.(table)
		if !ok {
			return nil
		}
		found = lookup(t, key)
	}
	return found
}

func nearestTable(op *mlir.Op) mlir.Attribute {
	for ; op != nil; op = op.Parent() {
		for _, attr := range op.Attrs().Entries() {
			if _, ok := attr.Value.(table); ok {
				return attr.Value
			}
		}
	}
	return nil
}

func lookup(t table, key mlir.Attribute) mlir.Attribute {
	for _, e := range t.Entries() {
		if e.Key() == key {
			return e.Value()
		}
	}
	return nil
}

func verifyKeys(t table, allowTypes bool) error {
	seen := map[mlir.Attribute]bool{}
	for _, e := range t.Entries() {
		switch name, named := e.Key().(*mlir.StringAttr); {
		case named && name.Text() == "":
			return errors.New("a key cannot be the empty string")
		case !named && !allowTypes:
			return fmt.Errorf("keys must be strings here, not the type %s", e.Key())
		case seen[e.Key()]:
			return fmt.Errorf("the key %s is repeated", e.Key())
		}
		seen[e.Key()] = true
	}
	return nil
}

// Verify checks that the keys differ.
func (a *SpecAttr) Verify() error { return verifyKeys(a, true) }

// Verify checks that the keys differ.
func (a *MapAttr) Verify() error { return verifyKeys(a, true) }

// Verify checks that the keys are different strings.
func (a *DeviceAttr) Verify() error { return verifyKeys(a, false) }

// Verify checks that the keys are different strings, and the values devices.
func (a *SystemAttr) Verify() error {
	for _, e := range a.Entries() {
		if !DeviceDef.AcceptsAttr(e.Value()) {
			return fmt.Errorf("the value of %s must be a #%s", e.Key(), DeviceDef.Name)
		}
	}
	return verifyKeys(a, false)
}
