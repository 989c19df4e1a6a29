package standard

import (
	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/derive"
)

// commands lists the commands beyond those of tool.New.
func commands() []*tool.Command {
	return []*tool.Command{
		translateCommand,
		runCommand,
		proveCommand,
		gradCommand,
		gradcheckCommand,
		derive.Command,
		headerCommand,
	}
}
