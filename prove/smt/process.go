package smt

import (
	"bufio"
	"fmt"
	"io"
	"os/exec"
)

// A process is a solver that is running.
type process struct {
	cmd    *exec.Cmd
	in     io.WriteCloser
	out    io.Closer
	reader *bufio.Reader
	used   bool
}

func start(path string, args []string) (*process, error) {
	cmd := exec.Command(path, args...) //nolint:noctx // The process outlives the query that starts it.
	endWithParent(cmd)
	in, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	cmd.Stderr = cmd.Stdout
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("cannot run the solver: %w", err)
	}
	return &process{cmd: cmd, in: in, out: out, reader: bufio.NewReader(out)}, nil
}

// kill also closes the pipes, which a child of the process may hold open.
func (p *process) kill() {
	_ = p.cmd.Process.Kill()
	_ = p.in.Close()
	_ = p.out.Close()
}

func (p *process) stop() {
	p.kill()
	_ = p.cmd.Wait()
}

// reset returns the command that makes the solver forget the query before, if there was one.
func (p *process) reset() []byte {
	if p.used {
		return []byte("(reset)\n")
	}
	p.used = true
	return nil
}

// ask sends commands, and returns the answer, which may have about so many bytes.
func (p *process) ask(commands []byte, length int) (string, error) {
	// A solver that complains may stop reading, and its complaint says more than the failure to write.
	go func() { _, _ = p.in.Write(commands) }()
	return readAnswer(p.reader, length)
}
