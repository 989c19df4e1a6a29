package standard

import (
	"errors"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool"
)

// parseArgument reads a word of the command line, or the file that it names, as a constant for parameter i of fn.
func parseArgument(c *tool.Call, fn mlir.Function, i int, word string) (mlir.Attribute, error) {
	params, _ := fn.Signature()
	ctx, t := fn.Op().Context(), params[i]
	in, read := tool.Input{Text: word}, parseLiteral
	name, isFile := strings.CutPrefix(word, "@")
	isFile = isFile && !mlir.AnyFunction.Accepts(t)
	var err error
	if isFile {
		if in, err = c.Read(name); err != nil {
			return nil, argumentError(fn, i, err)
		}
		mayBeString := strings.Contains(in.Text, `"`) && !mlir.AnyShaped.Accepts(t)
		if !strings.ContainsAny(in.Text, "[<") && !mayBeString {
			read = parseTable
		}
	}
	a, err := read(ctx, span{text: in.Text}, t)
	if fault, ok := errors.AsType[*spanError](err); ok && isFile {
		before := in.Text[:fault.offset]
		loc := ctx.FileLoc(in.Name, 1+strings.Count(before, "\n"), len(before)-strings.LastIndexByte(before, '\n'))
		return nil, mlir.Errorf(loc, "argument #%d: %v", i, err)
	} else if err != nil {
		return nil, argumentError(fn, i, err)
	}
	return a, nil
}

func argumentError(fn mlir.Function, i int, err error) error {
	return fn.Op().Errorf("argument #%d: %v", i, err)
}

// parseLiteral reads numbers and lists of them itself, as MLIR's syntax has no nan or 1e-5, and leaves the rest to asm.
func parseLiteral(ctx *mlir.Context, s span, t mlir.Type) (mlir.Attribute, error) {
	s = s.trimmed()
	pieces := slices.Collect(s.split(':'))
	if len(pieces) == 2 {
		return typedLiteral(ctx, s, pieces[0], pieces[1], t)
	}
	shaped, isShaped := t.(mlir.ShapedType)
	list, isList := s.inside("[", "]")
	switch {
	case s.text == "poison":
		s.text = "#ub.poison"
	case isNumberType(t) && !strings.HasPrefix(s.text, "#"):
		return numberAttr(ctx, s, t)
	case isShaped && (holdsNumbers(s, shaped) || isElementFor(s, shaped)):
		return denseLiteral(ctx, s, shaped)
	case isShaped && shaped.Static() && strings.HasPrefix(s.text, "dense<"):
		s.text += " : " + ctx.TensorType(shaped.Shape(), shaped.Elem(), nil).String()
	case isList && isAggregate(t):
		return aggregateLiteral(ctx, s, slices.Collect(list.split(',')), t)
	}
	return attribute(ctx, s)
}

func attribute(ctx *mlir.Context, s span) (mlir.Attribute, error) {
	a, err := asm.ParseAttr(ctx, s.text)
	if d, ok := errors.AsType[*mlir.Diagnostic](err); ok {
		return nil, s.errorf("%s", d.Message)
	}
	return a, err
}

// typedLiteral reads whole, which is a body and its type, for a parameter of type t.
func typedLiteral(ctx *mlir.Context, whole, body, typeText span, t mlir.Type) (mlir.Attribute, error) {
	given, err := asm.ParseType(ctx, typeText.text)
	if err != nil {
		return attribute(ctx, whole)
	}
	from, to := mlir.ElemType(given), mlir.ElemType(t)
	isInteger := func(t mlir.Type) bool { return !mlir.AnyFloat.Accepts(t) }
	if isNumberType(from) && isNumberType(to) && from != to {
		if !isInteger(from) || !isInteger(to) || mlir.BitWidth(from) != mlir.BitWidth(to) {
			return nil, typeText.errorf("numbers of type %s are needed, not %s", to, from)
		}
	}
	shaped, isShaped := given.(mlir.ShapedType)
	if isNumberType(given) {
		return parseLiteral(ctx, body, given)
	} else if !isShaped || !shaped.Static() || !holdsNumbers(body, shaped) {
		return attribute(ctx, whole)
	}
	a, err := denseLiteral(ctx, body, shaped)
	if err == nil && !slices.Equal(a.Shaped().Shape(), shaped.Shape()) {
		return nil, body.errorf("the elements have shape %v, but their type is %s", a.Shaped().Shape(), given)
	}
	return a, err
}

// holdsNumbers reports whether s is a list or a splat of numbers for t, and not a string of their bytes.
func holdsNumbers(s span, t mlir.ShapedType) bool {
	body, isDense := s.inside("dense<", ">")
	listsElements := strings.HasPrefix(body.text, "[") || isDense && body.text != "" && body.text[0] != '"'
	return listsElements && (isNumberType(t.Elem()) || mlir.AnyComplex.Accepts(t.Elem()))
}

// isElementFor reports whether s is the bare element of a tensor of rank 0.
func isElementFor(s span, t mlir.ShapedType) bool {
	return t.Ranked() && t.Rank() == 0 && !strings.ContainsAny(s.text, "<#") && (isNumberType(t.Elem()) || mlir.AnyComplex.Accepts(t.Elem()))
}

func denseLiteral(ctx *mlir.Context, s span, t mlir.ShapedType) (*mlir.DenseAttr, error) {
	body, _ := s.inside("dense<", ">")
	e := elements{elem: t.Elem()}
	shape, err := e.read(body, 0)
	if err != nil {
		return nil, err
	}
	if shape == nil && t.Static() {
		shape = t.Shape()
	}
	return ctx.DenseBytes(ctx.TensorType(shape, e.elem, nil), string(e.data)), nil
}

// elements are numbers as a dense attribute stores them.
type elements struct {
	elem mlir.Type
	data []byte
}

const maxRank = 64

// read adds an element or a list, and returns its shape.
func (e *elements) read(s span, depth int) (shape []int64, err error) {
	list, isList := s.inside("[", "]")
	if !isList {
		return nil, e.add(s, e.elem)
	}
	if depth == maxRank {
		return nil, s.errorf("this is nested more than %d deep", maxRank)
	}
	var length int64
	for item := range list.split(',') {
		inner, err := e.read(item, depth+1)
		if err != nil {
			return nil, err
		}
		if length > 0 && !slices.Equal(inner, shape) {
			return nil, item.errorf("this has another shape than the elements before it")
		}
		shape, length = inner, length+1
	}
	return append([]int64{length}, shape...), nil
}

func (e *elements) add(s span, t mlir.Type) error {
	if complexType, ok := t.(*mlir.ComplexType); ok {
		pair, isPair := s.inside("(", ")")
		parts := slices.Collect(pair.split(','))
		if !isPair || len(parts) != 2 {
			return s.errorf("%s is not a complex number, such as (1, 2.5)", s.quoted())
		}
		if err := e.add(parts[0], complexType.Elem()); err != nil {
			return err
		}
		return e.add(parts[1], complexType.Elem())
	}
	bits, err := numberBits(s, t)
	if err == nil {
		e.data = bits.AppendBytes(e.data)
	}
	return err
}

func isAggregate(t mlir.Type) bool {
	n, _ := partsOf(t)
	return n >= 0
}

// partsOf returns how many parts a complex number, a struct or an array has, or else -1, and a function for their types.
func partsOf(t mlir.Type) (n int, part func(i int) mlir.Type) {
	switch t := t.(type) {
	case *mlir.ComplexType:
		return 2, func(int) mlir.Type { return t.Elem() }
	case *llvm.ArrayType:
		return int(t.Len()), func(int) mlir.Type { return t.Elem() }
	case *llvm.StructType:
		return len(t.Elems()), func(i int) mlir.Type { return t.Elems()[i] }
	}
	return -1, nil
}

func aggregateLiteral(ctx *mlir.Context, whole span, items []span, t mlir.Type) (_ mlir.Attribute, err error) {
	n, part := partsOf(t)
	if len(items) != n {
		return nil, whole.errorf("%s has %d parts, not %d", t, n, len(items))
	}
	parts := make([]mlir.Attribute, n)
	for i, item := range items {
		if parts[i], err = parseLiteral(ctx, item, part(i)); err != nil {
			return nil, err
		}
	}
	return ctx.ArrayAttr(parts...), nil
}
