// Package lsp is the language server for .mlir and .rules files.
//
// One goroutine reads messages and cancels requests. Another handles them in order, and publishes diagnostics when
// it has none left, so a burst of edits is read once. Rules are checked in the background.
package lsp

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"sync"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/gomlir/gomlir/interp/checker"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/rules"
)

// A Config is what the server takes from its tool.
type Config struct {
	Name, Version string
	// Plugins are the dialects, and allow unregistered ops.
	Plugins mlir.Plugins
	// Reference returns the page of an op, type or attribute, or "".
	Reference func(name string) string
	// Check returns the verdict on a rule, and its text.
	Check func(context.Context, *rules.Rule) (checker.Verdict, string, error)
	// Expect is told of each text that is opened.
	Expect func(text string)
}

// The error codes that the protocol adds to those of JSON-RPC.
const (
	codeNotInitialized = -32002
	codeCancelled      = -32800
	codeFailed         = -32803
)

type server struct {
	Config
	ctx  context.Context
	ir   *mlir.Context
	conn *jsonrpc2.Conn
	// jobs are run in order, on the goroutine that owns all fields below.
	jobs    chan func()
	pending sync.Map // from the ID of a request to the function that cancels it

	documents             map[protocol.DocumentUri]*document
	checks                sync.WaitGroup
	checking              sync.Mutex // one rule is checked at a time
	initialized, shutDown bool
	ended                 bool
	failure               error
}

// Serve answers the messages of one editor until it says to exit, or the input ends.
func Serve(ctx context.Context, in io.Reader, out io.Writer, config Config) error {
	const backlog = 1 << 10
	ctx, stop := context.WithCancel(ctx)
	s := &server{Config: config, ctx: ctx, jobs: make(chan func(), backlog), documents: map[protocol.DocumentUri]*document{}}
	s.ir = mlir.NewContext(config.Plugins)
	messages := &stream{in: bufio.NewReader(in), out: out, ended: s.inputEnded}
	s.conn = jsonrpc2.NewConn(ctx, messages, receiver{s, messages}, jsonrpc2.SetLogger(log.New(io.Discard, "", 0)))
	for !s.ended && ctx.Err() == nil {
		if len(s.jobs) == 0 && s.publishOne() {
			continue
		}
		select {
		case job := <-s.jobs:
			job()
		case <-ctx.Done():
		}
	}
	stop()
	s.checks.Wait()
	return errors.Join(s.failure, messages.Close())
}

func (s *server) enqueue(job func()) {
	select {
	case s.jobs <- job:
	case <-s.ctx.Done():
	}
}

// inputEnded returns once all messages are answered.
func (s *server) inputEnded(why error) {
	s.enqueue(func() {
		for s.publishOne() {
		}
		s.ended = true
		if !errors.Is(why, io.EOF) {
			s.failure = why
		}
	})
	<-s.ctx.Done()
}

// A receiver takes each message as soon as it is read.
type receiver struct {
	*server
	messages *stream
}

func (r receiver) Handle(_ context.Context, _ *jsonrpc2.Conn, request *jsonrpc2.Request) {
	params := r.messages.params
	r.messages.params = parameters{}
	if request.Method == protocol.MethodCancelRequest {
		which, _ := decode[struct {
			ID jsonrpc2.ID `json:"id"`
		}](params.json) // There is nobody to tell of a mistake.
		if cancel, ok := r.pending.Load(which.ID); ok {
			cancel.(context.CancelFunc)()
		}
		return
	}
	ctx, cancel := context.WithCancel(r.ctx)
	if !request.Notif {
		r.pending.Store(request.ID, cancel)
	}
	r.enqueue(func() {
		defer cancel()
		r.answer(ctx, request, params)
	})
}

func (s *server) answer(ctx context.Context, request *jsonrpc2.Request, params parameters) {
	var result any
	err := s.guard(func() (err error) {
		result, err = s.call(ctx, request, params)
		return err
	})
	refusal, isRefusal := errors.AsType[*jsonrpc2.Error](err)
	switch {
	case ctx.Err() != nil:
		refusal = &jsonrpc2.Error{Code: codeCancelled, Message: "the request was cancelled"}
	case err != nil && !isRefusal:
		refusal = &jsonrpc2.Error{Code: codeFailed, Message: err.Error()}
	}
	if request.Notif {
		return
	}
	s.pending.Delete(request.ID)
	// A client that is gone also ends the input.
	if refusal != nil {
		_ = s.conn.ReplyWithError(s.ctx, request.ID, refusal)
	} else {
		_ = s.conn.Reply(s.ctx, request.ID, result)
	}
}

func (s *server) call(ctx context.Context, request *jsonrpc2.Request, params parameters) (any, error) {
	handle := handlerOf(request.Method)
	switch {
	case request.Method == protocol.MethodExit:
		s.ended = true
		if !s.shutDown {
			s.failure = errors.New("the editor said to exit, but not to shut down")
		}
		return nil, nil
	case !s.initialized && request.Method != protocol.MethodInitialize:
		return nil, &jsonrpc2.Error{Code: codeNotInitialized, Message: "the first request must be initialize"}
	case s.shutDown:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "the server has shut down"}
	case handle == nil:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: "there is no method " + request.Method}
	case ctx.Err() != nil:
		return nil, ctx.Err()
	}
	return handle(ctx, s, params)
}

// guard turns a panic, which a dialect's code may raise, into an error. All texts are then read anew.
func (s *server) guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = &jsonrpc2.Error{Code: jsonrpc2.CodeInternalError, Message: fmt.Sprint("internal error: ", cause)}
			for _, d := range s.documents {
				d.parts = nil
			}
		}
	}()
	return work()
}

// warning returns a notification that the editor shows.
func warning(text string) *jsonrpc2.Request {
	request := &jsonrpc2.Request{Method: protocol.ServerWindowShowMessage, Notif: true}
	_ = request.SetParams(protocol.ShowMessageParams{Type: protocol.MessageTypeWarning, Message: text}) // Any string can be encoded.
	return request
}
