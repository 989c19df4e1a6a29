package tool

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"text/tabwriter"

	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/cost/targets"
	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/mlir"
)

var costCommand = &Command{
	Name:    "cost",
	Args:    "[FILE]",
	Summary: "estimates what each op and function costs on a machine",
	Doc: "A function's cost is the sum over its ops, each counted once however often it runs.\n" +
		"An op that has no cost is listed as unknown (in JSON, null), and so is its function.",
	Define: func(c *Call) func(context.Context) error {
		flags := c.Flags("Costs")
		target := flags.String("target", "", "the `machine`: gfx90a, gfx1100 or x86-64-v3")
		kind := flags.String("kind", "throughput", "`what` to measure: throughput, latency or size")
		format := flags.String("format", "table", "the `form` of the output: table or json")
		reductions := flags.Bool("reductions", false, "charge a ladder of shuffles that reduces a vector as one reduction")
		open := c.OutputFlag()
		c.LoadFlags()
		return func(ctx context.Context) (err error) {
			defer cancel.Catch(&err)
			model, err := c.costModel(*target, *kind)
			if err != nil {
				return err
			}
			write := map[string]costWriter{"table": writeCostTable, "json": writeCostJSON}[*format]
			if write == nil {
				return Usagef("unknown format %q; the formats are table and json", *format)
			}
			name, err := c.OnlyArg()
			if err != nil {
				return err
			}
			root, err := c.Load(name)
			if err != nil {
				return err
			}
			w, err := open()
			if err != nil {
				return err
			}
			poller := cancel.On(ctx)
			return write(w, functionCosts(model, root, *reductions, poller), poller)
		}
	},
}

func (c *Call) costModel(target, kind string) (cost.Model, error) {
	found, err := targets.Find(target, c.Tool.Targets...)
	if err != nil {
		return cost.Model{}, Usagef("--target: %v", err)
	}
	kinds := []cost.Kind{cost.Throughput, cost.Latency, cost.Size}
	i := slices.IndexFunc(kinds, func(k cost.Kind) bool { return k.String() == kind })
	if i < 0 {
		return cost.Model{}, Usagef("unknown kind %q; the kinds are throughput, latency and size", kind)
	}
	return cost.Model{Target: found, Kind: kinds[i]}, nil
}

type functionCost struct {
	Name string   `json:"function"`
	Cost jsonCost `json:"cost"`
	Ops  []opCost `json:"ops"`

	symbol *mlir.SymbolRefAttr
}

type opCost struct {
	Name string   `json:"op"`
	Line int      `json:"line"`
	Cost jsonCost `json:"cost"`
}

type jsonCost struct{ cost.Cost }

func (c jsonCost) MarshalJSON() ([]byte, error) {
	if !c.Known() {
		return []byte("null"), nil
	}
	return []byte(c.String()), nil
}

func functionCosts(model cost.Model, root *mlir.Op, reductions bool, poller cancel.Poller) []functionCost {
	all := []functionCost{}
	for fn := range mlir.All[mlir.Function](root) {
		if fn.Op().Region(0).Empty() {
			continue
		}
		entries := model.List(fn)
		if reductions {
			model.ChargeReductions(entries)
		}
		name, _ := mlir.SymbolNameOf(fn)
		f := functionCost{Name: name, symbol: root.Context().SymbolRefAttr(name)}
		for _, e := range entries {
			poller.Poll()
			at, _ := e.Op.Loc().Position()
			f.Ops = append(f.Ops, opCost{e.Op.Name(), at.Line, jsonCost{e.Cost}})
			f.Cost.Cost += e.Cost
		}
		all = append(all, f)
	}
	return all
}

type costWriter func(io.Writer, []functionCost, cancel.Poller) error

func writeCostJSON(w io.Writer, functions []functionCost, _ cancel.Poller) error {
	return json.NewEncoder(w).Encode(functions)
}

func writeCostTable(w io.Writer, functions []functionCost, poller cancel.Poller) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	for i, f := range functions {
		if i > 0 {
			fmt.Fprintln(table)
		}
		fmt.Fprintf(table, "%s\nline\tcost\t  op\n", f.symbol)
		var known cost.Cost
		for _, op := range f.Ops {
			poller.Poll()
			fmt.Fprintf(table, "%d\t%s\t  %s\n", op.Line, op.Cost, op.Name)
			if op.Cost.Known() {
				known += op.Cost.Cost
			}
		}
		if f.Cost.Known() {
			fmt.Fprintf(table, "\t%s\t  total\n", known)
		} else {
			fmt.Fprintf(table, "\t%s\t  total, at least %s\n", f.Cost, known)
		}
	}
	return table.Flush()
}
