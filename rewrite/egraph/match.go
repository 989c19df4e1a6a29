package egraph

import "slices"

// A Term describes what a [Pattern] matches.
type Term struct {
	// Kind is that of a node, whose arguments must match Args. If it is 0, the term matches any class.
	Kind Kind
	Args []Term
	// Name, unless it is empty, makes all terms of that name match the same class.
	Name string
}

// A Pattern is a term made ready for matching. Many graphs may use it at once. The parts of the term have positions,
// which count from 0 in the order in which one writes them.
type Pattern struct {
	steps     []step
	positions int
}

// A step chooses a node for one position, which gives the classes for those of its arguments.
type step struct {
	position int
	kind     Kind
	args     []int
	// same has the positions that must then have equal classes.
	same [][2]int
}

// NewPattern returns the pattern for a term, whose Kind must not be 0.
func NewPattern(t Term) *Pattern {
	p := new(Pattern)
	var names []string
	var number func(t Term) int
	number = func(t Term) int {
		position, at := len(names), len(p.steps)
		names = append(names, t.Name)
		if t.Kind != 0 {
			p.steps = append(p.steps, step{position: position, kind: t.Kind})
			for _, arg := range t.Args {
				argument := number(arg)
				p.steps[at].args = append(p.steps[at].args, argument)
			}
		}
		return position
	}
	number(t)
	p.positions = len(names)
	first := map[string]int{t.Name: 0}
	for i := range p.steps {
		for _, position := range p.steps[i].args {
			if earlier, ok := first[names[position]]; !ok {
				first[names[position]] = position
			} else if names[position] != "" {
				p.steps[i].same = append(p.steps[i].same, [2]int{earlier, position})
			}
		}
	}
	return p
}

// A Match is one way in which a pattern matches. It is valid until the rule that was given it returns.
type Match struct {
	graph          *Graph
	rule           *Rule
	classes, nodes []ID
	labels         []Label
	// loose counts the refinements that the match has gone through.
	loose int
}

// Class returns the class at a position of the pattern.
func (m *Match) Class(position int) ID { return m.classes[position] }

// Node returns the node at a position whose term has a kind.
func (m *Match) Node(position int) ID { return m.nodes[position] }

// Label returns the label of that node.
func (m *Match) Label(position int) Label { return m.labels[position] }

// Equate says that the matched nodes are equal to a class. Where the match went through a refinement, that only refines the
// class that was matched. It does nothing with None.
func (m *Match) Equate(class ID) {
	if m.loose > 0 {
		m.Refine(class)
	} else if class != None {
		m.graph.Merge(m.nodes[0], class, m.rule.Name)
	}
}

// Refine says that a class may stand for the matched nodes. It does nothing with None.
func (m *Match) Refine(class ID) {
	if class != None {
		m.graph.Refine(m.nodes[0], class, m.rule.Name)
	}
}

// A search finds the matches of one rule in the index, and applies the rule to each.
type search struct {
	Match
	steps []step
	// seen is the last stamp that an earlier search has dealt with. A match needs a node with a later one.
	seen int32
	// fuel is spent on each node that is tried. When there is none, refuel gives more or ends the search.
	fuel   int
	refuel func() int
	// The search ends when the graph has mostNodes, and pauses before the next node when it has mostClasses.
	mostNodes, mostClasses int
	paused                 bool
	// seenAt, unless it is nil, has a later seen for the matches that start at some nodes.
	seenAt []int32
	// done counts the nodes of the pattern's kind whose matches have all been dealt with.
	done    int
	stopped bool
}

func (s *search) run() {
	g, p := s.graph, s.rule.Pattern
	if p == nil {
		s.sweep()
		return
	}
	s.steps, s.classes, s.nodes = p.steps, resized(s.classes, p.positions), resized(s.nodes, p.positions)
	s.labels = resized(s.labels, p.positions)
	seen := s.seen
	for _, at := range g.index.kinds[p.steps[0].kind] {
		m := &g.index.members[at]
		if g.classes >= s.mostClasses {
			s.paused = true
			return
		}
		s.seen = seen
		if int(m.id) < len(s.seenAt) {
			s.seen = max(seen, s.seenAt[m.id])
		}
		s.classes[0] = g.nodes[m.id].class
		s.among(0, g.index.members[at:at+1], false)
		if s.stopped {
			return
		}
		s.done++
	}
}

// sweep applies a rule without a pattern to each node.
func (s *search) sweep() {
	g := s.graph
	s.steps, s.classes, s.nodes, s.labels = nil, resized(s.classes, 1), resized(s.nodes, 1), resized(s.labels, 1)
	for _, id := range g.live[:len(g.index.members)] {
		if n := &g.nodes[id]; n.stamp > s.seen && s.spend(1) {
			s.classes[0], s.nodes[0], s.labels[0] = n.class, id, n.label
			s.apply()
		}
	}
}

func (s *search) spend(fuel int) bool {
	s.fuel -= fuel
	if s.fuel < 0 && !s.stopped {
		s.fuel = s.refuel()
		s.stopped = s.fuel == 0
	}
	return !s.stopped
}

// from runs the steps from i on. Fresh says that the nodes so far make the match a new one.
func (s *search) from(i int, fresh bool) {
	g, class := s.graph, s.classes[s.steps[i].position]
	s.among(i, g.index.of(class), fresh)
	if len(g.refinements.direct) == 0 {
		return
	}
	s.loose++
	for _, other := range g.refining(class) {
		s.among(i, g.index.of(other), true)
	}
	s.loose--
}

func (s *search) among(i int, members []member, fresh bool) {
	if !s.spend(len(members)) {
		return
	}
	st, last := &s.steps[i], i == len(s.steps)-1
	for j := range members {
		m := &members[j]
		isFresh := fresh || m.stamp > s.seen
		if m.kind != st.kind || last && !isFresh {
			continue
		}
		s.nodes[st.position], s.labels[st.position] = m.id, m.label
		args := m.args[:]
		if len(st.args) > 2 {
			args = s.graph.wide[m.args[0]:m.args[1]]
		}
		for k, position := range st.args {
			s.classes[position] = args[k]
		}
		s.proceed(i, isFresh)
		if s.graph.symbols[m.label].Commutative && args[0] != args[1] {
			s.classes[st.args[0]], s.classes[st.args[1]] = args[1], args[0]
			s.proceed(i, isFresh)
		}
		if s.stopped {
			return
		}
	}
}

func (s *search) proceed(i int, fresh bool) {
	for _, same := range s.steps[i].same {
		if s.classes[same[0]] != s.classes[same[1]] {
			return
		}
	}
	if i+1 < len(s.steps) {
		s.from(i+1, fresh)
	} else {
		s.apply()
	}
}

func (s *search) apply() {
	if s.graph.proof == nil {
		s.rule.Apply(&s.Match)
	} else {
		s.rule.Apply(s.explained())
	}
	s.stopped = s.stopped || len(s.graph.live) >= s.mostNodes
}

// explained returns the match with the very nodes that its nodes were made from, and notes why those fit.
func (s *search) explained() *Match {
	m, p := s.Match, s.graph.proof
	m.classes, p.premises = slices.Clone(s.classes), nil
	m.classes[0] = m.nodes[0]
	for _, st := range s.steps {
		p.premises = append(p.premises, pair{m.classes[st.position], m.nodes[st.position]})
		var args []ID
		for _, position := range st.args {
			args = append(args, m.classes[position])
		}
		for i, arg := range p.bornLike(s.graph, m.nodes[st.position], args) {
			m.classes[st.args[i]] = arg
		}
		for _, same := range st.same {
			p.premises = append(p.premises, pair{m.classes[same[1]], m.classes[same[0]]})
		}
	}
	return &m
}
