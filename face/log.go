package face

import "math"

const (
	fractionBits = 52
	exponentBias = 1023
	logStepBits  = 8
)

// logSteps has the inverse and the logarithm of the middle of each of some equal steps from 1 to 2.
var logSteps = func() (steps [1 << logStepBits]struct{ inverse, log float64 }) {
	for i := range steps {
		middle := 1 + (float64(i)+0.5)/float64(len(steps))
		steps[i].inverse = 1 / middle
		steps[i].log = math.Log(middle)
	}
	return steps
}()

// quickLog is math.Log to within 1e-12, for a positive, normal number. A spline's plan takes millions of logarithms.
func quickLog(x float64) float64 {
	bits := math.Float64bits(x)
	exponent := int(bits>>fractionBits) - exponentBias
	fraction := bits & (1<<fractionBits - 1)
	step := &logSteps[fraction>>(fractionBits-logStepBits)]
	rest := math.Float64frombits(exponentBias<<fractionBits|fraction)*step.inverse - 1
	square := rest * rest
	return float64(exponent)*math.Ln2 + step.log + rest + square*(rest*(1.0/3)-0.5-0.25*square)
}
