package gradcheck

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/mlir"
)

const (
	// maxUnits is the largest number of inputs, or of outputs, that are tested one by one.
	maxUnits = 64
	// combinations is the number of random ones that are tested otherwise.
	combinations = 16
	// maxFaults is the number of mismatches that are reported.
	maxFaults = 10
)

// A probe is a direction among the inputs, or a weighting of the outputs.
type probe struct {
	name    string
	weights []float64
}

func probesOf(places []place) (probes []probe) {
	if len(places) <= maxUnits {
		for i, at := range places {
			probes = append(probes, probe{at.String(), make([]float64, len(places))})
			probes[i].weights[i] = 1
		}
		return probes
	}
	random := rand.New(rand.NewPCG(1, 1))
	for i := range combinations {
		weights := make([]float64, len(places))
		for j := range weights {
			weights[j] = float64(1+random.IntN(4)) / 4 * float64(2*random.IntN(2)-1)
		}
		probes = append(probes, probe{fmt.Sprint("random combination #", i), weights})
	}
	return probes
}

// apply returns the weighted sum. An entry without weight may be anything, even NaN.
func (p probe) apply(floats []float64) (sum float64) {
	for i, w := range p.weights {
		if w != 0 {
			sum += w * floats[i]
		}
	}
	return sum
}

// A checker compares derivatives with differences.
type checker struct {
	*subject
	epsilon, tolerance   float64
	directions, readings []probe
	// expected is by direction and then by reading.
	expected [][]estimate
	faults   mlir.Diagnostics
}

func newChecker(s *subject) (*checker, error) {
	k := &checker{subject: s, epsilon: s.precision(), directions: probesOf(s.inputs), readings: probesOf(s.outputs)}
	k.tolerance = math.Cbrt(k.epsilon)
	for _, direction := range k.directions {
		slopes, err := k.slopes(direction.weights)
		if err != nil {
			return nil, err
		}
		row := make([]estimate, len(k.readings))
		for i, slope := range slopes {
			if !(slope.margin <= math.Sqrt(k.tolerance)*max(math.Abs(slope.value), math.Abs(k.value[i]), 1)) {
				d := s.fn.Op().Errorf("cannot be checked at these arguments: the differences of %s by %s do not settle", k.outputs[i], direction.name)
				return nil, &failure{mlir.Diagnostics{d}, ErrNotSmooth}
			}
			for j, reading := range k.readings {
				row[j].value += reading.weights[i] * slope.value
				row[j].margin += math.Abs(reading.weights[i]) * slope.margin
			}
		}
		k.expected = append(k.expected, row)
	}
	return k, nil
}

var modeNames = map[autodiff.Mode]string{autodiff.Forward: "forward", autodiff.Reverse: "reverse", autodiff.Split: "split"}

func (k *checker) check(mode autodiff.Mode) error {
	width := max(k.Width, 1)
	d, err := k.differentiate(mode, width)
	if err != nil {
		return err
	}
	probes := k.readings
	if mode == autodiff.Forward {
		probes = k.directions
	}
	for first := 0; first < len(probes); first += width {
		lanes := make([][]float64, width)
		for lane := range lanes {
			lanes[lane] = probes[(first+lane)%len(probes)].weights
		}
		run, err := k.run(d, k.point, lanes...)
		if err != nil {
			return err
		}
		k.checkEffects(mode, run)
		for lane := range lanes {
			k.checkLane(mode, run, lane, (first+lane)%len(probes))
		}
	}
	return nil
}

func (k *checker) checkLane(mode autodiff.Mode, run *outcome, lane, probe int) {
	if mode == autodiff.Forward {
		tangents := k.outputsOf(run.resultShadows[lane], run.argShadows[lane])
		for i, reading := range k.readings {
			k.compare(mode, probe, i, reading.apply(tangents))
		}
		return
	}
	gradient := k.inputsOf(run.argShadows[lane])
	for i, direction := range k.directions {
		k.compare(mode, i, probe, direction.apply(gradient))
	}
}

func (k *checker) agrees(got float64, want estimate) bool {
	return math.Abs(got-want.value) <= want.margin+k.tolerance*math.Abs(want.value)
}

func (k *checker) compare(mode autodiff.Mode, direction, reading int, got float64) {
	if want := k.expected[direction][reading]; !k.agrees(got, want) {
		k.failf(k.fn.Op(), "in %s mode, the derivative of %s by %s is %.7g, but finite differences give %.7g",
			modeNames[mode], k.readings[reading].name, k.directions[direction].name, got, want.value)
	}
}

// checkEffects checks that a derivative also does what the function does, and no more.
func (k *checker) checkEffects(mode autodiff.Mode, run *outcome) {
	for i, got := range k.outputsOf(run.results, run.args) {
		if !k.agrees(got, estimate{k.value[i], k.epsilon}) {
			k.failf(k.fn.Op(), "in %s mode, %s is %.7g, but the function itself gives %.7g", modeNames[mode], k.outputs[i], got, k.value[i])
		}
	}
	if len(run.leaks) <= k.leaks || k.KeepAllocations {
		return
	}
	for _, leak := range run.leaks {
		k.failf(leak.Op, "in %s mode, the memory that is allocated here is never freed", modeNames[mode])
	}
}

func (k *checker) failf(op *mlir.Op, format string, args ...any) {
	d := mlir.Errorf(op.Loc(), format, args...)
	repeated := slices.ContainsFunc(k.faults, func(old *mlir.Diagnostic) bool { return old.Loc == d.Loc && old.Message == d.Message })
	if !repeated && len(k.faults) < maxFaults {
		k.faults = append(k.faults, d)
	}
}

func (k *checker) verdict() error {
	if len(k.faults) > 0 {
		return &failure{k.faults, ErrMismatch}
	}
	return nil
}
