package support

import (
	"bytes"
	"math"
	"os"
	"slices"
	"strings"
)

func cMemmove(to, from Pointer, n int64) Pointer {
	copy(bytesAt(to, n), bytesAt(from, n))
	return to
}

func cMemset(to Pointer, c, n int64) Pointer {
	data := bytesAt(to, n)
	if byte(c) == 0 {
		clear(data)
		return to
	}
	for i := range data {
		data[i] = byte(c)
	}
	return to
}

func cMemcmp(a, b Pointer, n int64) int64 {
	x, y := bytesAt(a, n), bytesAt(b, n)
	for i := range x {
		if x[i] != y[i] {
			return int64(x[i]) - int64(y[i])
		}
	}
	return 0
}

// foundAt returns the address of a position that a search gave, or 0 if that is negative.
func foundAt(p Pointer, position int) Pointer {
	if position < 0 {
		return 0
	}
	return p + Pointer(position)
}

func cMemchr(p Pointer, c, n int64) Pointer {
	for i := range Pointer(n) {
		if *at[byte](p + i) == byte(c) {
			return p + i
		}
	}
	return 0
}

func cStrnlen(p Pointer, limit int64) (n int64) {
	for n != limit && *at[byte](p + Pointer(n)) != 0 {
		n++
	}
	return n
}

func cStrlen(p Pointer) int64 { return cStrnlen(p, -1) }

func textAt(p Pointer) []byte { return bytesAt(p, cStrlen(p)) }

func cStrncmp(a, b Pointer, n int64) int64 {
	return cMemcmp(a, b, int64(min(uint64(min(cStrnlen(a, n), cStrnlen(b, n))+1), uint64(n))))
}

func cStrcmp(a, b Pointer) int64 { return cStrncmp(a, b, -1) }

func cStrcpy(to, from Pointer) Pointer { return cMemmove(to, from, cStrlen(from)+1) }

func cStpcpy(to, from Pointer) Pointer { return cStrcpy(to, from) + Pointer(cStrlen(to)) }

func cStrncpy(to, from Pointer, n int64) Pointer {
	return cMemmove(cMemset(to, 0, n), from, cStrnlen(from, n))
}

func cStrncat(to, from Pointer, n int64) Pointer {
	n = cStrnlen(from, n)
	cMemmove(cMemset(to+Pointer(cStrlen(to)), 0, n+1), from, n)
	return to
}

func cStrcat(to, from Pointer) Pointer { return cStrncat(to, from, -1) }

func cStrdup(p Pointer) Pointer { return cStrcpy(cMalloc(cStrlen(p)+1), p) }

func cStrchr(p Pointer, c int64) Pointer { return cMemchr(p, c, cStrlen(p)+1) }

func cStrrchr(p Pointer, c int64) Pointer {
	return foundAt(p, bytes.LastIndexByte(bytesAt(p, cStrlen(p)+1), byte(c)))
}

func cStrstr(p, part Pointer) Pointer { return foundAt(p, bytes.Index(textAt(p), textAt(part))) }

func cAtoi(p Pointer) (n int64) {
	digits, negative := strings.CutPrefix(strings.TrimLeft(string(textAt(p)), " \t\n\v\f\r"), "-")
	if !negative {
		digits = strings.TrimPrefix(digits, "+")
	}
	for i := 0; i < len(digits) && digits[i]-'0' < 10; i++ {
		n = 10*n + int64(digits[i]-'0')
	}
	if negative {
		return -n
	}
	return n
}

func cAbs(n int64) int64 { return max(n, -n) }

func cQsort(base Pointer, n, size int64, comparison Pointer) {
	compare := (*functionAt(comparison)).(func(Pointer, Pointer) int32)
	order := make([]Pointer, n)
	for i := range order {
		order[i] = base + Pointer(int64(i)*size)
	}
	slices.SortStableFunc(order, func(a, b Pointer) int { return int(compare(a, b)) })
	sorted := make([]byte, 0, n*size)
	for _, p := range order {
		sorted = append(sorted, bytesAt(p, size)...)
	}
	copy(bytesAt(base, n*size), sorted)
}

func cLgamma(x float64) float64 {
	y, _ := math.Lgamma(x)
	return y
}

func cFdim(x, y float64) float64 {
	if x <= y {
		return 0
	}
	return x - y
}

func cLround(x float64) int64 { return int64(math.Round(x)) }

func cLrint(x float64) int64 { return int64(math.RoundToEven(x)) }

func cFrexp(x float64, exponent Pointer) float64 {
	fraction, n := math.Frexp(x)
	*at[int32](exponent) = int32(n)
	return fraction
}

var errorNumber = allocate(4, 4)

func cErrnoLocation() Pointer { return errorNumber }

// Exit is what ends the program if it asks for that.
var Exit = os.Exit

var exitHandlers []func()

func cAtexit(handler Pointer) int64 {
	exitHandlers = append(exitHandlers, (*functionAt(handler)).(func()))
	return 0
}

func runExitHandlers() {
	for len(exitHandlers) > 0 {
		last := exitHandlers[len(exitHandlers)-1]
		exitHandlers = exitHandlers[:len(exitHandlers)-1]
		last()
	}
}

func cExit(status int64) {
	runExitHandlers()
	cExitNow(status)
}

func cExitNow(status int64) { Exit(int(status)) }

func cAbort() { panic("calls abort") }

func cAssertFail(condition, _ Pointer, _ int64, _ Pointer) {
	panic("fails the assertion " + string(textAt(condition)))
}
