package option

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
)

// interval is the numbers that an option takes. An open end is not among them.
type interval struct {
	low, high         float64
	lowOpen, highOpen bool
}

var intervalText = regexp.MustCompile(`^([\[(])(\S+), (\S+)([\])])$`)

// parseInterval reads the notation of mathematics. An empty text is every finite number.
func parseInterval(text string) (interval, error) {
	if text == "" {
		text = "(-inf, inf)"
	}
	if match := intervalText.FindStringSubmatch(text); match != nil {
		low, errLow := strconv.ParseFloat(match[2], 64)
		high, errHigh := strconv.ParseFloat(match[3], 64)
		if errLow == nil && errHigh == nil && low < high {
			return interval{low: low, high: high, lowOpen: match[1] == "(", highOpen: match[4] == ")"}, nil
		}
	}
	return interval{}, fmt.Errorf("the range %q is not written like [0, 64)", text)
}

// holds is false for NaN.
func (v interval) holds(x float64) bool {
	aboveLow := x > v.low || x == v.low && !v.lowOpen
	belowHigh := x < v.high || x == v.high && !v.highOpen
	return aboveLow && belowHigh
}

func (v interval) String() string {
	low, high := formatNumber(v.low), formatNumber(v.high)
	endless := math.IsInf(v.high, 1)
	switch {
	case endless && math.IsInf(v.low, -1):
		return ""
	case endless && v.lowOpen:
		return "above " + low
	case endless:
		return low + " or more"
	case v.lowOpen && v.highOpen:
		return "between " + low + " and " + high
	case v.lowOpen:
		return "above " + low + " and up to " + high
	case v.highOpen:
		return "from " + low + " to under " + high
	}
	return "from " + low + " to " + high
}
