package asm

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// A format is a compiled assembly format.
type format struct {
	elems []*element
	// shown marks the properties that have a place of their own.
	shown                    []bool
	hasAttrDict, hasPropDict bool
	// These say that a directive stands for all fields of a list.
	allOperands, allOperandTypes, allResultTypes bool
	// plan gives the types that are not written. With infersResults, the builder gives some.
	plan          []mlir.TypeRule
	infersResults bool
}

type elemKind uint8

const (
	literalElem elemKind = iota
	spaceElem
	newlineElem
	operandElem
	operandTypeElem
	resultTypeElem
	propElem
	regionElem
	successorElem
	attrDictElem
	propDictElem
	functionalElem
	groupElem
	oilistElem
	customElem
	paramsElem
	structElem
	textElem
)

// An element is one part of a format.
type element struct {
	kind elemKind
	// text is a literal, a variable's name, or the keyword of an attr-dict.
	text string
	// index is the field's position. The length of its list stands for all fields.
	index int
	// space says that a space is printed first.
	space              bool
	optional, variadic bool
	qualified, ref     bool
	// segments is the property that holds the lengths of an operand field's lists, or -1.
	segments int
	storage  mlir.AttrKind
	// stripped names the definition of a type that is written without its name.
	stripped string

	// elems are a directive's arguments, a group's first branch, or an oilist's clauses, which are groups.
	elems, otherwise []*element
	// anchors decide whether a group's first branch is printed, or if inverted its second.
	anchors   []*element
	inverted  bool
	directive Directive
}

func (e *element) isUnit() bool { return e.kind == propElem && e.storage.Storage == mlir.UnitStorage }

// firstVisible returns the first element that has text.
func firstVisible(elems []*element) *element {
	for _, e := range elems {
		if e.kind != spaceElem && e.kind != newlineElem && !e.isUnit() {
			return e
		}
	}
	return nil
}

// Check returns the first mistake in the format of an op, type or attribute. It
// does not know which custom directives exist.
func Check(def mlir.Definition) (err error) {
	anyDirective := func(string) (Directive, bool) { return Directive{}, true }
	if op, ok := def.(*mlir.OpDef); !ok {
		_, err = compileDefined(def, anyDirective)
	} else if op.Format != "" {
		_, err = compileOp(op, anyDirective)
	}
	return err
}

func compileOp(def *mlir.OpDef, directives directiveFinder) (*format, error) {
	c := &compiler{op: def, props: def.Props, directives: directives}
	return c.compile(def.Name, def.Format, c.finishOp)
}

// compileDefined returns nil if the type or attribute has no format.
func compileDefined(def mlir.Definition, directives directiveFinder) (*format, error) {
	c := &compiler{op: &mlir.OpDef{}, directives: directives, defined: true}
	var name, text string
	switch def := def.(type) {
	case *mlir.TypeDef:
		name, text, c.props = def.Name, def.Format, def.Params
	case *mlir.AttrDef:
		name, text, c.props, c.typeParam = def.Name, def.Format, def.Params, def.TypeParam
	}
	if text == "" {
		return nil, nil
	}
	return c.compile(name, text, func() {
		for i, param := range c.props {
			if !c.shown[i] && param.Name != c.typeParam {
				c.fail(nil, "the parameter '%s' is missing", param.Name)
			}
		}
	})
}

type formatError string

func (c *compiler) compile(name, text string, finish func()) (f *format, err error) {
	tree, err := parseFormat(text)
	if err != nil {
		return nil, fmt.Errorf("the format of '%s': %w", name, err)
	}
	defer func() {
		if r := recover(); r != nil {
			message, ok := r.(formatError)
			if !ok {
				panic(r)
			}
			f, err = nil, fmt.Errorf("the format of '%s': %s", name, message)
		}
	}()
	c.format, c.seen = &format{shown: make([]bool, len(c.props))}, map[fieldKey]bool{}
	c.elems = c.sequence(tree.Elems, nil)
	finish()
	(&spacer{wants: true, defined: c.defined}).sequence(c.elems)
	return c.format, nil
}

func (c *compiler) fail(at *elemNode, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if at != nil {
		message = fmt.Sprintf("%d:%d: %s", at.Pos.Line, at.Pos.Column, message)
	}
	panic(formatError(message))
}

// finishOp checks that the format gives, or lets one infer, every part of the op.
func (c *compiler) finishOp() {
	def := c.op
	if !c.hasAttrDict {
		c.fail(nil, "attr-dict is missing")
	}
	has := func(kind elemKind, i, n int) bool { return c.seen[fieldKey{kind, i}] || c.seen[fieldKey{kind, n}] }
	written := func(s mlir.Slot) bool {
		if s.Kind == mlir.OperandSlot {
			return has(operandTypeElem, s.Index, len(def.Operands))
		}
		return has(resultTypeElem, s.Index, len(def.Results))
	}
	c.plan = def.TypeRules().Plan(written)
	known := func(s mlir.Slot) bool {
		return written(s) || slices.ContainsFunc(c.plan, func(r mlir.TypeRule) bool { return r.To == s })
	}
	for i, field := range def.Operands {
		if !has(operandElem, i, len(def.Operands)) {
			c.fail(nil, "the operand '%s' is missing", field.Name)
		}
		if !known(mlir.Slot{Kind: mlir.OperandSlot, Index: i}) {
			c.fail(nil, "type($%s) is missing, and no constraint or trait gives it", field.Name)
		}
	}
	for i, field := range def.Results {
		if !known(mlir.Slot{Kind: mlir.ResultSlot, Index: i}) {
			c.infersResults = true
			if !def.Infers(i) {
				c.fail(nil, "type($%s) is missing, and no constraint or trait gives it", field.Name)
			}
		}
	}
	for i, field := range def.Regions {
		if !has(regionElem, i, len(def.Regions)) {
			c.fail(nil, "the region '%s' is missing", field.Name)
		}
	}
	for i, field := range def.Successors {
		if !has(successorElem, i, len(def.Successors)) {
			c.fail(nil, "the successor '%s' is missing", field.Name)
		}
	}
	c.allOperands = c.seen[fieldKey{operandElem, len(def.Operands)}]
	c.allOperandTypes = c.seen[fieldKey{operandTypeElem, len(def.Operands)}]
	c.allResultTypes = c.seen[fieldKey{resultTypeElem, len(def.Results)}]
}
