package togo

import (
	"cmp"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/togo/internal/tidy"
)

// A scope holds what the file declares.
type scope struct {
	// global has the names of the file, and local each name that some function has used.
	global, local map[string]bool
	// suffix has the number that the last global name got, by the name that was wanted.
	suffix       map[string]int
	imports      map[string]string // the name for each path
	symbolNames  map[*mlir.Op]string
	helpers      map[any]string
	declarations []declaration
	// last has the declarations that come after even the helpers.
	last []string
}

func newScope() scope {
	return scope{
		global: map[string]bool{}, local: map[string]bool{}, suffix: map[string]int{},
		imports: map[string]string{}, symbolNames: map[*mlir.Op]string{}, helpers: map[any]string{},
	}
}

const predeclared = " any append bool byte cap clear close comparable complex complex128 complex64 copy delete error false float32" +
	" float64 imag init int int16 int32 int64 int8 iota len main make max min new nil panic print println real recover rune string" +
	" true uint uint16 uint32 uint64 uint8 uintptr _ "

func (p *Printer) isFree(name string) bool {
	return !p.global[name] && !token.IsKeyword(name) && !strings.Contains(predeclared, " "+name+" ") && !p.isTaken(name)
}

func (p *Printer) isTaken(name string) bool { return p.options.Taken != nil && p.options.Taken(name) }

// numbered returns the first free one of name, name2, name3 and so on.
func numbered(name string, last map[string]int, isFree func(string) bool) string {
	for {
		last[name]++
		candidate := name
		if n := last[name]; n > 1 && isDigit(name[len(name)-1]) {
			candidate += "_" + strconv.Itoa(n)
		} else if n > 1 {
			candidate += strconv.Itoa(n)
		}
		if isFree(candidate) {
			return candidate
		}
	}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// provisional starts the names that [Printer.Local] gives, and is in no other.
const provisional = 'ǁ'

// camelCase makes an identifier of any text, and leaves the case of its first letter.
func camelCase(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return r == '_' || r == provisional || !token.IsIdentifier("x"+string(r)) })
	for i := 1; i < len(words); i++ {
		words[i] = recase(words[i], strings.ToUpper)
	}
	name := strings.Join(words, "")
	if !token.IsIdentifier(name) && !token.IsKeyword(name) {
		return "x" + name
	}
	return name
}

func recase(word string, change func(string) string) string {
	first := string([]rune(word)[:1])
	return change(first) + word[len(first):]
}

func (p *Printer) claim(name string) string {
	name = numbered(name, p.suffix, func(name string) bool { return p.isFree(name) && !p.local[name] })
	p.global[name] = true
	return name
}

// Global returns a new unexported name for a declaration of the file, like the hint.
func (p *Printer) Global(hint string) string {
	name := camelCase(hint)
	if p.options.Prefix != "" {
		return p.claim(p.options.Prefix + recase(name, strings.ToUpper))
	}
	return p.claim(recase(name, strings.ToLower))
}

// exported returns a new exported name for a declaration of the file, like the hint.
func (p *Printer) exported(hint string) string {
	name := recase(camelCase(hint), strings.ToUpper)
	if !token.IsExported(name) {
		name = "X" + name
	}
	return p.claim(name)
}

// Local returns a name for a variable or a label, like the hint, that no other in the function has.
func (p *Printer) Local(hint string) string {
	if p.fn == nil {
		p.Failf("it is not in a function")
	}
	// The name is provisional, so that those which tidying leaves get the plainest ones.
	name := string(provisional) + strconv.Itoa(len(p.fn.locals))
	p.fn.locals[name] = &tidy.Variable{Name: hint}
	return name
}

// suggest gives a hint to a variable that has none of its own.
func (p *Printer) suggest(name, hint string) {
	if local := p.fn.locals[name]; local != nil && local.Name == "v" {
		local.Name = hint
	}
}

func (p *Printer) valueName(v *mlir.Value) string {
	if p.options.ValueName != nil {
		return p.options.ValueName(v)
	}
	if loc := v.Loc(); loc.Kind() == mlir.NameLoc && (v.IsArg() || len(v.Op().Results()) == 1) {
		return loc.Name()
	}
	return ""
}

// finalNames returns the function that replaces each provisional name of fn.
func (p *Printer) finalNames(fn *function) func(name string) string {
	final, used, last := map[string]string{}, map[string]bool{}, map[string]int{}
	return func(name string) string {
		if final[name] == "" {
			final[name] = numbered(camelCase(fn.locals[name].Name), last, func(name string) bool { return p.isFree(name) && !used[name] })
			used[final[name]], p.local[final[name]] = true, true
		}
		return final[name]
	}
}

// Import returns the name of a package in the file, which imports it if that name is used.
func (p *Printer) Import(importPath string) string {
	if p.imports[importPath] == "" {
		p.imports[importPath] = p.claim(camelCase(path.Base(importPath)))
	}
	return p.imports[importPath]
}

// Symbol returns the Go name of a function or global.
func (p *Printer) Symbol(symbol mlir.OpLike) string {
	name := p.symbolNames[symbol.Op()]
	if name == "" {
		p.Failf("it refers to a symbol outside the module")
	}
	return name
}

// Private is attached to the definition of a symbol that has more ways to be private than its visibility.
type Private func(symbol *mlir.Op) bool

// nameSymbols serves first the names that are given, and then the public ones.
func (p *Printer) nameSymbols(module *mlir.Op) {
	var public, private []*mlir.Op
	for op := range module.Walk() {
		if op == module || !mlir.IsSymbol(op) || op.Def() == mlir.ModuleDef {
			continue
		}
		isPrivate, hasOwnWay := mlir.Attached[Private](op.Info())
		switch name := p.givenName(op); {
		case name != "":
			p.symbolNames[op], p.global[name] = name, true
		case mlir.VisibilityOf(op) != mlir.Public || op.Parent() != module || hasOwnWay && isPrivate(op):
			private = append(private, op)
		default:
			public = append(public, op)
		}
	}
	for i, op := range slices.Concat(public, private) {
		name, _ := mlir.SymbolNameOf(op)
		name = cmp.Or(name, "x")
		if i < len(public) {
			p.symbolNames[op] = p.exported(name)
		} else {
			p.symbolNames[op] = p.Global(name)
		}
	}
}

func (p *Printer) givenName(symbol *mlir.Op) string {
	if p.options.SymbolName == nil {
		return ""
	}
	return p.options.SymbolName(symbol)
}
