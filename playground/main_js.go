package playground

import (
	"context"
	"syscall/js"

	"github.com/gomlir/gomlir/tool"
)

// run gives the worker its one function, which takes a request and a function for the answer. Both are JSON.
func run(t *tool.Tool, _ []Example) {
	js.Global().Set("gomlirAnswer", js.FuncOf(func(_ js.Value, args []js.Value) any {
		request, reply := args[0].String(), args[1]
		go func() { reply.Invoke(answer(context.Background(), t, request)) }() // A call from JavaScript must not block.
		return nil
	}))
	select {}
}
