//go:build !unix

package failure

import (
	"context"
	"os/exec"
	"strings"
)

func shell(ctx context.Context, line string) *exec.Cmd {
	return exec.CommandContext(ctx, "cmd", "/C", line)
}

func quote(word string) string {
	if strings.Contains(word, " ") {
		return `"` + word + `"`
	}
	return word
}
