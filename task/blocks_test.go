package task

import "testing"

// Williams (1949): each level has each place, and follows each other level, equally often.
func TestOrdersOfBlocksAreBalanced(t *testing.T) {
	t.Parallel()
	for levels := 2; levels <= 7; levels++ {
		places, sequels := map[[2]int]int{}, map[[2]int]int{}
		for row := range orders(levels) {
			order := balancedOrder(levels, row)
			for k, level := range order {
				places[[2]int{k, level}]++
				if k > 0 {
					sequels[[2]int{order[k-1], level}]++
				}
			}
		}
		if len(places) != levels*levels || len(sequels) != levels*(levels-1) {
			t.Errorf("%d levels have the places %v and the sequels %v", levels, places, sequels)
		}
		for _, counts := range []map[[2]int]int{places, sequels} {
			for which, count := range counts {
				if count != 1+levels%2 {
					t.Errorf("with %d levels, %v comes %d times", levels, which, count)
				}
			}
		}
	}
}
