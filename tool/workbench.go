package tool

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/applyrules"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/watch"
)

// A workbench is what flags asked to be shown of the rewrites in a pipeline.
type workbench struct {
	call         *Call
	trace        optionalValue
	stats        *watch.Stats
	whyNot       []*watch.WhyNot
	limit        *watch.Limit
	cost         *cost.Model
	check        *rewriteCheck
	listPatterns bool
}

const headingRewrites = "Rewrites"

func newWorkbench(c *Call, p *pipeline) *workbench {
	w := &workbench{call: c, trace: optionalValue{usual: "auto"}}
	flags := c.Flags(headingRewrites)
	flags.Func("rules", "apply the rewrite rules of this `file`, as a pass", func(name string) error {
		c.showLinesOf(name)
		p.steps = append(p.steps, applyrules.Pass.With(applyrules.File(name)))
		return nil
	})
	flags.BoolVar(&w.listPatterns, "list-patterns", false, "list the patterns of canonicalize with their ops, and do nothing else")
	flags.Var(&w.trace, "trace-rewrites", "write each rewrite to standard error; =text, =color or =json chooses the form")
	stats := flags.Bool("rewrite-stats", false, "write how often each rule was tried and applied")
	flags.Func("why-not", "say why this `pattern` did not apply to its ops, or with inline why calls stayed", func(name string) error {
		w.whyNot = append(w.whyNot, &watch.WhyNot{Pattern: name})
		return nil
	})
	flags.Func("max-rewrites", "make only the first `N` rewrites, and name the last", func(text string) error {
		n, err := strconv.Atoi(text)
		if err != nil || n < 0 {
			return errors.New("want a number, 0 or more")
		}
		w.limit = &watch.Limit{Max: n}
		return nil
	})
	w.check = newRewriteCheck(c)
	target := flags.String("target", "", "the `machine` whose costs traces, statistics, rules and the inliner go by")
	kind := flags.String("cost-kind", "throughput", "`what` the costs of --target measure: throughput, latency or size")
	c.afterFlags = append(c.afterFlags, func() (err error) {
		if *target != "" {
			model, err := c.costModel(*target, *kind)
			if err != nil {
				return err
			}
			w.cost, p.manager.Cost = &model, &model
		}
		if *stats {
			w.stats = &watch.Stats{Cost: w.cost}
		}
		p.manager.Watcher, err = w.watcher()
		return err
	})
	return w
}

func (w *workbench) watcher() (rewrite.Watcher, error) {
	var all []rewrite.Watcher
	if w.limit != nil {
		all = append(all, w.limit)
	}
	switch form, out := w.trace.value, w.call.Stderr; form {
	case "":
	case "auto", "text", "color":
		all = append(all, &watch.Trace{Cost: w.cost, Report: watch.Text(out, form == "color" || form == "auto" && w.call.showsColor())})
	case "json":
		all = append(all, &watch.Trace{Cost: w.cost, Report: watch.JSON(out)})
	default:
		return nil, Usagef("--trace-rewrites takes text, color or json, not %q", form)
	}
	if w.stats != nil {
		all = append(all, w.stats)
	}
	for _, each := range w.whyNot {
		all = append(all, each)
	}
	if w.check.watcher != nil {
		all = append(all, w.check.watcher)
	}
	return rewrite.Watchers(all...), nil
}

// showLinesOf lets messages quote a file that a pass reads, which also reports if it cannot.
func (c *Call) showLinesOf(name string) {
	if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() {
		data, _ := c.readFile(name)
		c.showLines(Input{name, string(data)}, false)
	}
}

func (c *Call) showsColor() bool { return c.status != nil && os.Getenv("NO_COLOR") == "" }

func (w *workbench) report() {
	c := w.call
	for _, each := range w.whyNot {
		for _, remark := range each.Remarks() {
			c.Report(remark)
		}
		fmt.Fprintln(c.Stderr, printable(each.Summary()))
	}
	if w.limit != nil && w.limit.Last() != nil {
		c.Report(w.limit.Last())
	}
	w.check.finish()
	if w.stats != nil {
		w.stats.Write(c.Stderr)
	}
}

func listPatterns(w io.Writer, ir *mlir.Context) {
	ops := map[string][]string{}
	for _, dialect := range ir.DialectNames() {
		for info := range ir.Dialect(dialect).Ops() {
			for p := range rewrite.CanonicalPatterns(info) {
				ops[p.Name()] = append(ops[p.Name()], info.Name())
			}
		}
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, name := range slices.Sorted(maps.Keys(ops)) {
		fmt.Fprintf(table, "%s\t%s\n", name, strings.Join(slices.Compact(ops[name]), " "))
	}
	_ = table.Flush() // The call's outputs keep their first error.
}
