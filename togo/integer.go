package togo

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// An integer says how Go holds an integer type: one bit as a bool, up to 64 in the narrowest type that has
// enough, and more as a Wide. Spare bits repeat the sign, or are zero for an unsigned type.
type integer struct {
	t        mlir.Type
	name     string
	width    int
	size     int // of the Go type that arithmetic is done in
	unsigned bool
}

func (p *Printer) integerOf(t mlir.Type) integer {
	n := integer{t: t, width: p.Width(t)}
	n.size = max(8, 1<<bits.Len(uint(max(n.width, 1)-1)))
	declared, isInteger := t.(*mlir.IntegerType)
	n.unsigned = isInteger && declared.Signedness() == mlir.Unsigned
	switch {
	case n.isBool():
		n.name = "bool"
	case n.isWide():
		n.name, n.unsigned = p.Support("Wide"), false
	case t == mlir.Index && n.width == 64:
		n.name = "int"
	case !isNumber(t):
		n.name, n.unsigned = p.Type(t).Name, true // a pointer
	case n.unsigned:
		n.name = "uint" + strconv.Itoa(n.size)
	default:
		n.name = "int" + strconv.Itoa(n.size)
	}
	return n
}

func (n integer) isBool() bool  { return n.width == 1 }
func (n integer) isWide() bool  { return n.width > 64 }
func (n integer) isExact() bool { return n.width == n.size && !n.isWide() && !n.unsigned }

func (n integer) signedName() string {
	if n.name == "int" {
		return n.name
	}
	return "int" + strconv.Itoa(n.size)
}

// asSigned returns x in a signed Go type, with its sign repeated in the spare bits.
func (p *Printer) asSigned(n integer, x Expr) string {
	value, known := x.Bits()
	switch {
	case known && n.name == "int":
		return x.Text
	case known:
		return p.Sprintf("%s(%d)", n.signedName(), value.Int64())
	case n.isBool():
		return p.Sprintf("(-%s(%s))", p.Support("bit"), x)
	case n.unsigned:
		return n.extendSign(n.signedName() + "(" + x.Text + ")")
	}
	return x.Text
}

// asUnsigned returns x in an unsigned Go type, with zeros in the spare bits.
func (p *Printer) asUnsigned(n integer, x Expr) string {
	name := "u" + n.signedName()
	switch value, known := x.Bits(); {
	case known:
		return p.Sprintf("%s(%d)", name, value.Uint64())
	case n.isBool():
		return p.Sprintf("uint8(%s(%s))", p.Support("bit"), x)
	case n.name == name:
		return x.Text
	case n.width == n.size || n.unsigned:
		return name + "(" + x.Text + ")"
	}
	return p.Sprintf("(%s(%s) & %#x)", name, x, uint64(1)<<n.width-1)
}

func (n integer) extendSign(text string) string {
	if spare := strconv.Itoa(n.size - n.width); n.width != n.size {
		return "(" + text + " << " + spare + " >> " + spare + ")"
	}
	return text
}

// wrap evaluates an expression of a Go integer type, and keeps the bits that n has. IsOwn says that the type is n.signedName.
func (p *Printer) wrap(n integer, text string, isOwn bool) Expr {
	switch {
	case n.isBool():
		return p.Pure("(%s)&1 != 0", text)
	case n.unsigned && n.width != n.size:
		return p.Pure("%s(%s) & %#x", n.name, text, uint64(1)<<n.width-1)
	case n.unsigned || !isOwn:
		return p.Pure("%s", n.extendSign(n.name+"("+text+")"))
	}
	return p.Pure("%s", n.extendSign("("+text+")"))
}

// An integerRow says how to compute a code, by Go expressions. In them {x}, {y} and {z} are the operands as signed numbers,
// and {X}, {Y} and {Z} as unsigned ones. {w} is the width, {n} the second operand as the amount of a shift, and any
// other word in braces a helper.
type integerRow struct {
	// narrow serves up to 64 bits, boolean is a shorter one for one bit, and wide serves more than 64.
	narrow, boolean, wide string
}

var integerRows = sync.OnceValue(func() map[opcode.Code]integerRow {
	// helper makes a row of a function of the operands as 64 bits, and the width.
	helper := func(name, operands, wide string) integerRow {
		operands = strings.NewReplacer("x", "int64({x})", "y", "int64({y})", "X", "uint64({X})", "Y", "uint64({Y})", "Z", "uint64({Z})").
			Replace(operands)
		return integerRow{narrow: "{" + name + "}(" + operands + ", {w})", wide: wide}
	}
	return map[opcode.Code]integerRow{
		opcode.Add:  {"{x} + {y}", "{x} != {y}", "{x}.plus({y})"},
		opcode.Sub:  {"{x} - {y}", "{x} != {y}", "{x}.minus({y})"},
		opcode.Mul:  {"{x} * {y}", "{x} && {y}", "{x}.times({y})"},
		opcode.And:  {"{x} & {y}", "{x} && {y}", "{x}.and({y})"},
		opcode.Or:   {"{x} | {y}", "{x} || {y}", "{x}.or({y})"},
		opcode.Xor:  {"{x} ^ {y}", "{x} != {y}", "{x}.xor({y})"},
		opcode.SDiv: {"{x} / {y}", "", "{x}.over({y})"},
		opcode.UDiv: {"{X} / {Y}", "", "{X}.over({Y})"},
		opcode.SRem: {"{x} % {y}", "", "{x}.rest({y})"},
		opcode.URem: {"{X} % {Y}", "", "{X}.rest({Y})"},
		opcode.Shl:  {"{x} << {n}", "", "{x}.left({Y}, {w})"},
		opcode.LShr: {"{X} >> {n}", "", "{X}.right({Y}, {w})"},
		opcode.AShr: {"{x} >> {n}", "", "{x}.right({Y}, {w})"},
		opcode.SMin: {"{min}({x}, {y})", "{x} || {y}", "{x}.lesser({y})"},
		opcode.SMax: {"{max}({x}, {y})", "{x} && {y}", "{x}.greater({y})"},
		opcode.UMin: {"{min}({X}, {Y})", "{x} && {y}", "{X}.lesser({Y})"},
		opcode.UMax: {"{max}({X}, {Y})", "{x} || {y}", "{X}.greater({Y})"},
		opcode.Abs:  {"{max}({x}, -{x})", "", "{x}.magnitude()"},

		opcode.SRemWrap:  {"{x} % {y}", "", "{x}.rest({y})"},
		opcode.SFloorDiv: {"{floorDiv}({x}, {y})", "", "{x}.rounded({y}, -1)"},
		opcode.SCeilDiv:  {"{ceilDiv}({x}, {y})", "", "{x}.rounded({y}, 1)"},
		opcode.UCeilDiv:  {"{ceilDiv}({X}, {Y})", "", "{X}.rounded({Y}, 1)"},
		opcode.IPow:      {"{power}({x}, {y})", "", "{x}.raised({y}, {w})"},

		opcode.SAddSat: helper("addSaturating", "x, y", "{x}.plus({y}).clampSigned({w})"),
		opcode.SSubSat: helper("subSaturating", "x, y", "{x}.minus({y}).clampSigned({w})"),
		opcode.UAddSat: helper("addSaturatingUnsigned", "X, Y", "{X}.plus({Y}).clampUnsigned({w})"),
		opcode.USubSat: {"{X} - {min}({X}, {Y})", "", "{X}.minus({Y}).clampUnsigned({w})"},

		opcode.CtPop:      {"{bits}.OnesCount64(uint64({X}))", "", "{X}.ones()"},
		opcode.Ctlz:       {"({w} - {bits}.Len64(uint64({X})))", "", "{X}.leadingZeros({w})"},
		opcode.Cttz:       {"({min}({bits}.TrailingZeros64(uint64({X})), {w}))", "", "{X}.trailingZeros({w})"},
		opcode.BitReverse: {"{bits}.Reverse64(uint64({X})) >> (64 - {w})", "", "{X}.reversed({w}, 1)"},
		opcode.BSwap:      {"{bits}.ReverseBytes64(uint64({X})) >> (64 - {w})", "", "{X}.reversed({w}, 8)"},
		opcode.FShl:       helper("funnelLeft", "X, Y, Z", "{X}.funnel({Y}, {Z}, {w}, true)"),
		opcode.FShr:       helper("funnelRight", "X, Y, Z", "{X}.funnel({Y}, {Z}, {w}, false)"),
	}
})

// signless has the codes that are the same for signed and unsigned numbers.
var signless = []opcode.Code{opcode.Add, opcode.Sub, opcode.Mul, opcode.And, opcode.Or, opcode.Xor}

func (s site) onIntegers(row integerRow) Expr {
	n := s.integerOf(s.types[0])
	if same, ok := s.withoutWork(n); ok {
		return same
	}
	switch {
	case n.isWide():
		return s.Pure("%s.wrap(%d)", s.fill(row.wide, n), n.width)
	case n.isBool() && s.Code == opcode.Xor && s.args[1].Text == "true":
		return s.Pure("!%s", s.args[0])
	case n.isBool() && row.boolean != "" && s.args[0] == s.args[1] && !strings.Contains(row.boolean, "!="):
		return s.args[0] // Vet objects to x && x.
	case n.isBool() && row.boolean != "":
		return s.Pure("%s", strings.NewReplacer("{x}", s.args[0].Text, "{y}", s.args[1].Text).Replace(row.boolean))
	}
	if n.unsigned && n.width == n.size && slices.Contains(signless, s.Code) {
		return s.Pure("%s", strings.NewReplacer("{x}", s.args[0].Text, "{y}", s.args[1].Text).Replace(row.narrow))
	}
	isOwn := strings.Contains(row.narrow, "{x}") && !strings.Contains(row.narrow, "int64(")
	return s.wrap(n, s.fill(row.narrow, n), isOwn)
}

// withoutWork returns the result if a constant or a repeated operand decides it, and otherwise prepares the operands.
func (s site) withoutWork(n integer) (Expr, bool) {
	if n.width == 0 {
		return s.zero(s.result), true
	}
	if len(s.args) != 2 {
		return Expr{}, false
	}
	x, y := s.args[0], s.args[1]
	right, known := y.Bits()
	left, leftKnown := x.Bits()
	switch s.Code {
	case opcode.Add, opcode.Or, opcode.Xor:
		if leftKnown && left.IsZero() {
			return y, true
		}
		return x, known && right.IsZero() || s.Code == opcode.Or && x == y
	case opcode.Sub:
		return x, known && right.IsZero()
	case opcode.And:
		if leftKnown && left.IsAllOnes() {
			return y, true
		}
		return x, x == y || known && right.IsAllOnes()
	case opcode.Mul:
		if leftKnown && left.IsOne() || known && right.IsZero() {
			return y, true
		}
		return x, known && right.IsOne() || leftKnown && left.IsZero()
	case opcode.Shl, opcode.LShr, opcode.AShr:
		return x, known && (!right.IsUint64() || right.Uint64() >= uint64(n.width))
	}
	if s.Code.Divides() && known && right.IsZero() {
		s.args[1] = s.Dynamic(y)
	}
	return Expr{}, false
}

// fill replaces the words in braces of a row's expression.
func (s site) fill(pattern string, n integer) string {
	var text strings.Builder
	for {
		before, rest, found := strings.Cut(pattern, "{")
		text.WriteString(before)
		if !found {
			return text.String()
		}
		var word string
		word, pattern, _ = strings.Cut(rest, "}")
		text.WriteString(s.word(word, n))
	}
}

func (s site) word(word string, n integer) string {
	switch word {
	case "x", "y", "z":
		x := s.args[word[0]-'x']
		if n.isWide() || n.t == nil {
			return x.Text
		}
		if x.Text == s.args[0].Text && x.Const != nil && n.name == "int" && (s.Code == opcode.Shl || s.Code == opcode.AShr) {
			return "int(" + x.Text + ")" // Else what is around a shift would choose the type of the literal.
		}
		return s.asSigned(n, x)
	case "X", "Y", "Z":
		if n.isWide() {
			return s.Sprintf("%s.unsigned(%d)", s.args[word[0]-'X'], n.width)
		}
		return s.asUnsigned(n, s.args[word[0]-'X'])
	case "w":
		return strconv.Itoa(n.width)
	case "n":
		if amount, known := s.args[1].Bits(); known {
			return strconv.FormatUint(amount.Uint64(), 10)
		}
		// A greater amount gives poison, and the mask spares Go from making that zero.
		return s.Sprintf("(%s & %d)", s.asUnsigned(n, s.args[1]), n.size-1)
	case "bits":
		return s.Import("math/bits")
	case "math":
		return s.Import("math")
	case "min", "max":
		if !s.isTaken(word) {
			return word
		}
		word += "Of"
	}
	return s.Support(word)
}

// operators has Go's operator for each set of the outcomes equal, greater and less.
var operators = [...]string{1: "==", 2: ">", 3: ">=", 4: "<", 5: "<=", 6: "!="}

func (s site) compareIntegers() Expr {
	n := s.integerOf(s.types[0])
	if outcomes := s.Predicate & 7; outcomes == 0 || outcomes == 7 || n.width == 0 {
		return s.Int(mlir.I1, int64(outcomes&opcode.Equal))
	}
	result := s.Pure("%s", s.comparison(n, s.Predicate, s.args[0], s.args[1]))
	s.fn.opposites[result.Text] = s.comparison(n, s.Predicate^7, s.args[0], s.args[1])
	return result
}

// Not returns the opposite of a condition.
func (p *Printer) Not(condition Expr) Expr {
	if opposite, ok := p.fn.opposites[condition.Text]; ok {
		return p.Pure("%s", opposite)
	}
	return p.Exprf("(!%s)", condition)
}

func (p *Printer) comparison(n integer, predicate opcode.Predicate, x, y Expr) string {
	operator, unsigned := operators[predicate&7], predicate&opcode.Unsigned != 0
	switch {
	case n.isWide() && unsigned:
		return p.Sprintf("%s.unsigned(%d).compare(%s.unsigned(%[2]d)) %[4]s 0", x, n.width, y, operator)
	case n.isWide():
		return p.Sprintf("%s.compare(%s) %s 0", x, y, operator)
	case operator == "==" || operator == "!=":
		return p.Sprintf("%s %s %s", x, operator, y)
	case unsigned:
		return p.Sprintf("%s %s %s", p.asUnsigned(n, x), operator, p.asUnsigned(n, y))
	}
	return p.Sprintf("%s %s %s", p.asSigned(n, x), operator, p.asSigned(n, y))
}
