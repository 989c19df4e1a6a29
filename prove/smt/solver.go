package smt

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
)

// ErrNoSolver says that none of the solvers is on the PATH.
var ErrNoSolver = errors.New("no SMT solver was found: install z3 (Debian: apt install z3), cvc5 or bitwuzla")

// errGaveUp says that the solver answered neither yes nor no.
var errGaveUp = errors.New("the solver gave up")

// programs has the arguments that make each solver read SMT-LIB from its standard input.
var programs = []struct {
	name string
	args []string
}{
	{"z3", []string{"-in", "-smt2", "-memory:2048"}},
	{"cvc5", []string{"--lang=smt2", "--fp-exp"}},
	{"bitwuzla", []string{"--lang", "smt2"}},
}

// A Solver runs a solver's program, and keeps the processes between queries. Many goroutines may use it at once.
type Solver struct {
	name, path string
	args       []string

	mu   sync.Mutex
	idle []*process
	// refuted has the hash of each script whose formula cannot be true.
	refuted sync.Map
}

// Find returns the solver with a name or path, in which z3, cvc5 or bitwuzla must stand. Without one it
// returns the first of those that is on the PATH, or [ErrNoSolver].
func Find(name string) (*Solver, error) {
	for _, program := range programs {
		switch {
		case name == "":
			if path, err := exec.LookPath(program.name); err == nil {
				return &Solver{name: program.name, path: path, args: program.args}, nil
			}
		case strings.Contains(strings.ToLower(filepath.Base(name)), program.name):
			path, err := exec.LookPath(name)
			if err != nil {
				return nil, fmt.Errorf("cannot run the solver: %w", err)
			}
			return &Solver{name: program.name, path: path, args: program.args}, nil
		}
	}
	if name == "" {
		return nil, ErrNoSolver
	}
	return nil, fmt.Errorf("the solver %q is none of z3, cvc5 and bitwuzla", name)
}

// Name returns z3, cvc5 or bitwuzla.
func (s *Solver) Name() string { return s.name }

// Close ends the processes that wait for a query. The solver may be nil.
func (s *Solver) Close() {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range s.idle {
		p.stop()
	}
	s.idle = nil
}

// Solve answers a question. If the formula can be true, the model maps each wanted term to a constant.
// Otherwise it is nil. When ctx ends, the process is killed, and the error is the cause.
func (s *Solver) Solve(ctx context.Context, q Question) (model Substitution, err error) {
	if q.Formula.IsFalse() {
		return nil, nil
	}
	text, names := q.write()
	hash := sha256.Sum256(text)
	if _, known := s.refuted.Load(hash); known {
		return nil, nil
	}
	p, err := s.take()
	if err != nil {
		return nil, err
	}
	spare := context.AfterFunc(ctx, p.kill)
	model, err = p.solve(text, q.Wanted, names)
	if model == nil && err == nil {
		s.refuted.Store(hash, true)
	}
	if spare() && err == nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.idle = append(s.idle, p)
		return model, nil
	}
	p.stop()
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return model, err
}

func (s *Solver) take() (*process, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.idle) == 0 {
		return start(s.path, s.args)
	}
	p := s.idle[len(s.idle)-1]
	s.idle = s.idle[:len(s.idle)-1]
	return p, nil
}

func (p *process) solve(text []byte, wanted []*Term, names []string) (Substitution, error) {
	switch answer, err := p.ask(append(p.reset(), text...), 0); {
	case err != nil || answer == "unsat":
		return nil, err
	case answer == "unknown":
		return nil, errGaveUp
	case answer != "sat":
		return nil, unexpected(answer)
	}
	if len(wanted) == 0 {
		return Substitution{}, nil
	}
	answer, err := p.ask(fmt.Appendf(nil, "(get-value (%s))\n", strings.Join(names, " ")), modelLength(wanted))
	if err != nil {
		return nil, err
	}
	return readModel(answer, wanted, names)
}
