package statscmd_test

import (
	"fmt"
	"testing"

	"github.com/faceband/faceband/internal/testenv"
)

// The ratings are Shrout and Fleiss's (1979). The answers are from R 4.2.2 and psych 2.2.9: ICC(x, lmer = FALSE) and alpha(x).
func TestReliabilityAgreesWithPsychHoweverTheTableLies(t *testing.T) {
	t.Parallel()
	byFace := "face,Ann,Bo,Cy,Di\n"
	long := "who,picture,liking\n"
	for face, row := range [][]int{{9, 2, 5, 8}, {6, 1, 3, 2}, {8, 4, 6, 8}, {7, 1, 2, 6}, {10, 5, 6, 9}, {6, 2, 4, 7}} {
		byFace += fmt.Sprintf("f%d,%d,%d,%d,%d\n", face, row[0], row[1], row[2], row[3])
		for rater, rating := range row {
			long += fmt.Sprintf("r%d,f%d,%d\n", rater, face, rating)
		}
	}
	byRater := "rater,a,b,c,d,e,f\nAnn,9,6,8,7,10,6\nBo,2,1,4,1,5,2\nCy,5,3,6,2,6,4\nDi,8,2,8,6,9,7\n"
	want := [][3]string{
		{"0.1657418", "-0.1329323", "0.7225601"},
		{"0.2897638", "0.0187865", "0.7610844"},
		{"0.7148407", "0.3424648", "0.9458583"},
		{"0.4427971", "-0.8844422", "0.9124154"},
		{"0.6200505", "0.0711368", "0.9272320"},
		{"0.9093155", "0.6756747", "0.9858917"},
		{"0.9093155", "0.6756747", "0.9858917"},
	}
	for content, options := range map[string]string{byFace: "", byRater: "", long: "--value liking --target picture --subject who"} {
		got := statistics(t, "reliability "+options, tableOf(t, content)).Reliability.Coefficients
		for k, numbers := range want {
			for i, key := range []string{"value", "low", "high"} {
				asPublished(t, fmt.Sprint(key, " of ", got[k]["name"]), got[k][key], numbers[i])
			}
		}
	}
	ask(t, 0, "reliability", tableOf(t, byFace)).Says("6 targets and 4 raters", "ICC(2,1) = .29, 95% CI [.02, .76]", "Spearman–Brown")
	ask(t, 1, "reliability", tableOf(t, "a,b,c\n1,2,3\n2,2,4\n5,4,4\n")).Says("faces or raters", "--target")
}

// The answers are from the mean squares, computed apart from this program.
func TestReliabilityOfTheLondonRatings(t *testing.T) {
	t.Parallel()
	got := statistics(t, "reliability", testenv.Shared(t, "data/judgements/london_faces_ratings.csv")).Reliability.Coefficients
	for k, want := range map[int]string{1: "0.23976", 2: "0.33492", 6: "0.99921"} {
		asPublished(t, fmt.Sprint(got[k]["name"]), got[k]["value"], want)
	}
}

// The ratings are Shrout and Fleiss's again.
func TestOnlyRatingsCountTowardsReliability(t *testing.T) {
	t.Parallel()
	rows := []string{"9,2,5,8", "6,1,3,2", "8,4,6,8", "7,1,2,6", "10,5,6,9", "6,2,4,7"}
	beside := func(header, cells string) string {
		for k, row := range rows {
			header += fmt.Sprintf("\nR_%d,%s,"+cells, k, row, k+3, 2*k)
		}
		return tableOf(t, header)
	}
	for header, options := range map[string]string{
		"face,Ann,Bo,Cy,Di,M,SD":                                 "",
		"face,Ann,Bo,Cy,Di,mean_rating,sum":                      "",
		"ResponseId,Q1,Q2,Q3,Q4,Progress,Q5_Page Submit":         "--target ResponseId",
		"ResponseId,Q1,Q2,Q3,Q4,Q5,FL_2_DO_x\nID,a,b,c,d,Age,DO": "--target ResponseId",
	} {
		ask(t, 0, "reliability "+options, beside(header, "%d,%d")).Says("ICC(2,1) = .29, 95% CI [.02, .76]")
	}
	ask(t, 1, "reliability", beside("rater,Q1,Q2,Q3,Q4,Q5,n", "2%d,%d")).Says(`"Q5" lies far above`, "--columns")
	ask(t, 1, "reliability", beside("face,Ann,Bo,Cy,Di,score,n", "%d,%d")).Says("1 rater", "--columns")
	ask(t, 1, "reliability --value likng", tableOf(t, "rater,face,liking,response\nP,a,1,2\n")).Says(`no column "likng"`)
}
