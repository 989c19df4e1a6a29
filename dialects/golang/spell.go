package golang

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// Any is the spelling of every interface.
const Any = "any"

// Spell returns the Go for a type of this dialect, or for a number.
func Spell(t mlir.Type) string {
	switch t := t.(type) {
	case *ValueType:
		return t.Spelling()
	case *RefType:
		return t.Spelling()
	case *mlir.FloatType:
		return fmt.Sprint("float", mlir.BitWidth(t))
	}
	if t == mlir.I1 {
		return "bool"
	}
	return fmt.Sprint("int", mlir.BitWidth(t))
}

// IsMap reports whether t is a map.
func IsMap(t mlir.Type) bool { return strings.HasPrefix(Spell(t), "map[") }

// SpellMap returns the Go for the keys and the values of a map.
func SpellMap(t mlir.Type) (key, value string) {
	text, depth := strings.TrimPrefix(Spell(t), "map"), 0
	end := strings.IndexFunc(text, func(r rune) bool {
		switch r {
		case '[':
			depth++
		case ']':
			depth--
		}
		return depth == 0
	})
	return text[1:end], text[end+1:]
}

// SpellElem returns the Go for what a pointer or a slice refers to.
func SpellElem(t mlir.Type) string {
	if elem, ok := strings.CutPrefix(Spell(t), "*"); ok {
		return elem
	}
	return strings.TrimPrefix(Spell(t), "[]")
}

// ArrayLength returns the length of the array that t points to, or -1.
func ArrayLength(t mlir.Type) int64 {
	digits, _, _ := strings.Cut(strings.TrimPrefix(Spell(t), "*["), "]")
	if length, err := strconv.ParseInt(digits, 10, 64); err == nil {
		return length
	}
	return -1
}

// Quote returns a string as text for an op.
func Quote(s string) string { return strings.ReplaceAll(strconv.QuoteToASCII(s), "$", `\x24`) }

// Convert returns the Go that converts an expression from one type to another, given by their spellings.
func Convert(expression, from, to string) string {
	switch {
	case from == to:
		return expression
	case from == Any:
		return "gomlirAs[" + to + "](" + expression + ")"
	case strings.HasPrefix(to, "*") || strings.HasPrefix(to, "<-") || strings.Contains(to, "func(") || strings.Contains(to, "chan"):
		return "(" + to + ")(" + expression + ")"
	}
	return to + "(" + expression + ")"
}

// Text returns the Go for an op of this dialect other than go.acquire and go.release.
// That is an expression if the op has results, and else a statement.
func Text(op *mlir.Op) string {
	switch op := op.View().(type) {
	case *ZeroOp:
		if RefDef.Accepts(op.Result().Type()) {
			return Convert("nil", "", Spell(op.Result().Type()))
		}
		return "*new(" + Spell(op.Result().Type()) + ")"
	case *PanicOp:
		return "panic(" + op.Text() + ")"
	case *MathOp:
		return mathText(op)
	case *DetachOp, *DependOp:
		return "$0"
	case *NewOp:
		return "new(" + SpellElem(op.Result().Type()) + ")"
	case *MakeOp:
		if len(op.Sizes()) == 0 {
			return "make(" + Spell(op.Result().Type()) + ")"
		}
		return "make(" + Spell(op.Result().Type()) + ", $0, $1)"
	case *GrowOp:
		return "append($0, make(" + Spell(op.Result().Type()) + ", $1)...)"
	case *GlobalOp:
		return "&" + op.Name()
	case *FieldOp:
		return "&$0." + op.Name()
	case *IndexOp:
		return "&$0[$1]"
	case *SameOp:
		if IsMap(op.LHS().Type()) {
			return "gomlirWord($0) == gomlirWord($1)"
		}
		return "$0 == $1"
	case *LoadOp:
		return Convert("*$0", SpellElem(op.Ref().Type()), Spell(op.Result().Type()))
	case *StoreOp:
		return guarded(op.Guard(), "$2", "*$0 = "+Convert("$1", Spell(op.Value().Type()), SpellElem(op.Ref().Type())))
	case *LookupOp:
		return Convert("$0[$1]"+op.Path(), op.Declared(), Spell(op.Result().Type()))
	case *UpdateOp:
		value := Convert("$2", Spell(op.Value().Type()), op.Declared())
		if op.Path() == "" {
			return guarded(op.Guard(), "$3", "$0[$1] = "+value)
		}
		change := "gomlirEntry" + op.Path() + " = " + value
		return guarded(op.Guard(), "$3", "{\ngomlirEntry := $0[$1]\n"+change+"\n$0[$1] = gomlirEntry\n}")
	}
	return mlir.StringValue(op.Prop("text"))
}

func guarded(guard *mlir.Value, condition, statement string) string {
	if guard == nil {
		return statement
	}
	return "if " + condition + " {\n" + statement + "\n}"
}

func mathText(op *MathOp) string {
	var args []string
	for i, v := range op.Args() {
		args = append(args, fmt.Sprint("$", i))
		if v.Type() != mlir.F64 {
			args[i] = "int(" + args[i] + ")"
		}
	}
	call := "«math»." + op.Function() + "(" + strings.Join(args, ", ") + ")"
	if op.Function() == "Lgamma" {
		return "func() float64 { gomlirLog, _ := " + call + "; return gomlirLog }()"
	}
	return call
}
