package standard

import (
	"github.com/gomlir/gomlir/tool"
)

// commands lists the commands beyond those of tool.New.
func commands() []*tool.Command {
	return []*tool.Command{
		translateCommand,
		runCommand,
		proveCommand,
		gradCommand,
		gradcheckCommand,
		headerCommand,
	}
}
