package task

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/faceband/faceband/stats"
)

func TestDrawnPairsAreBalancedAndUseNoPhotoTwice(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(r *rapid.T) {
		var people, sources []string
		for i, person := range rapid.SliceOfN(rapid.IntRange(0, 8), 0, 60).Draw(r, "people") {
			people = append(people, fmt.Sprint(person))
			sources = append(sources, fmt.Sprint(i/2))
		}
		pairs := drawPairs(people, sources, 0, stats.Random(1, "test", 0))
		same := 0
		used := map[int]bool{}
		for _, p := range pairs {
			if used[p.A] || used[p.B] || sources[p.A] == sources[p.B] {
				r.Fatalf("got %v", pairs)
			}
			used[p.A] = true
			used[p.B] = true
			if people[p.A] == people[p.B] {
				same++
			}
		}
		if 2*same != len(pairs) {
			r.Fatalf("%d of %d pairs are the same", same, len(pairs))
		}
	})
}
