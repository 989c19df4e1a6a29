package playground

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/interp/checker"
	"github.com/gomlir/gomlir/interp/libc"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/applyrules"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/rules"
	"github.com/gomlir/gomlir/rewrite/watch"
	"github.com/gomlir/gomlir/verify"
)

// apply runs the rules and the pipeline on the IR, and reports whether that went well.
func (t *trial) apply(ctx context.Context) bool {
	onDiagnostic := mlir.OnDiagnostic(func(d *mlir.Diagnostic) { t.report(d) })
	ir := mlir.NewContext(t.tool.Plugins, checker.Dialect, mlir.AllowUnregistered, mlir.SingleThreaded, onDiagnostic)
	keeper := &asm.Keeper{Names: true}
	root, irErr := t.parse(ctx, ir, keeper)
	file, rulesErr := rules.Parse(ir, rulesPane, t.Rules)
	pipeline, pipelineErr := t.pipeline(ir)
	t.report(errors.Join(irErr, rulesErr, pipelineErr))
	if irErr != nil {
		return false
	}
	film := newFilm(root, keeper)
	defer func() { t.Steps = film.steps }()
	if rulesErr != nil || pipelineErr != nil {
		return false
	}

	watchers, whyNot := []rewrite.Watcher{film}, t.whyNotEach(file)
	for _, w := range whyNot {
		watchers = append(watchers, w)
	}
	check := &checker.Watcher{Config: checker.Config{Seed: 1, Libraries: []interp.Library{libc.Library()}}}
	if t.Action == "check" {
		watchers = append(watchers, check)
	}
	var log strings.Builder
	err := (&pass.Manager{Log: &log, Watcher: rewrite.Watchers(watchers...)}).Run(ctx, root, pipeline...)
	t.report(err)
	film.finish(err == nil)
	for _, w := range whyNot {
		t.explain(w)
	}
	if log.Len() > 0 {
		t.Output = append(t.Output, section{Title: "What the passes wrote", Text: log.String()})
	}
	if t.Action == "check" {
		t.reportCheck(check, err)
	}
	return err == nil
}

// parse locates each op in its pane, whatever loc(...) says, so that messages about it have a place there.
func (t *trial) parse(ctx context.Context, ir *mlir.Context, keeper *asm.Keeper) (*mlir.Op, error) {
	const mostErrors = 20
	root, err := asm.ParseOptions{MaxErrors: mostErrors, Keep: keeper, Context: ctx, NoVerify: true}.Parse(ir, irPane, t.IR)
	if err != nil {
		return nil, err
	}
	for op := range root.Walk() {
		if at, _ := op.Loc().Position(); at.File != irPane {
			at, _ = keeper.Written(op)
			op.SetLoc(ir.FileLoc(irPane, at.Line, at.Col))
		}
	}
	return root, verify.OpContext(ctx, root)
}

func (t *trial) pipeline(ir *mlir.Context) (steps pass.Pipeline, err error) {
	greedy, saturating := applyrules.ForText(rulesPane, t.Rules)
	known, text := append(slices.Clone(t.tool.Passes), greedy, saturating), strings.TrimSpace(t.Pipeline)
	if strings.HasPrefix(text, mlir.ModuleDef.Name) {
		steps, err = known.ParseAnchored(text)
	} else if text != "" {
		steps, err = known.Parse(text)
	}
	if err != nil {
		if strings.HasPrefix(err.Error(), "unexpected") {
			err = fmt.Errorf("%w; write passes without dashes in front and with commas between them, as in canonicalize, cse", err)
		}
		return nil, mlir.Errorf(ir.FileLoc(pipelinePane, 1, 1), "%v", err)
	}
	if strings.TrimSpace(t.Rules) != "" && !t.names(greedy) && !t.names(saturating) {
		steps = slices.Insert(steps, 0, pass.Step(greedy))
	}
	return steps, nil
}

// names reports whether the pipeline has a pass.
func (t *trial) names(p *pass.Pass) bool {
	return slices.Contains(strings.FieldsFunc(t.Pipeline, func(r rune) bool { return strings.ContainsRune(" \t\n,(){}", r) }), p.Name)
}

func (t *trial) whyNotEach(file *rules.File) (list []*watch.WhyNot) {
	if t.names(applyrules.Saturate) && !t.names(applyrules.Pass) {
		return nil // Saturation tries no rule on the ops themselves.
	}
	for _, rule := range file.Rules() {
		if len(list) == 0 || list[len(list)-1].Pattern != rule.Name() {
			list = append(list, &watch.WhyNot{Pattern: rule.Name()})
		}
	}
	return list
}

func (t *trial) explain(w *watch.WhyNot) {
	r := reasons{Summary: w.Summary(), Remarks: []problem{}}
	for _, remark := range w.Remarks() {
		r.Remarks = append(r.Remarks, t.problem(remark))
	}
	t.Reasons = append(t.Reasons, r)
}

func (t *trial) reportCheck(check *checker.Watcher, failure error) {
	var lines []string
	for _, d := range slices.Concat(mlir.DiagnosticsOf(failure, nil), check.Unchecked()) {
		lines = append(lines, d.Message)
	}
	text := strings.Join(append(lines, check.Tally().String()), "\n")
	t.Output = append(t.Output, section{"Each rewrite of this IR", text, len(lines) > 0})
}
