package saturate

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/egraph"
	"github.com/gomlir/gomlir/rewrite/rules"
)

// A shape is all that the graph's matcher asks of an op. The rule itself tests the rest.
type shape struct {
	info     *mlir.OpInfo
	operands int
}

const constantKind egraph.Kind = 1

// A rule is one of the file's, for one number of remaining operands.
type rule struct {
	*rules.Rule
	pattern *egraph.Pattern
	// parts has one for each position of the pattern, and nodes the positions that match a node.
	parts []part
	nodes []int
	// volatile says that what the rule does depends on more than the labels of those.
	volatile bool
}

type part struct {
	name   string
	isNode bool
	args   []int
}

// The operands that rest... stands for are tried in each number up to mostRemaining, for at most mostRests names.
const (
	mostRemaining = 6
	mostRests     = 3
)

func (s *Saturator) leaveOut(name string, at mlir.Location, why string) {
	d := mlir.Errorf(at, "saturation leaves out '%s': %s", name, why)
	d.Severity = mlir.Warning
	if n := len(s.leftOut); n == 0 || s.leftOut[n-1].Message != d.Message {
		s.leftOut = append(s.leftOut, d)
	}
}

func eachTerm(terms []*rules.Term, visit func(*rules.Term)) {
	for _, t := range terms {
		visit(t)
		eachTerm(t.Args, visit)
	}
}

func (s *Saturator) addRule(r *rules.Rule) {
	var ops []*mlir.OpInfo
	var rests []string
	eachTerm(append([]*rules.Term{r.Match()}, r.Replacement()...), func(t *rules.Term) {
		if t.Form == rules.Op {
			ops = append(ops, t.Op)
		} else if t.Form == rules.Rest && !slices.Contains(rests, t.Name) {
			rests = append(rests, t.Name)
		}
	})
	for _, info := range ops {
		if why := s.obstacle(info); why != "" {
			s.leaveOut(r.Name(), r.Loc(), fmt.Sprintf("'%s' %s", info.Name(), why))
			return
		}
	}
	switch {
	case len(r.Replacement()) != 1:
		s.leaveOut(r.Name(), r.Loc(), "it does not give one value")
	case len(rests) > mostRests:
		s.leaveOut(r.Name(), r.Loc(), fmt.Sprintf("it has more than %d lists of operands", mostRests))
	default:
		for _, info := range ops {
			s.named[info] = true
		}
		s.addLengths(r, rests, map[string]int{})
	}
}

// obstacle says why ops of a kind are never nodes, or returns "".
func (s *Saturator) obstacle(info *mlir.OpInfo) string {
	def := info.Def()
	if def == nil {
		if !s.config.Rules.DeclaresPure(info.Name()) {
			return fmt.Sprintf("is unregistered, and the file does not say: pure %q", info.Name())
		}
		return ""
	}
	switch _, pinned := mlir.Attached[Pinned](info); {
	case pinned:
		return "may give another result each time"
	case len(def.Regions) > 0:
		return "has regions"
	case !info.Has(mlir.NoEffects) && !info.Has(mlir.Speculatable):
		// One that is speculatable has effects only in some places, as vector.reduction has under a mask.
		return "may have effects"
	case len(def.Results) != 1:
		return "does not have one result"
	case len(def.Operands) == 0 && !info.Has(mlir.ConstantLike):
		return "has no operands, and may depend on where it stands"
	}
	return ""
}

func (s *Saturator) addLengths(r *rules.Rule, rests []string, lengths map[string]int) {
	if len(rests) == 0 {
		compiled := &rule{Rule: r, volatile: r.ReadsValues()}
		compiled.pattern = egraph.NewPattern(s.term(compiled, r.Match(), lengths))
		s.rules = append(s.rules, compiled)
		return
	}
	for n := range mostRemaining + 1 {
		lengths[rests[0]] = n
		s.addLengths(r, rests[1:], lengths)
	}
}

// term adds the parts for a term of a rule's pattern.
func (s *Saturator) term(r *rule, t *rules.Term, lengths map[string]int) egraph.Term {
	position, term := len(r.parts), egraph.Term{Name: t.Alias}
	r.parts = append(r.parts, part{isNode: t.Form != rules.Variable})
	switch {
	case t.Form == rules.Variable && t.Name != "_":
		term.Name = t.Name
	case t.Form == rules.Variable:
	case t.Form != rules.Op || t.Op.Has(mlir.ConstantLike):
		term.Kind, r.nodes = constantKind, append(r.nodes, position)
	default:
		r.nodes = append(r.nodes, position)
		for _, arg := range spelledOut(t.Args, lengths) {
			next := len(r.parts)
			term.Args = append(term.Args, s.term(r, arg, lengths))
			r.parts[position].args = append(r.parts[position].args, next)
		}
		key := shape{t.Op, len(term.Args)}
		if s.kinds[key] == 0 {
			s.kinds[key] = constantKind + 1 + egraph.Kind(len(s.kinds))
		}
		term.Kind = s.kinds[key]
	}
	r.parts[position].name = term.Name
	return term
}

// spelledOut puts variables in the place of rest....
func spelledOut(args []*rules.Term, lengths map[string]int) (list []*rules.Term) {
	for _, arg := range args {
		if arg.Form != rules.Rest {
			list = append(list, arg)
			continue
		}
		for i := range lengths[arg.Name] {
			each := &rules.Term{Form: rules.Variable, Name: fmt.Sprint(arg.Name, " ", i)}
			if arg.Name == "_" {
				each.Name = arg.Name
			}
			list = append(list, each)
		}
	}
	return list
}
