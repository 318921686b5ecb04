package statscmd_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
)

func TestMain(m *testing.M) { testcli.Main(m) }

// printed is the JSON of faceband stats.
type printed struct {
	Effects []map[string]any
	Tests   []map[string]any
	DPrimes []map[string]any
	Power   map[string]any
	Dropped []string

	Correlations []map[string]any
	Reliability  struct{ Coefficients []map[string]any }
}

// ask runs faceband stats with some words, and then with arguments that may hold spaces.
func ask(t *testing.T, code int, words string, arguments ...string) testcli.Result {
	t.Helper()
	return testcli.Ask(t, code, append(strings.Fields("stats "+words), arguments...)...)
}

// statistics is ask for the JSON of a run that succeeds.
func statistics(t *testing.T, words string, arguments ...string) printed {
	t.Helper()
	var summary printed
	if err := json.Unmarshal([]byte(ask(t, 0, words+" --json", arguments...).Stdout), &summary); err != nil {
		t.Fatal(err)
	}
	return summary
}

func tableOf(t *testing.T, content string) string {
	t.Helper()
	return testenv.Write(t, t.TempDir(), "table.csv", content)
}

// asPublished allows for the rounding of a published value.
func asPublished(t *testing.T, what string, got any, text string) {
	t.Helper()
	want := testenv.Must(strconv.ParseFloat(text, 64))(t)
	tolerance := 1e-7 * math.Abs(want)
	if _, decimals, has := strings.Cut(text, "."); has && !strings.Contains(text, "e") {
		tolerance += math.Pow(10, -float64(len(decimals)))
	}
	value, _ := got.(float64)
	testenv.Near(t, what, value, want, tolerance)
}

func TestPublishedStatistics(t *testing.T) {
	t.Parallel()
	data := testcli.Shared(t, "data/statistics")
	commands := map[string]string{
		"drink_imagery_3x3.csv":   "anova --subject participant --within Drink:3,Imagery:3",
		"bushtucker_1x4.csv":      "anova --subject Celebrity --within Animal",
		"wide_missing_1x4.csv":    "anova --within Within",
		"long_2x3.csv":            "anova --value Performance --within Time,Metric --subject Subject",
		"paired_husband_wife.csv": "ttest --subject Number",
		"cohen_d.csv":             "ttest --independent",
	}
	ourKeys := map[string]string{
		"eps_gg": "epsilon", "eps_hf": "epsilon_hf", "eta2_partial": "partial_eta_squared", "d_pooled_cell_sd": "d_cells",
		"mean_diff": "mean_difference", "ci_low": "low", "ci_high": "high", "d_pooled": "d", "f": "F",
	}
	expected := data.Table("expected.csv")
	if len(expected) != 82 {
		t.Error("rows are missing")
	}
	for _, want := range expected {
		got := statistics(t, commands[want["file"]], data.Path(want["file"]))
		rows := slices.Concat(got.Effects, got.Tests)
		at := slices.IndexFunc(rows, func(row map[string]any) bool {
			pair := fmt.Sprint(row["a"], "-", row["b"])
			return row["effect"] == want["effect"] || strings.EqualFold(pair, strings.Fields(want["effect"])[0])
		})
		key := strings.ToLower(want["statistic"])
		asPublished(t, fmt.Sprint(want), rows[at][cmp.Or(ourKeys[key], key)], want["value"])
	}
}

func TestPublishedPowers(t *testing.T) {
	t.Parallel()
	powers := testcli.Shared(t, "data/statistics").Table("gpower.csv")
	if len(powers) != 15 {
		t.Error("rows are missing")
	}
	for _, want := range powers {
		test := "paired"
		if want["test"] == "rm_within" {
			test = fmt.Sprintf("anova --groups %s --measurements %s --correlation %s --epsilon %s",
				want["groups"], want["measurements"], want["corr"], want["epsilon"])
		}
		given := "--n " + want["n"]
		if want["target_power"] != "" {
			given = "--power " + want["target_power"]
		}
		for key, got := range statistics(t, "power "+test+" "+given, "--effect", want["effect"], "--alpha", want["alpha"]).Power {
			if want[key] != "" {
				asPublished(t, fmt.Sprint(key, " of ", want), got, want[key])
			}
		}
	}
}

func TestPublishedNamingStudy(t *testing.T) {
	t.Parallel()
	trials := testenv.Shared(t, "data/judgements/naming_trials.csv")
	naming := statistics(t, "anova --value hit --within condition --subject participant", trials).Effects[0]
	for key, want := range map[string]string{"F": "19.0986", "df2": "52", "epsilon": "0.7811", "partial_eta_squared": "0.4235"} {
		asPublished(t, key, naming[key], want)
	}
}

// The answers are from SciPy 1.18. With two levels and two groups, the groups' F is the square of ttest_ind on each
// subject's sum, and the other two are from a regression of the differences on the group, coded -1 and 1.
func TestMixedDesignsAndIndependentTestsAgreeWithSciPy(t *testing.T) {
	t.Parallel()
	file := tableOf(t, `s,g,a,b
s0,0,1.76,0.60
s1,0,0.98,1.99
s2,0,-0.43,0.96
s3,0,-0.74,-0.40
s4,0,0.26,1.92
s5,0,0.52,-0.05
s6,0,0.57,1.46
s7,1,1.59,1.66
s8,1,3.24,0.44
s9,1,1.29,2.91
s10,1,0.74,3.41
`)
	effects := statistics(t, "anova --subject s --between g", file).Effects
	for k, want := range []string{"10.780220", "0.788292", "0.013726"} {
		asPublished(t, fmt.Sprint(effects[k]["effect"]), effects[k]["F"], want)
	}
	welch := statistics(t, "ttest --value b --between g --alternative less", file).Tests[0]
	asPublished(t, "Welch's df", welch["df"], "4.732648")
	asPublished(t, "Welch's p", welch["p"], "0.090807")
}

// The answers are from R 4.2.2, with afex 1.2.1: aov_ez("s", "y", data, between = c("g", "h")).
func TestSeveralBetweenFactorsAgreeWithAfex(t *testing.T) {
	t.Parallel()
	content := "s,g,h,y\n"
	for s, y := range []int{11, 8, 15, 6, 8, 17, 2, 17, 20, 7, 16, 21, 2, 13, 12, 6, 11} {
		content += fmt.Sprintf("p%d,g%d,h%d,%d\n", s, min(1, s/7), s%3, y)
	}
	file := tableOf(t, content)
	effects := statistics(t, "anova --subject s --value y --between g,h", file).Effects
	for k, want := range []string{"1.654280826", "14.316229964", "1.754805702"} {
		asPublished(t, fmt.Sprint(effects[k]["effect"]), effects[k]["F"], want)
	}
	ask(t, 0, "anova --subject s --between g --between h", file).Says("The g × h interaction was not significant, F(2, 11) = 1.75")
	ask(t, 2, "ttest --subject s --value y --between g,h", file).Says("one factor")
}
