package study_test

import (
	"fmt"
	"testing"

	"github.com/faceband/faceband/rsa"
	"github.com/faceband/faceband/stats"
	"github.com/faceband/faceband/study"
)

// Two models that are equally good differ only by chance, and one that is the target itself is clearly better.
func TestAGainInCorrelationIsClaimedOnlyWhereThereIsOne(t *testing.T) {
	t.Parallel()
	const people, each, runs = 12, 4, 40
	var names []string
	var photos []int
	for i := range people * each {
		names = append(names, fmt.Sprint(i/each))
		photos = append(photos, i)
	}
	judge := study.NewJudge(rsa.NewDesign(names, photos, 0), 0)
	noisy := func(run int, purpose string) rsa.Pairs {
		rows := make([][]float32, len(names))
		for i := range rows {
			shared, own := stats.Random(uint64(run), "shared", i), stats.Random(uint64(run), purpose, i)
			for range 12 {
				rows[i] = append(rows[i], float32(shared.NormFloat64()+own.NormFloat64()))
			}
		}
		return rsa.Correlate(names, rows)
	}
	for _, among := range []rsa.Among{rsa.Within, rsa.Between} {
		falseClaims := 0
		for run := range runs {
			target := rsa.Target{Pairs: noisy(run, "target"), Photos: photos}
			if gain := judge.Gain(target, among, noisy(run, "a"), noisy(run, "b")); gain.Low > 0 || gain.High < 0 {
				falseClaims++
			}
			if gain := judge.Gain(target, among, noisy(run, "a"), target.Pairs); gain.After < 0.9999 || !(gain.Low > 0) {
				t.Errorf("%v: the target against itself gave %+v", among, gain)
			}
		}
		if falseClaims > 6 { // which a rate of .05 passes in 3 of 1,000 tries
			t.Errorf("%v: %d of %d intervals miss zero", among, falseClaims, runs)
		}
	}
}
