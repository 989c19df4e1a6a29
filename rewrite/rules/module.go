package rules

import (
	"errors"
	"fmt"
	"regexp"
	"sync"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/verify"
)

// A Source is an op that states a rewrite, as pdl.pattern does. [Parse] takes a module of them in place of rules.
type Source interface {
	// Pattern returns the rewrite under a name, or a diagnostic.
	Pattern(name string) (*rewrite.Pattern, error)
	// RuleText returns the same as the text of a rule without its name. It may apply in fewer places. The error
	// says why no rule can say it.
	RuleText() (string, error)
}

// An Opaque is a rewrite from a [Source] that no [Rule] can state. It can be applied, but neither checked on its own nor saturated.
type Opaque struct {
	Name   string
	Loc    mlir.Location
	Reason error
}

// Opaque returns the file's rewrites that are among its patterns but not its rules.
func (f *File) Opaque() []Opaque { return f.opaque }

// startOfModule matches what no file of rules can start with: an alias, a generic op, a module or a PDL pattern.
var startOfModule = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:\s|//[^\n]*\n)*(?:[#!]\w[\w.]*\s*=|"[\w.]+"\(\)|(?:builtin\.)?module\s*(?:[{@]|attributes)|` +
		`pdl\.pattern\s*(?:@|:\s*benefit))`)
})

func isMLIR(text string) bool { return startOfModule().MatchString(text) }

func (l *loader) loadModule(name, text string) {
	module, err := asm.Parse(l.ctx, name, text)
	if err == nil {
		err = verify.Op(module)
	}
	if err != nil {
		l.errors = append(l.errors, mlir.DiagnosticsOf(err, nil)...)
		return
	}
	count := 0
	for op := range module.Op().Walk() {
		if source, ok := mlir.As[Source](op); ok {
			count++
			own, named := mlir.SymbolNameOf(op)
			if !named {
				own = fmt.Sprintf("pattern-%d", count)
			}
			l.pending = append(l.pending, func() { l.addSource(source, own, op) })
		} else if !mlir.Is[*mlir.ModuleOp](op) && mlir.Is[*mlir.ModuleOp](op.Parent()) {
			l.errors = append(l.errors, mlir.Errorf(op.Loc(), "expected a pattern such as pdl.pattern, not '%s'", op.Name()))
			return
		}
	}
}

func (l *loader) addSource(source Source, name string, op *mlir.Op) {
	pattern, err := source.Pattern(name)
	if err != nil {
		l.errors = append(l.errors, mlir.DiagnosticsOf(err, op)...)
		return
	}
	l.file.foreign = append(l.file.foreign, foreignPattern{pattern, len(l.file.rules)})
	text, err := source.RuleText()
	if err == nil {
		err = l.addRestated(name, op.Loc(), text)
	}
	if err != nil {
		l.file.opaque = append(l.file.opaque, Opaque{name, op.Loc(), err})
	}
}

func (l *loader) addRestated(name string, at mlir.Location, text string) error {
	c := &compiler{loader: &loader{ctx: l.ctx, file: l.file}, text: "rule: " + text, start: l.ctx.FileLoc(name, 1, 1)}
	c.try(func() {
		rule := c.addRule(c.parse(c.text).Items[0], "", nil)
		rule.name, rule.loc, rule.restated = name, at, true
	})
	if len(c.errors) > 0 {
		return errors.New(c.errors[0].Message)
	}
	return nil
}
