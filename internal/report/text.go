package report

import (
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
	return prose.Decimal(x, decimals)
}

// Correlation writes r with two decimals, and no zero before the point.
func Correlation(r float64) string { return strings.Replace(Decimal(r, 2), "0.", ".", 1) }

// Shortened keeps the end of a long name, where names differ most, and no character that XML forbids.
func Shortened(name string, length int) string {
	runes := slices.DeleteFunc([]rune(name), func(r rune) bool { return !strconv.IsGraphic(r) })
	if len(runes) > length {
		return "…" + string(runes[len(runes)-length+1:])
	}
	return string(runes)
}
