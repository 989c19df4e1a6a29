package standard

import (
	"github.com/gomlir/gomlir/pass"
)

// passes lists the passes and named pipelines beyond those of tool.New. Each becomes a flag of opt.
func passes() pass.Set {
	return pass.Set{}
}
