package stimulus

import (
	"errors"
	"math"
	"slices"

	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/photo"
	"github.com/faceband/faceband/stats"
)

// What Equate can match. Each includes the mean and the standard deviation.
const (
	MatchMeanSD    = "mean-sd"
	MatchHistogram = "histogram"
	MatchSpectrum  = "spectrum"
)

const quantiles = 1025

// Luminance describes the grey levels (BT.601) of the pixels that lie wholly inside a mask.
type Luminance struct {
	Pixels    int
	Mean, SD  float64
	Quantiles []float64 // for MatchHistogram
	Spectrum  []float64 // for MatchSpectrum
}

func moments(luma photo.Plane, mask []uint8) Luminance {
	first := slices.Index(mask, 255)
	if first < 0 {
		return Luminance{Mean: math.NaN(), SD: math.NaN()}
	}
	origin := float64(luma.Values[first]) // sums about it lose no digits
	var sum, squares float64
	count := 0
	for i, value := range luma.Values {
		if mask[i] == 255 {
			away := float64(value) - origin
			sum += away
			squares += away * away
			count++
		}
	}
	n := float64(count)
	return Luminance{Pixels: count, Mean: origin + sum/n, SD: math.Sqrt((squares - sum*sum/n) / (n - 1))}
}

func sortedInside(luma photo.Plane, mask []uint8) (sorted []float32) {
	for i, value := range luma.Values {
		if mask[i] == 255 {
			sorted = append(sorted, value)
		}
	}
	slices.Sort(sorted)
	return sorted
}

// Measure takes a mask from 0 to 255, and what will be matched.
func Measure(picture *photo.Image, mask []uint8, match string) (Luminance, error) {
	luma := picture.Luma()
	l := moments(luma, mask)
	if !(l.Pixels >= 16 && l.SD > 0.01) {
		return l, errors.New("inside its mask it is blank, or has under 16 pixels")
	}
	switch match {
	case MatchHistogram:
		sorted := sortedInside(luma, mask)
		for k := range quantiles {
			l.Quantiles = append(l.Quantiles, float64(sorted[k*(len(sorted)-1)/(quantiles-1)]))
		}
	case MatchSpectrum:
		l.Spectrum = newSpectrum(luma, mask).amplitudes()
	}
	return l, nil
}

// MeanLuminance averages the measures of several pictures.
func MeanLuminance(all []Luminance) (mean Luminance) {
	across := func(list func(Luminance) []float64) []float64 {
		means := make([]float64, len(list(all[0])))
		for k := range means {
			count := 0.0
			for _, l := range all {
				if value := list(l)[k]; !math.IsNaN(value) {
					means[k], count = means[k]+value, count+1
				}
			}
			means[k] /= count
		}
		return means
	}
	both := across(func(l Luminance) []float64 { return []float64{l.Mean, l.SD} })
	return Luminance{Mean: both[0], SD: both[1], Quantiles: across(func(l Luminance) []float64 { return l.Quantiles }), Spectrum: across(func(l Luminance) []float64 { return l.Spectrum })}
}

// Equate gives a face the target's luminance inside the mask, and scales its colour differences with the mean, as more or less light would. The mean and SD are met
// after rounding and clipping, as far as clipping allows. With fade, the change dies away over the mask's edge; otherwise it is whole wherever the mask is above 0.
func Equate(f face.Face, mask []uint8, fade bool, target Luminance) Made {
	in := f.Image
	luma := in.Luma()
	wanted := luma
	switch {
	case len(target.Quantiles) > 0:
		wanted = matchHistogram(luma, mask, target.Quantiles)
	case len(target.Spectrum) > 0:
		wanted = matchSpectrum(luma, mask, target.Spectrum)
	}
	own := moments(wanted, mask)
	saturation := float32(min(3, target.Mean/moments(luma, mask).Mean) - 1)
	made, gain, mean := Made{Face: face.Face{Image: in.Clone(), Points: f.Points}}, target.SD/own.SD, target.Mean
	for range 30 {
		made.Clipped = 0
		for i, alpha := range mask {
			if alpha == 0 {
				continue
			}
			change := float32(mean+gain*(float64(wanted.Values[i])-own.Mean)) - luma.Values[i]
			share := float32(1)
			if fade {
				share = float32(alpha) / 255
			}
			// Plain rounding would move all pixels of a level together, and the mean only in whole steps.
			dither := 0.98 * (float32(uint32(i)*2654435769>>8)/(1<<24) - 0.5)
			clipped := 0
			for c := i * in.Channels; c < (i+1)*in.Channels; c++ {
				level := float32(in.Pix[c])
				level += share*(change+saturation*(level-luma.Values[i])) + dither
				if made.Image.Pix[c] = photo.Level(level); level < -0.5 || level > 255.5 {
					clipped = 1
				}
			}
			made.Clipped += clipped
		}
		got := moments(made.Image.Luma(), mask)
		if max(math.Abs(got.Mean-target.Mean), math.Abs(got.SD-target.SD)) < 0.02 || !(got.SD > 0) {
			break
		}
		gain, mean = gain*target.SD/got.SD, mean+target.Mean-got.Mean
	}
	return made
}

// matchHistogram goes by rank. Equal levels are ranked by their surroundings, so that the target is met without gaps.
func matchHistogram(luma photo.Plane, mask []uint8, target []float64) photo.Plane {
	keys := luma.Blurred(1.5)
	for i, value := range luma.Values {
		keys.Values[i] = value + (keys.Values[i]-value)/64 + float32(uint32(i)*2654435769>>8)/(1<<24)/512
	}
	sorted := sortedInside(keys, mask)
	for i, key := range keys.Values {
		if mask[i] > 0 {
			rank, _ := slices.BinarySearch(sorted, key)
			keys.Values[i] = float32(stats.Quantile(target, min(1, float64(rank)/float64(len(sorted)-1))))
		}
	}
	return keys
}
