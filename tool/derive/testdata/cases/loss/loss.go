// Package loss is the example of the manual.
package loss

// Data has no derivative.
type Data struct{ Targets []float64 }

//gomlir:grad x k
//gomlir:tangent x k
func Loss(x []float64, data *Data, k float64) float64 {
	sum := 0.0
	for i, target := range data.Targets {
		sum += k * (x[i] - target) * (x[i] - target)
	}
	return sum
}
