package verify

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// ExtraEntryArgs is the trait of a function whose entry block may have further arguments after
// those of its signature.
var ExtraEntryArgs = mlir.NewTrait("ExtraEntryArgs", nil)

func function(fn mlir.Function) error {
	op := fn.Op()
	args, results := fn.Signature()
	if err := signatureAttrs(op, mlir.ArgAttrsProp, "argument", len(args)); err != nil {
		return err
	}
	if err := signatureAttrs(op, mlir.ResultAttrsProp, "result", len(results)); err != nil {
		return err
	}
	if len(op.Regions()) == 0 {
		return errors.New("is a function, so it needs a region")
	}
	entry := op.Region(0).Args()
	if op.Has(ExtraEntryArgs) {
		entry = entry[:min(len(args), len(entry))]
	}
	if !op.Region(0).Empty() && !mlir.HaveTypes(entry, args) {
		return fmt.Errorf("takes (%s), but its entry block takes (%s)", mlir.TypeList(args), mlir.TypeList(mlir.TypesOf(entry)))
	}
	return nil
}

func signatureAttrs(op *mlir.Op, prop, noun string, n int) error {
	given := op.Prop(prop)
	if given == nil {
		return nil
	}
	dicts, ok := given.(*mlir.ArrayAttr)
	if !ok || dicts.Len() != n {
		return fmt.Errorf("property '%s' must have a dictionary for each of %s", prop, count(n, noun))
	}
	for i, elem := range dicts.Elems() {
		dict, ok := elem.(*mlir.DictAttr)
		if !ok {
			return fmt.Errorf("the attributes of %s #%d must be a dictionary, not %s", noun, i, mlir.Brief(elem))
		}
		for _, attr := range dict.Entries() {
			if !strings.Contains(attr.Name, ".") {
				return fmt.Errorf("attribute '%s' of %s #%d needs a dialect's prefix, as in 'dialect.%[1]s'", attr.Name, noun, i)
			}
			if err := dialectSignatureAttr(op, prop, i, attr); err != nil {
				return err
			}
		}
	}
	return nil
}

func dialectSignatureAttr(op *mlir.Op, prop string, i int, attr mlir.NamedAttr) error {
	switch d := owner(op, attr); {
	case d != nil && prop == mlir.ArgAttrsProp && d.VerifyArgAttr != nil:
		return d.VerifyArgAttr(op, i, attr)
	case d != nil && prop == mlir.ResultAttrsProp && d.VerifyResultAttr != nil:
		return d.VerifyResultAttr(op, i, attr)
	}
	return nil
}
