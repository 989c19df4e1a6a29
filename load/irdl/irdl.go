// Package irdl makes dialects from text in IRDL, upstream's dialect for defining dialects.
//
// As upstream's, the ops are written in generic form, and the parameters of types and attributes stand in
// angle brackets.
package irdl

import (
	"errors"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/asm/bytecode"
	"github.com/gomlir/gomlir/mlir"
)

// Load returns the dialects that the text or bytecode of a file defines. It may mention the types and attributes of the
// plugins' dialects. An error is an [mlir.Diagnostics].
func Load(name, text string, plugins ...mlir.Plugin) ([]*mlir.Dialect, error) {
	ctx := mlir.NewContext(mlir.Plugins(plugins), dialect)
	module, err := bytecode.Load(ctx, name, text, asm.ParseOptions{})
	if err != nil {
		return nil, err
	}
	l := &loader{defs: map[*mlir.Op]mlir.Definition{}, constraints: map[*mlir.Value]*constraint{}}
	var dialects []*mlir.Dialect
	var bodies []func()
	for op := range module.Walk() {
		if op.Def() == dialectDef {
			d, define := l.declare(op)
			if ctx.Dialect(d.Name) != nil || slices.ContainsFunc(dialects, func(other *mlir.Dialect) bool { return other.Name == d.Name }) {
				l.fail(op, "defines the dialect %s, which is known already", d.Name)
			}
			dialects, bodies = append(dialects, d), append(bodies, define)
		}
	}
	for _, define := range bodies {
		define()
	}
	if dialects == nil {
		l.faults = append(l.faults, mlir.Errorf(ctx.FileLoc(name, 1, 1), "the file holds no irdl.dialect"))
	}
	if l.faults != nil {
		return nil, l.faults
	}
	return dialects, nil
}

type loader struct {
	symbols     mlir.Symbols
	defs        map[*mlir.Op]mlir.Definition
	constraints map[*mlir.Value]*constraint
	depth       int
	faults      mlir.Diagnostics
}

func (l *loader) fail(op *mlir.Op, format string, args ...any) {
	l.faults = append(l.faults, op.Errorf(format, args...))
}

const doc = "comes from IRDL."

// declare makes the definitions of a dialect, and returns the function that fills them in once all exist.
func (l *loader) declare(source *mlir.Op) (*mlir.Dialect, func()) {
	name, _ := mlir.SymbolNameOf(source)
	defs := &mlir.Definitions{Syntax: asm.Syntax}
	if strings.Contains(name, ".") {
		l.fail(source, "may not have a dot in its name")
	}
	var members []*mlir.Op
	for op := range source.Region(0).Ops() {
		member, _ := mlir.SymbolNameOf(op)
		member = name + "." + strings.TrimLeft(member, "!#")
		switch op.Def() {
		case operationDef:
			def := &mlir.OpDef{Name: member, Doc: doc}
			l.defs[op], defs.Ops = def, append(defs.Ops, mlir.OpEntry{Def: def})
		case typeDef:
			def := &mlir.TypeDef{Name: member, Doc: doc}
			l.defs[op], defs.Types = def, append(defs.Types, mlir.TypeEntry{Def: def})
		case attributeDef:
			def := &mlir.AttrDef{Name: member, Doc: doc}
			l.defs[op], defs.Attrs = def, append(defs.Attrs, mlir.AttrEntry{Def: def})
		default:
			continue
		}
		members = append(members, op)
	}
	parameters := map[mlir.Definition][]*constraint{}
	d := &mlir.Dialect{Name: name, Doc: doc, Defs: defs, Attach: func(r *mlir.Registry) {
		for def, constraints := range parameters {
			mlir.ImplementAttr(r, def, func(a mlir.Defined) mlir.Verifier { return instance{a, constraints} })
		}
	}}
	return d, func() {
		for _, op := range members {
			var err error
			switch def := l.defs[op].(type) {
			case *mlir.OpDef:
				l.defineOp(def, op)
				err = def.Check()
			case *mlir.TypeDef:
				def.Params, def.Format, parameters[def] = l.parameters(op)
				err = def.Check()
			case *mlir.AttrDef:
				def.Params, def.Format, parameters[def] = l.parameters(op)
				err = def.Check()
			}
			if err != nil {
				l.fail(op, "%v", err)
			}
		}
	}
}

// child returns the one op of a definition in the body of op, or nil.
func (l *loader) child(op *mlir.Op, def *mlir.OpDef) (found *mlir.Op) {
	for each := range op.Region(0).Ops() {
		if each.Def() == def && found != nil {
			l.fail(each, "may stand only once in a definition")
		} else if each.Def() == def {
			found = each
		}
	}
	return found
}

// A named is an element of a list such as that of irdl.operands.
type named struct {
	name  string
	value *mlir.Value
	count uint64 // a case of variadicityDef
}

func (l *loader) list(parent *mlir.Op, def *mlir.OpDef) (list []named) {
	op := l.child(parent, def)
	if op == nil {
		return nil
	}
	names, counts := op.PropAt(0).(*mlir.ArrayAttr).Elems(), make([]mlir.Attribute, len(op.Operands()))
	if array, ok := op.Prop("variadicity").(mlir.Defined); ok {
		counts = mlir.ListValue(array.Param(0), func(a mlir.Attribute) mlir.Attribute { return a })
	}
	if len(names) != len(op.Operands()) || len(counts) != len(names) {
		l.fail(op, "needs a name and a variadicity for each operand")
		return nil
	}
	for i, v := range op.Operands() {
		list = append(list, named{mlir.StringValue(names[i]), v, mlir.EnumValue(counts[i])})
	}
	return list
}

func (l *loader) parameters(op *mlir.Op) (params mlir.Props, format string, constraints []*constraint) {
	var variables []string
	for _, p := range l.list(op, parametersDef) {
		c := l.constraint(p.value)
		params = append(params, mlir.Prop{Name: p.name, Is: mlir.AttrWhere(mlir.AnyAttr, c.summary, c.accepts)})
		variables, constraints = append(variables, "$"+p.name), append(constraints, c)
	}
	if variables != nil {
		format = "`<` " + strings.Join(variables, " `,` ") + " `>`"
	}
	return params, format, constraints
}

// An instance is a type or attribute, with the constraints on its parameters.
type instance struct {
	mlir.Defined
	constraints []*constraint
}

// Verify checks the parameters together, as they may share constraints.
func (a instance) Verify() error {
	var m matcher
	for i, c := range a.constraints {
		if err := m.check(c, a.Param(i)); err != nil {
			return errors.New("parameter '" + a.Info().Params()[i].Name + "' " + err.Error())
		}
	}
	return nil
}
