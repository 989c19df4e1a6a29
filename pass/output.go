package pass

import (
	"io"
	"slices"
	"sync"

	"github.com/gomlir/gomlir/mlir"
)

// An output takes a job's text and diagnostics. That of a parallel job holds them back until the jobs
// before it have finished.
type output struct {
	log     io.Writer
	ctx     *mlir.Context
	holding bool
	held    []message
}

type message struct {
	text       []byte
	diagnostic *mlir.Diagnostic
}

func (o *output) Write(text []byte) (int, error) {
	switch {
	case o.log == nil:
	case o.holding:
		o.held = append(o.held, message{text: slices.Clone(text)})
	default:
		return o.log.Write(text)
	}
	return len(text), nil
}

func (o *output) report(d *mlir.Diagnostic) {
	if o.holding {
		o.held = append(o.held, message{diagnostic: d})
	} else {
		o.ctx.Report(d)
	}
}

// outputs are the parts into which an output is split.
type outputs struct {
	whole *output
	parts []output

	mu       sync.Mutex
	finished []bool
	flushed  int
}

func (o *output) split(n int, concurrent bool) *outputs {
	if !concurrent {
		return &outputs{whole: o}
	}
	return &outputs{whole: o, parts: slices.Repeat([]output{{log: o.log, ctx: o.ctx, holding: true}}, n), finished: make([]bool, n)}
}

func (s *outputs) part(i int) *output {
	if s.parts == nil {
		return s.whole
	}
	return &s.parts[i]
}

func (s *outputs) finish(i int) {
	if s.parts == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.finished[i] = true; s.flushed < len(s.parts) && s.finished[s.flushed]; s.flushed++ {
		for _, m := range s.parts[s.flushed].held {
			if m.diagnostic != nil {
				s.whole.report(m.diagnostic)
			} else {
				_, _ = s.whole.Write(m.text) // A broken log does not fail a pass.
			}
		}
		s.parts[s.flushed].held = nil
	}
}
