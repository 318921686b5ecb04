package statscmd_test

import (
	"fmt"
	"testing"
)

// The answers are from R 4.2.2: cor.test and p.adjust.
func TestCorrelationsOfColumnsAndOfLevels(t *testing.T) {
	t.Parallel()
	wide := "id,name,age,b,c\n"
	long := "id,what,value\n"
	rows := [][]int{{12, 15, 14}, {10, 11, 15}, {14, 13, 19}, {9, 14, 12}, {11, 10, 18}, {15, 17, 16}, {13, 12, 21}, {8, 13, 11}, {16, 15, 25}}
	for id, row := range rows {
		wide += fmt.Sprintf("%d,p%[1]d,%d,%d,%d\n", id, row[0], row[1], row[2])
		long += fmt.Sprintf("%d,age,%d\n%[1]d,b,%[3]d\n%[1]d,c,%[4]d\n%[1]d,c,%[5]d\n", id, row[0], row[1], row[2]-id, row[2]+id)
	}
	for content, options := range map[string]string{wide: "", long: "--value value --within what --subject id"} {
		got := statistics(t, "correlate "+options, tableOf(t, content)).Correlations
		if len(got) != 3 {
			t.Fatalf("got %v", got)
		}
		asPublished(t, "r", got[1]["r"], "0.80741256")
		asPublished(t, "Holm's p", got[1]["p_holm"], "0.02550419")
	}
	file := tableOf(t, wide+"9,p9,30,,2\n")
	ask(t, 0, "correlate --columns age --with b --method spearman", file).
		Says("age and b were not significantly correlated, r_s(7) = .47, p = .201 (two-sided), 95% CI [−.32, .88].", "lack a value: line 11")
	ask(t, 1, "correlate --columns age", file).Says("only age")
	ask(t, 1, "correlate", tableOf(t, wide+"8,p8,1,2,3\n")).Says("subject 8 has two rows")
}
