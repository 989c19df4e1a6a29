package asm

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/verify"
)

// Print writes the text of op, which ends in a newline. An op that does not verify
// is written in generic form.
func Print(w io.Writer, op mlir.OpLike) error { return PrintOptions{}.Print(w, op) }

// PrintOptions changes how IR is written.
type PrintOptions struct {
	// Generic writes every op in generic form.
	Generic bool
	// Locations writes the location of each op and block argument.
	Locations bool
	// LocalScope writes no aliases and no resources, as for an op that has a parent.
	LocalScope bool
	// AssumeValid skips verifying the op first.
	AssumeValid bool
	// Elide leaves out the data of constants that have more than ElideAbove elements.
	// An ElideAbove over 0 implies it.
	Elide      bool
	ElideAbove int64
	// Keep, if set, brings back what it kept when the op was read.
	Keep *Keeper

	poller cancel.Poller
}

// maxOpLength bounds the text of one op without aliases, which may be exponential in its size.
const maxOpLength = 1 << 30

// Print is [Print] with options. It stops if the work on op is cancelled: see [mlir.Context.CancelOn].
func (o PrintOptions) Print(w io.Writer, op mlir.OpLike) error {
	return o.print(op.Op().Context().Cancellation(op.Op()), w, op.Op())
}

func (o PrintOptions) print(ctx context.Context, w io.Writer, root *mlir.Op) (err error) {
	if root.Erased() {
		return mlir.Diagnostics{root.Errorf("has been erased")}
	}
	o.Generic = o.Generic || !o.AssumeValid && verify.OpContext(ctx, root) != nil
	o.poller = cancel.On(ctx)
	if err := o.poller.Err(); err != nil {
		return err
	}
	o.LocalScope = o.LocalScope || root.Block() != nil
	p := newPrinter(o, nameValues(root, o.Generic), nil)
	defer func() {
		r := recover()
		if cause := cancel.Cause(r); cause != nil {
			err = cause
		} else if r != nil {
			stop, ok := r.(printFailure)
			if !ok {
				stop.error = mlir.Diagnostics{p.current(root).Errorf("cannot be printed: %v", r)}
			}
			err = stop.error
		}
	}()
	p.out, p.root = w, root
	if o.Keep != nil && o.Keep.file != nil {
		p.keptFile(root)
		p.flush()
		return nil
	}
	if !o.LocalScope {
		p.useAliases(collectAliases(root, o, nil))
		p.aliasDefinitions(false)
	}
	p.operation(root)
	p.Text("\n")
	if !o.LocalScope {
		p.aliasDefinitions(true)
		p.fileMetadata(root)
	}
	p.flush()
	return nil
}

// String returns what [PrintOptions.Print] writes. If the op's custom syntax fails, it
// returns the generic form. It is never cancelled.
func (o PrintOptions) String(op mlir.OpLike) string {
	var text strings.Builder
	err := o.print(context.Background(), &text, op.Op())
	if err != nil && !o.Generic {
		o.Generic = true
		return o.String(op)
	} else if err != nil {
		return fmt.Sprintf("<<%v>>", err)
	}
	return text.String()
}

// A printFailure is the panic that carries an error to the entry point.
type printFailure struct{ error }

func (p *Printer) current(otherwise *mlir.Op) *mlir.Op {
	if p.op != nil {
		return p.op
	}
	return otherwise
}

const flushSize = 1 << 16

func (p *Printer) flushIfFull() {
	p.options.poller.Poll()
	if p.hooks().Limit > 0 && len(p.Buf) >= p.hooks().Limit {
		panic(errors.New("its text is over 1 GiB long without aliases"))
	}
	if len(p.Buf) >= flushSize && p.out != nil {
		p.flush()
	}
}

func (p *Printer) flush() {
	p.write(p.Buf)
	p.Buf = p.Buf[:0]
}

func (p *Printer) write(text []byte) {
	if _, err := p.out.Write(text); err != nil {
		panic(printFailure{err})
	}
}
