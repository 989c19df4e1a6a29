package togo

import (
	"strings"
	"sync"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// A cFunction is a function of C's library, or of MLIR's runner's, that package support has.
type cFunction struct {
	// helper is its name there, or in package math. Params and result have a letter for each type: p for a Pointer,
	// i for an int64 and f for a float64.
	helper, params, result string
}

var cFunctions = sync.OnceValue(func() map[string]cFunction {
	all := map[string]cFunction{}
	for signature, names := range map[string]string{
		">":      "abort printOpen printClose printComma printNewline",
		">p":     "__errno_location",
		"i>":     "exit _Exit=exitNow _exit=exitNow printI64 printU64",
		"i>i":    "putchar abs labs=abs llabs=abs",
		"i>p":    "malloc _Znwm=malloc _Znam=malloc",
		"ii>p":   "calloc aligned_alloc",
		"ip>i":   "fputc putc=fputc",
		"ipp>":   "memrefCopy",
		"f>":     "printF64 printF32=printF64",
		"f>f":    "tgamma=math.Gamma lgamma j0=math.J0 j1=math.J1 y0=math.Y0 y1=math.Y1 logb=math.Logb",
		"f>i":    "lround llround=lround lrint llrint=lrint ilogb=math.Ilogb",
		"ff>f":   "hypot=math.Hypot fdim remainder=math.Remainder",
		"fp>f":   "frexp",
		"p>":     "free _ZdlPv=free _ZdaPv=free _ZdlPvm=free _ZdaPvm=free printString",
		"p>i":    "strlen puts fflush atexit atoi atol=atoi atoll=atoi",
		"p>p":    "strdup",
		"pi>i":   "strnlen",
		"pi>p":   "realloc strchr strrchr",
		"pii>i":  "posix_memalign",
		"pii>p":  "memset memchr",
		"piip>":  "qsort",
		"piip>i": "fwrite",
		"pipp>i": "snprintf vsnprintf",
		"pp>i":   "strcmp fputs printf vprintf",
		"pp>p":   "strcpy stpcpy strcat strstr",
		"ppi>i":  "memcmp bcmp=memcmp strncmp",
		"ppi>p":  "memmove memcpy=memmove strncpy strncat",
		"ppip>":  "__assert_fail",
		"ppp>i":  "fprintf vfprintf sprintf vsprintf",
	} {
		params, result, _ := strings.Cut(signature, ">")
		for entry := range strings.FieldsSeq(names) {
			name, helper, renamed := strings.Cut(entry, "=")
			if !renamed {
				helper = name
			}
			all[name] = cFunction{helper, params, result}
		}
	}
	return all
})

// mathCode returns the opcode that a function of C's math library computes on its type.
func mathCode(name string, args, results []mlir.Type) (opcode.Code, bool) {
	if len(results) != 1 {
		return "", false
	}
	if results[0] == mlir.F32 {
		name = strings.TrimSuffix(name, "f")
	}
	code, renamed := map[string]opcode.Code{
		"fmod": opcode.FRem, "fmin": opcode.MinNum, "fmax": opcode.MaxNum, "trunc": opcode.FTrunc, "scalbn": opcode.Ldexp,
	}[name]
	if !renamed && (!strings.HasPrefix(name, "f") || name == "floor" || name == "fabs" || name == "fma") && !strings.Contains(name, "imum") {
		code = opcode.Code(name)
	}
	_, known := floatRows()[code]
	return code, known && code.Accepts(results[0], args...) && mlir.AnyFloat.Accepts(results[0])
}

// InLibrary reports whether a function has the name of one in C's library that needs no body.
func InLibrary(fn mlir.Function) bool {
	name, _ := mlir.SymbolNameOf(fn)
	args, results := fn.Signature()
	_, isMath := mathCode(name, args, results)
	_, isOther := cFunctionNamed(name)
	return isMath || isOther
}

func cFunctionNamed(name string) (cFunction, bool) {
	if c, ok := cFunctions()[name]; ok {
		return c, true
	}
	c, ok := cFunctions()[strings.TrimSuffix(name, "f")]
	return c, ok && strings.HasPrefix(c.params, "f")
}

// external declares a function that has no body, if it is used.
func (p *Printer) external(fn mlir.Function, variadic bool) {
	if p.givenName(fn.Op()) != "" {
		return
	}
	args, results := fn.Signature()
	name, _ := mlir.SymbolNameOf(fn)
	if code, ok := mathCode(name, args, results); ok && !variadic {
		p.adapter(fn, false, func(params []Expr) Expr { return p.Compute(opcode.Operation{Code: code}, results[0], args, params...) })
		return
	}
	if c, ok := cFunctionNamed(name); ok && p.fits(c, args, results, variadic) {
		p.adapter(fn, variadic, func(params []Expr) Expr { return p.callC(c, params, args, results) })
		return
	}
	p.Declare(p.Symbol(fn), p.Sprintf("%s// It has no body, so set it before it is called.\nvar %s = %s {\npanic(%q)\n}",
		p.Describe(fn), p.Symbol(fn), p.Signature(args, results, variadic), "calls @"+name+", which has no body"))
}

func (p *Printer) letterOf(t mlir.Type) string {
	switch {
	case t == mlir.F32 || t == mlir.F64:
		return "f"
	case isNumber(t) && !mlir.AnyFloat.Accepts(t):
		return "i"
	case p.Type(t).Name == p.Support("Pointer"):
		return "p"
	}
	return "?"
}

// fits reports whether a declaration has at least the parameters of a function, and its result or none.
func (p *Printer) fits(c cFunction, args, results []mlir.Type, variadic bool) bool {
	letters := ""
	for _, t := range args {
		letters += p.letterOf(t)
	}
	if variadic {
		letters += "p"
	}
	return strings.HasPrefix(letters, c.params) && (len(results) == 0 || len(results) == 1 && p.letterOf(results[0]) == c.result)
}

// adapter declares a function whose result compute makes of its parameters.
func (p *Printer) adapter(fn mlir.Function, variadic bool, compute func(params []Expr) Expr) {
	args, results := fn.Signature()
	p.Func(p.describe(fn.Op()), func() func() {
		var params []Expr
		var declared []string
		for _, t := range args {
			params = append(params, Expr{Text: p.Local("arg")})
			declared = append(declared, p.Sprintf("%s %s", params[len(params)-1], t))
		}
		if variadic {
			params = append(params, Expr{Text: p.Local("extra")})
			declared = append(declared, p.Sprintf("%s %s", params[len(params)-1], p.Support("Pointer")))
		}
		p.Linef("func %s(%s) %s {", p.Symbol(fn), strings.Join(declared, ", "), p.resultList(results))
		return func() { p.Linef("return %s", compute(params)) }
	})
	p.declarations[len(p.declarations)-1].name = p.Symbol(fn)
}

func (p *Printer) callC(c cFunction, params []Expr, args, results []mlir.Type) Expr {
	params = params[:len(c.params)]
	for i, letter := range c.params {
		switch letter {
		case 'i':
			params[i] = p.Convert(opcode.SExt, params[i], args[i], mlir.I64)
		case 'f':
			params[i] = p.widen(args[i], params[i])
		}
	}
	callee, isMath := strings.CutPrefix(c.helper, "math.")
	if isMath {
		callee = p.Import("math") + "." + callee
	} else {
		callee = p.Support("c" + recase(camelCase(callee), strings.ToUpper))
	}
	switch call := p.Sprintf("%s(%s)", callee, params); {
	case len(results) == 0:
		p.Linef("%s", call)
		return Expr{}
	case c.result == "i":
		return p.Convert(opcode.SExt, p.Var("v", p.Exprf("int64(%s)", call)), mlir.I64, results[0])
	case c.result == "f":
		return p.Exprf("%s(%s)", results[0], call)
	default:
		return Expr{Text: call}
	}
}
