package asm

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/mlir"
)

// keptNames are the names that one printing takes from a keeper.
type keptNames struct {
	values *mlir.Table[*mlir.Value, string]
	labels mlir.Table[*mlir.Block, string]
	// reserved has the names that hints must avoid, and start the first numbers that no name has.
	reserved map[string]bool
	start    counters
	// count is that of the values.
	count int
}

func (k *Keeper) names(root *mlir.Op) *keptNames {
	n := &keptNames{values: &k.values, reserved: map[string]bool{}}
	reserve := func(values []*mlir.Value) {
		n.count += len(values)
		for _, v := range values {
			name := k.values.Get(v)
			digits, isArg := strings.CutPrefix(name, "arg")
			counter := &n.start.value
			if isArg {
				counter = &n.start.arg
			}
			if name == "" || !lex.Digit.Has(name[0]) { // as no hint does
				n.reserved[name] = true
			}
			if digits == "" || !lex.Digit.Has(digits[0]) {
				continue
			}
			if number, err := strconv.ParseUint(digits, 10, 30); err == nil {
				*counter = max(*counter, int32(number)+1)
			}
		}
	}
	for op := range root.Walk() {
		k.poller.Poll()
		reserve(op.Results())
		for _, region := range op.Regions() {
			n.label(k, region)
			for b := range region.Blocks() {
				reserve(b.Args())
			}
		}
	}
	return n
}

// label gives each block of a region its own label, or else one that is free.
func (n *keptNames) label(k *Keeper, region *mlir.Region) {
	taken := map[string]bool{}
	for b := range region.Blocks() {
		if notes := k.blocks.Get(b); notes != nil && notes.label != "" && !taken[notes.label] {
			n.labels.Set(b, notes.label)
			taken[notes.label] = true
		}
	}
	number := 0
	for b := range region.Blocks() {
		for ; n.labels.Get(b) == ""; number++ {
			if label := "^bb" + strconv.Itoa(number); !taken[label] {
				n.labels.Set(b, label)
			}
		}
	}
}

// keptName returns the name that v was written with, or a variant if that is taken here. It reports false if v has none.
func (n *namer) keptName(v *mlir.Value) (valueName, bool) {
	switch name := n.kept.values.Get(v); {
	case name == "":
		return valueName{}, false
	case !n.used[name]:
		return n.take(name), true
	case lex.Digit.Has(name[0]):
		return n.numbered(), true
	default:
		return n.hinted(name), true
	}
}

func (n *namer) keptArg(arg *mlir.Value) bool {
	name, ok := n.keptName(arg)
	if ok {
		n.values.Set(arg, name)
	}
	return ok
}

// keptResults names results if any was written with a name. Neighbours that shared one still do.
func (n *namer) keptResults(results []*mlir.Value) bool {
	written := n.kept.values
	if !slices.ContainsFunc(results, func(v *mlir.Value) bool { return written.Get(v) != "" }) {
		return false
	}
	for len(results) > 0 {
		size := 1
		for size < len(results) && written.Get(results[size]) == written.Get(results[0]) {
			size++
		}
		name, ok := n.keptName(results[0])
		if !ok {
			name = n.numbered()
		}
		n.group(results[:size], name)
		results = results[size:]
	}
	return true
}

// settle finds heirs for what was erased without a word to [Keeper.Replace]: a new op or argument that has
// the location of an old one, and of several such ops the last.
func (k *Keeper) settle(root *mlir.Op) {
	erased, args := map[mlir.Location]*statement{}, map[mlir.Location]*mlir.Value{}
	for s := range k.file.all {
		if s.loc.Kind() != mlir.UnknownLoc && s.op.Erased() {
			erased[s.loc] = s
		}
	}
	for _, arg := range k.args {
		if arg.Loc().Kind() != mlir.UnknownLoc {
			args[arg.Loc()] = arg
		}
	}
	var fresh []*mlir.Op
	for op := range root.WalkPost() {
		k.poller.Poll()
		if k.ops.Get(op) == nil {
			fresh = append(fresh, op)
		}
		for _, region := range op.Regions() {
			for b := range region.Blocks() {
				for _, arg := range b.Args() {
					if k.values.Get(arg) == "" && args[arg.Loc()] != nil {
						k.values.Set(arg, k.values.Get(args[arg.Loc()]))
					}
				}
			}
		}
	}
	for _, op := range slices.Backward(fresh) {
		k.inherit(op, erased[op.Loc()])
	}
	k.rescueComments(k.file)
}

// inherit gives a new op the names and the statement of an erased one, if there is one and it has no heir yet.
func (k *Keeper) inherit(op *mlir.Op, s *statement) {
	if s == nil || !s.op.Erased() || len(s.results) != len(op.Results()) {
		return
	}
	for i, v := range op.Results() {
		if k.values.Get(v) == "" {
			k.values.Set(v, k.values.Get(s.results[i]))
		}
	}
	k.succeed(s.op, op)
}

// rescueComments hands on those of an erased op that a blank line set apart from it, such as a file's heading.
func (k *Keeper) rescueComments(s *statement) {
	var orphans []string
	for _, child := range s.children {
		if child.op == nil || !child.op.Erased() {
			k.rescueComments(child)
			if len(orphans) > 0 && len(child.above) > 0 && child.above[0] == "" {
				child.above = child.above[1:]
			}
			child.above, orphans = append(orphans, child.above...), nil
			continue
		}
		apart := len(child.above)
		for apart > 0 && child.above[apart-1] != "" {
			apart--
		}
		if len(orphans) > 0 && apart > 0 && child.above[0] == "" {
			orphans = orphans[:len(orphans)-1]
		}
		orphans, child.above = append(orphans, child.above[:apart]...), nil
	}
	if s == k.file && len(orphans) > 1 {
		s.above = append(orphans, s.above...)
	}
}
