package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/faceband/faceband/internal/prose"
)

// Decimal is prose.Decimal, or a dash for NaN.
func Decimal(x float64, decimals int) string {
	if math.IsNaN(x) {
		return "–"
	}
	if math.IsInf(x, 1) {
		return "∞"
	}
	if math.IsInf(x, -1) {
		return "−∞"
	}
	return prose.Decimal(x, decimals)
}

// Correlation writes r with two decimals, and no zero before the point.
func Correlation(r float64) string { return strings.Replace(Decimal(r, 2), "0.", ".", 1) }

// AUC writes an area with three decimals, and 1.000 only for one that is 1.
func AUC(area float64) string {
	if area > 0.999 && area < 1 {
		return "> 0.999"
	}
	return Decimal(area, 3)
}

// WithInterval writes a value and its interval, with two decimals.
func WithInterval(value, low, high float64) string {
	return fmt.Sprintf("%s [%s, %s]", Decimal(value, 2), Decimal(low, 2), Decimal(high, 2))
}

// Sensitivity writes a d′ with its interval. At ceiling d′ itself means nothing, and only its lower bound is given.
func Sensitivity(dPrime, low, high float64, atCeiling bool) string {
	if atCeiling {
		return fmt.Sprintf("at ceiling (at least %s)", Decimal(low, 2))
	}
	return WithInterval(dPrime, low, high)
}

// Shortened keeps the end of a long name, where names differ most, and no character that XML forbids.
func Shortened(name string, length int) string {
	runes := slices.DeleteFunc([]rune(name), func(r rune) bool { return !strconv.IsGraphic(r) })
	if len(runes) > length {
		return "…" + string(runes[len(runes)-length+1:])
	}
	return string(runes)
}
