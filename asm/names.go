package asm

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/mlir"
)

// A valueName is "%" with a hint, a number or both, and perhaps "#" with a position.
type valueName struct {
	// number is one more than the number, or 0 for none.
	number int32
	// hint is noHint, argHint, or a position in the namer's hints.
	hint int32
	// member is one more than the position in a group of results, or 0 for a lone one.
	member int32
}

const (
	noHint = iota
	argHint
)

type counters struct{ value, arg, conflict int32 }

// A namer names values and blocks. A region's own are named before any nested in it,
// and sibling regions reuse names, so each region is named only when it is printed.
type namer struct {
	counters
	// outer has the names of the enclosing regions. It does not change while this one is used.
	outer  *namer
	values mlir.Table[*mlir.Value, valueName]
	blocks mlir.Table[*mlir.Block, int32]
	hints  []string
	// used holds the hints that are visible, and taken lists them in order.
	used  map[string]bool
	taken []string
	// unique is for the generic form: all is named at the start, with no hints and no reuse.
	unique bool
	// generic has no hints.
	generic bool
	kept    *keptNames
}

// nameValues returns a namer that knows the values that are visible at op.
func nameValues(op *mlir.Op, generic bool) *namer { return nameKeptValues(op, generic, nil) }

func nameKeptValues(op *mlir.Op, generic bool, kept *keptNames) *namer {
	var regions []*mlir.Region
	for ; !op.Has(mlir.IsolatedFromAbove) && op.Parent() != nil; op = op.Parent() {
		regions = append(regions, op.ParentRegion())
	}
	n := &namer{unique: generic && kept == nil, generic: generic, kept: kept, hints: []string{noHint: "", argHint: "arg"}}
	if kept != nil {
		n.counters = kept.start
	}
	n.results(op)
	if !n.unique {
		for _, r := range slices.Backward(regions) {
			n.region(r)
		}
		return n
	}
	for stack := slices.Clone(op.Regions()); len(stack) > 0; {
		r := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		n.region(r)
		for inner := range r.Ops() {
			stack = append(stack, inner.Regions()...)
		}
	}
	return n
}

// fork returns a namer for another goroutine to name nested regions with. It takes the memory of an earlier one, if that is not nil.
func (n *namer) fork(earlier *namer) *namer {
	if n.unique {
		return n
	}
	forked := &namer{counters: n.counters, outer: n, hints: slices.Clone(n.hints[:argHint+1])}
	if earlier != nil {
		earlier.values.Clear()
		earlier.blocks.Clear()
		forked.values, forked.blocks = earlier.values, earlier.blocks
	}
	return forked
}

type nameScope struct {
	counters
	taken int
}

func (n *namer) enter(r *mlir.Region) nameScope {
	scope := nameScope{n.counters, len(n.taken)}
	if !n.unique {
		n.region(r)
	}
	return scope
}

func (n *namer) leave(scope nameScope) {
	if n.unique {
		return
	}
	for _, name := range n.taken[scope.taken:] {
		delete(n.used, name)
	}
	n.counters, n.taken = scope.counters, n.taken[:scope.taken]
}

// nameArgs gives the arguments of r's first block the names that they will have once r is entered.
func (n *namer) nameArgs(r *mlir.Region) {
	scope := nameScope{n.counters, len(n.taken)}
	n.args(r.Entry(), n.hintedArgs(r))
	n.leave(scope)
}

func (n *namer) region(r *mlir.Region) {
	hinted, number := n.hintedArgs(r), int32(0)
	for b := r.Entry(); b != nil; b = b.Next() {
		number++
		n.blocks.Set(b, number)
		n.args(b, hinted)
		for op := b.First(); op != nil; op = op.Next() {
			n.results(op)
		}
	}
}

// hintedArgs names the arguments that r's op has names for, and returns them.
func (n *namer) hintedArgs(r *mlir.Region) map[*mlir.Value]bool {
	hints, ok := mlir.As[ArgNamer](r.Parent())
	if !ok || n.generic {
		return nil
	}
	hinted := map[*mlir.Value]bool{}
	for b := range r.Blocks() {
		for _, arg := range b.Args() {
			if hint := hints.ArgName(arg); hint != "" && (n.kept == nil || n.kept.values.Get(arg) == "") {
				n.values.Set(arg, n.hinted(hint))
				hinted[arg] = true
			}
		}
	}
	return hinted
}

func (n *namer) args(b *mlir.Block, hinted map[*mlir.Value]bool) {
	for _, arg := range b.Args() {
		switch {
		case hinted[arg], n.kept != nil && n.keptArg(arg):
		case b.IsEntry():
			n.values.Set(arg, n.entryArg())
		default:
			n.values.Set(arg, n.numbered())
		}
	}
}

func (n *namer) numbered() valueName {
	n.value++
	return valueName{number: n.value}
}

func (n *namer) entryArg() valueName {
	n.arg++
	if len(n.used) > 0 || n.outer != nil && len(n.outer.used) > 0 {
		var room [16]byte
		name := strconv.AppendInt(append(room[:0], "arg"...), int64(n.arg-1), 10)
		if n.used[string(name)] || n.outer != nil && n.outer.used[string(name)] {
			return n.hinted(string(name))
		}
	}
	return valueName{number: n.arg, hint: argHint}
}

func (n *namer) isUsed(name string) bool {
	if digits, ok := strings.CutPrefix(name, "arg"); ok {
		if i, err := strconv.Atoi(digits); err == nil && i >= 0 && i < int(n.arg) {
			return true
		}
	}
	return n.used[name] || n.outer != nil && n.outer.used[name] || n.kept != nil && n.kept.reserved[name]
}

func (n *namer) hinted(hint string) valueName {
	hint = sanitize(hint, "$._-")
	name := hint
	for ; n.isUsed(name); n.conflict++ {
		name = hint + "_" + strconv.Itoa(int(n.conflict))
	}
	return n.take(name)
}

func (n *namer) take(name string) valueName {
	if n.used == nil {
		n.used = map[string]bool{}
	}
	n.used[name], n.taken, n.hints = true, append(n.taken, name), append(n.hints, name)
	return valueName{hint: int32(len(n.hints) - 1)}
}

// sanitize makes an identifier of letters, digits and the given punctuation.
func sanitize(name, punctuation string) string {
	allowed := func(c byte) bool {
		return (lex.Digit | lex.StartsKeyword).Has(c) || strings.IndexByte(punctuation, c) >= 0
	}
	clean := true
	for i := range len(name) {
		clean = clean && allowed(name[i])
	}
	if lex.Digit.Has(name[0]) {
		name = "_" + name
	}
	if clean {
		return name
	}
	var out []byte
	for _, c := range []byte(name) {
		switch {
		case allowed(c):
			out = append(out, c)
		case c == ' ':
			out = append(out, '_')
		default:
			out = append(out, strings.ToUpper(strconv.FormatUint(uint64(c), 16))...)
		}
	}
	return string(out)
}

func (n *namer) results(op *mlir.Op) {
	results := op.Results()
	if len(results) == 0 || n.kept != nil && n.keptResults(results) {
		return
	}
	var hints ResultNamer
	if !n.generic {
		hints = resultNamer(op)
	}
	start := 0
	var name valueName
	for i := range results {
		hint := ""
		if hints != nil {
			hint = hints.ResultName(i)
		}
		if hint != "" {
			n.group(results[start:i], name)
			start, name = i, n.hinted(hint)
		} else if i == 0 {
			name = n.numbered()
		}
	}
	n.group(results[start:], name)
}

// resultNamer returns nil for an op that suggests no names.
func resultNamer(op *mlir.Op) ResultNamer {
	switch {
	case opSyntaxOf(op.Info()).namesResults:
		hints, _ := mlir.As[ResultNamer](op)
		return hints
	case op.Has(mlir.NamedResults):
		return fieldNames{op}
	}
	return nil
}

func (n *namer) group(results []*mlir.Value, name valueName) {
	for _, v := range results {
		if len(results) > 1 {
			name.member++
		}
		n.values.Set(v, name)
	}
}

// fieldNames names an op's results after their fields.
type fieldNames struct{ op *mlir.Op }

func (f fieldNames) ResultName(i int) string {
	for field, def := range f.op.Def().Results {
		if mlir.First(f.op.ResultGroup(field)) == f.op.Result(i) {
			return def.Name
		}
	}
	return ""
}

// name returns the name of v, which is the zero one if it has none, and its hint.
func (n *namer) name(v *mlir.Value) (valueName, string) {
	name := n.values.Get(v)
	if name == (valueName{}) && n.outer != nil {
		return n.outer.name(v)
	}
	return name, n.hints[name.hint]
}

// block returns one more than the number of b, or 0.
func (n *namer) block(b *mlir.Block) int32 {
	if b == nil {
		return 0
	}
	number := n.blocks.Get(b)
	if number == 0 && n.outer != nil {
		return n.outer.block(b)
	}
	return number
}
