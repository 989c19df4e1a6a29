package standard

import (
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/licm"
	"github.com/gomlir/gomlir/pass/memslot"
	"github.com/gomlir/gomlir/pass/sccp"
)

// passes lists the passes and named pipelines beyond those of tool.New. Each becomes a flag of opt.
func passes() pass.Set {
	return pass.Set{
		licm.Pass,
		memslot.Mem2Reg,
		memslot.SROA,
		sccp.Pass,
	}
}
