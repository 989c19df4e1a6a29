package suggest

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNearest(t *testing.T) {
	names := slices.Values([]string{"arith.addi", "arith.addf", "opt", "doc"})
	for name, want := range map[string]string{
		"arith.add": "arith.addf", "airth.addi": "arith.addi", "otp": "opt", "translate": "", "": "",
	} {
		assert.Equal(t, want, Nearest(name, names), name)
	}
}
