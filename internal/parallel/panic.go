package parallel

import (
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// A Panic is a panic on its way up, with what is known of where it began.
type Panic struct {
	Value any
	Stack []byte
	// Rule and Op are the rewrite that was running, if any.
	Rule string
	Op   *mlir.Op
}

// Caught wraps what recover returned, unless that is nil or wrapped already.
func Caught(value any) *Panic {
	if p, ok := value.(*Panic); ok || value == nil {
		return p
	}
	return &Panic{Value: value, Stack: debug.Stack()}
}

// Blame goes on with a recovered panic, if there is one, and notes the rule that was running on op.
func Blame(value any, rule string, op *mlir.Op) {
	if p := Caught(value); p != nil {
		if p.Op == nil && rule != "" {
			p.Rule, p.Op = rule, op
		}
		panic(p)
	}
}

func (p *Panic) Error() string {
	if p.Op == nil {
		return fmt.Sprintf("%v\n\n%s", p.Value, p.Stack)
	}
	return fmt.Sprintf("%v, in '%s' on '%s' at %s\n\n%s", p.Value, p.Rule, p.Op.Name(), p.Op.Loc(), p.Stack)
}

// Frames returns the few calls that led to the panic, innermost first.
func (p *Panic) Frames() string {
	const shown = 8
	lines := strings.Split(strings.TrimSpace(string(p.Stack)), "\n")
	for i, line := range slices.Backward(lines) {
		if strings.HasPrefix(line, "panic(") {
			lines = lines[min(i+2, len(lines)):]
			break
		}
	}
	return strings.Join(lines[:min(2*shown, len(lines))], "\n")
}
