package interp

import "github.com/gomlir/gomlir/mlir"

// A Loop is a region that runs for each value of a counter, which is its first argument.
// What each round yields becomes the other arguments.
type Loop struct {
	// Carried are the slots of the arguments after the counter.
	Carried []Slot
	body    *Region
	mask    uint64
}

// Rounds are the values of a loop's counter, which wrap in its width.
type Rounds struct {
	Start, Step, Count uint64
	// Cost is what each round counts against the limit on steps, beside its ops.
	Cost int64
}

// progress is the rounds that are left, of which the first is running.
type progress struct {
	Rounds
	mask uint64
	// stack is the number of allocations on the stack when the round began.
	stack int
}

// Loop prepares a region as the body of a loop. The counter has at most 64 bits.
func (c *Compiler) Loop(region *mlir.Region) *Loop {
	body := c.Region(region)
	counter, entry := body.Args[0], body.entry
	l := &Loop{Carried: body.Args[1:], body: body, mask: Int(c.Width(region.Args()[0].Type()), -1).bits}
	if back := (&Edge{block: entry, to: l.Carried, from: entry.exit}); entry.leaves && len(back.from) == len(back.to) && back.pairUp() {
		entry.end.shortcut = shortcut{kind: repeats, x: counter, y: counter, then: back}
	}
	return l
}

// Run runs the rounds. The Carried slots must be set, and end with what the last round yields.
func (l *Loop) Run(f *Frame, rounds Rounds) {
	p := progress{Rounds: rounds, mask: l.mask}
	for p.Count > 0 {
		p.stack = len(f.thread.stack)
		f.slots[l.body.Args[0]] = Bits(p.Start & p.mask)
		f.Move(l.Carried, l.body.run(f, &p))
		f.Spend(p.Cost)
		p.advance()
	}
}

func (p *progress) advance() {
	p.Start += p.Step
	p.Count--
}
