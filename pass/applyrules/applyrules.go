// Package applyrules holds the passes that apply a file of rewrite rules: greedily, and by equality saturation.
package applyrules

import (
	"fmt"
	"os"
	"sync"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/rules"
)

var (
	file = sourceOption("file")
	// Fold is the option that lets the driver also fold, erase dead ops and hoist constants.
	Fold = pass.Bool("fold", false, "also fold ops, erase dead ones and hoist constants")
	// topDown is the option that visits the first op first. Without it, an op is tried before those that compute its operands.
	topDown = pass.Bool("top-down", true, "visit the first op first; otherwise the last")
)

// Pass applies the rules of a file, and nothing else, until none applies. See package [rules].
var Pass = &pass.Pass{
	Name:    "apply-rules",
	Doc:     "applies the rewrite rules of a file.",
	Options: pass.Options{file, Fold, topDown},
	Run:     run,
}

// File returns the setting that names the file of rules. The file is read when it is first needed.
func File(name string) pass.Setting { return file.Is(&source{name: name}) }

func run(r *pass.Run) error {
	f, err := file.Get(r).parse(r.Op.Context(), file.Name())
	if err != nil {
		return err
	}
	driver := rewrite.Driver{Patterns: f.Patterns(r.Cost()), BottomUp: !topDown.Get(r), Parallel: true}
	for _, rule := range f.Rules() {
		if rule.NeedsCost() && r.Cost() == nil {
			return mlir.Errorf(rule.Loc(), "rule '%s' asks what is cheaper, so it needs a target, such as --target=gfx90a", rule.Name())
		}
	}
	if !Fold.Get(r) {
		driver.NoFolding, driver.KeepConstants, driver.KeepDeadOps, driver.Regions = true, true, true, rewrite.NoSimplification
	}
	changed, err := r.Rewrite(driver)
	if !changed {
		r.Unchanged()
	}
	return err
}

// A source is a file of rules. It is read once, and parsed once for all runs in a context.
type source struct {
	name string

	mu     sync.Mutex
	text   []byte
	ctx    *mlir.Context
	parsed *rules.File
	// warned says that the rules that saturation leaves out have been named.
	warned sync.Once
}

func sourceOption(name string) *pass.Option[*source] {
	return pass.NewOption(name, new(source), "the file of rules, or a module of PDL patterns",
		func(name string) (*source, error) { return &source{name: name}, nil },
		func(s *source) string { return s.name })
}

func (s *source) parse(ctx *mlir.Context, option string) (_ *rules.File, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.name == "":
		return nil, fmt.Errorf("it needs the option %s=NAME", option)
	case s.ctx == ctx:
		return s.parsed, nil
	case s.text == nil:
		if s.text, err = os.ReadFile(s.name); err != nil {
			s.text = nil
			return nil, err
		}
	}
	f, err := rules.Parse(ctx, s.name, string(s.text))
	if err != nil {
		return nil, err
	}
	s.ctx, s.parsed = ctx, f
	return s.parsed, nil
}
