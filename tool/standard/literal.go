package standard

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/tool"
)

// parseLiteral reads an argument of the command line as a constant for a parameter of type t.
func parseLiteral(c *tool.Call, ctx *mlir.Context, t mlir.Type, text string) (mlir.Attribute, error) {
	if name, isFile := strings.CutPrefix(text, "@"); isFile && !mlir.AnyFunction.Accepts(t) {
		in, err := c.Read(name)
		if err != nil {
			return nil, err
		}
		if text = strings.TrimSpace(in.Text); !strings.ContainsAny(text, `[<"`) {
			text = "[" + strings.Join(strings.Fields(strings.ReplaceAll(text, ",", " ")), ", ") + "]"
		}
	}
	shaped, isShaped := t.(mlir.ShapedType)
	if isShaped && strings.HasPrefix(text, "[") {
		text = "dense<" + text + ">"
	}
	if float, ok := t.(*mlir.FloatType); ok {
		if x, ok := parseFloat(float.Format(), text); ok {
			return ctx.ExactFloatAttr(x), nil
		}
	}
	switch typed := strings.Contains(text, ":"); {
	case text == "poison":
		text = "#ub.poison"
	case typed || text == "true" || text == "false":
	case isShaped && strings.HasPrefix(text, "dense<"):
		if mlir.AnyFloat.Accepts(shaped.Elem()) {
			text = withPoints(text)
		}
		text += " : " + ctx.TensorType(literalShape(text, shaped), shaped.Elem(), nil).String()
	case mlir.BitWidth(t) > 0:
		text += " : " + t.String()
	}
	a, err := asm.ParseAttr(ctx, text)
	if d, ok := errors.AsType[*mlir.Diagnostic](err); ok {
		return nil, errors.New(d.Message)
	}
	return a, err
}

// withPoints gives each whole number the point that a float literal needs.
func withPoints(text string) string {
	leadingDigits := regexp.MustCompile(`[\[<(,\s]-?\d+\b\.?`)
	return leadingDigits.ReplaceAllStringFunc(text, func(digits string) string { return strings.TrimSuffix(digits, ".") + "." })
}

func parseFloat(format *apfloat.Format, text string) (apfloat.Float, bool) {
	if x, err := strconv.ParseFloat(text, 64); err == nil && (math.IsNaN(x) || math.IsInf(x, 0)) {
		return apfloat.FromFloat64(format, x), true
	}
	return apfloat.Parse(format, text)
}

// literalShape returns the length of the first list at each depth of dense elements, or for a splat the shape of t.
func literalShape(text string, t mlir.ShapedType) (shape []int64) {
	depth, counting, parens := 0, 0, 0
	for i, r := range text {
		switch {
		case r == '(':
			parens++
		case r == ')':
			parens--
		case r == '[':
			if depth++; depth > len(shape) {
				shape, counting = append(shape, 1), depth
				if strings.HasPrefix(strings.TrimSpace(text[i+1:]), "]") {
					shape[depth-1] = 0
				}
			}
		case r == ']':
			depth--
			counting = min(counting, depth)
		case r == ',' && parens == 0 && depth == counting && depth > 0:
			shape[depth-1]++
		}
	}
	if shape == nil && t.Static() {
		return t.Shape()
	}
	return shape
}
