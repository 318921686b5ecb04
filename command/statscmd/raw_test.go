package statscmd_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/faceband/faceband/internal/testenv"
)

const timesByCondition = " --value rt --within condition"

// The values of t are from SciPy, and those of F from pingouin.
func TestRawTablesGiveTheirRightValues(t *testing.T) {
	t.Parallel()
	const bySubject = timesByCondition + " --subject subject"
	for _, c := range []struct{ words, file, want, note string }{
		{words: "ttest" + bySubject, file: "participants", want: "-5.9479", note: "Read 6 files"},
		{words: "ttest" + timesByCondition, file: "participants/*", want: "-5.9479", note: `the column "subject"`},
		{words: "anova" + bySubject, file: "raw-rows.csv", want: "35.3776", note: "Left out 12 rows"},
		{words: "anova --between group" + bySubject, file: "raw-rows.csv", want: "0.0483 37.0237 1.2326", note: "6 subjects"},
		{words: "ttest --subject ResponseId --columns Q1,Q2", file: "qualtrics.csv", want: "-5.9274", note: "t(5)"},
		{words: "ttest" + bySubject, file: "timeouts-minus1.csv", want: "-6.1174", note: "3 values of -1"},
		{words: "ttest --where rt!=-1" + bySubject, file: "timeouts-minus1.csv", want: "-6.1174", note: "3 rows"},
		{words: "ttest --where rt>0" + bySubject, file: "timeouts-minus1.csv", want: "-6.1174", note: "3 rows"},
		{words: "ttest" + bySubject, file: "timeouts-null.csv", want: "-6.1174", note: "3 rows without a value"},
		{words: "anova --value rt --within cond --subject subject", file: "decimal-ids.csv", want: "117.312", note: "6 subjects"},
	} {
		files := testenv.Must(filepath.Glob(filepath.Join("testdata", c.file)))(t)
		got := statistics(t, c.words, files...)
		for k, want := range strings.Fields(c.want) {
			if got.Effects != nil {
				asPublished(t, c.file, got.Effects[k]["F"], want)
			} else {
				asPublished(t, c.file, got.Tests[k]["t"], want)
			}
		}
		ask(t, 0, c.words, files...).Says(c.note)
	}
}

// threeSubjects have the differences 10, 20 and 60, for which SciPy's t is 1.9640.
var threeSubjects = [][2]int{{510, 500}, {620, 600}, {760, 700}}

func TestProgramsLogsCountOnlyTheirTrials(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ options, file, content string }{
		"jsPsych": {
			options: "--where response.hand=left", file: "%d.json",
			content: `[{"trial_type":"instructions","trial_index":0,"rt":9000},
				{"trial_type":"survey-text","trial_index":1,"rt":5000,"response":{"age":"2%d","hand":"left"}},
				{"trial_type":"html-keyboard-response","trial_index":2,"rt":null,"condition":"a"},
				{"trial_type":"image-keyboard-response","trial_index":3,"rt":%d,"condition":"a"},
				{"trial_type":"image-keyboard-response","trial_index":4,"rt":%d,"condition":"b"}]`,
		},
		"Gorilla": {
			file: "%d.csv",
			content: "Event Index,Participant Private ID,Zone Type,Timed Out,rt,condition\n1,%[1]d,,,,\n2,%[1]d,fixation,,250,a\n" +
				"3,%[1]d,response_keyboard,,%[2]d,a\n4,%[1]d,response_keyboard,1,3000,b\n5,%[1]d,response_keyboard,,%[3]d,b\nEND OF FILE\n",
		},
		"Gorilla's slider": {
			file: "%d.csv",
			content: "Participant Private ID,Zone Type,rt,condition\n%[1]d,response_slider_changeValue,250,a\n" +
				"%[1]d,response_slider_endValue,%[2]d,a\n%[1]d,response_slider_endValue,%[3]d,b\n",
		},
		"PsychoPy's practice": {
			file:    "%d.csv",
			content: "condition,rt,prac_loop.thisN,trials.thisN,expName\na,%d900,0,,x\na,%d,,0,x\nb,%d,,1,x\n",
		},
		"Gorilla 2": {
			file: "%d.csv",
			content: "Event Index,Participant Private ID,Response Type,rt,condition\n1,%[1]d,continue,250,a\n" +
				"2,%[1]d,response,%[2]d,a\n3,%[1]d,response,%[3]d,b\nEND OF FILE\n",
		},
		"PsychoPy":             {file: "%d/data.csv", content: "condition,rt,expName,\n,[%d2.5],x,\na,[%d],x,\nb,[%d],x,\n"},
		"an id written once":   {file: "%d.csv", content: "subject;condition;rt\n%d;;\n;a;%d,0\n;b;%d\n;b;-999\n"},
		"odd spaces in the id": {file: "%d.csv", content: "subject,condition,rt\np %d,a,%d\nP\u00a0 %[1]d\u200b,b,%[3]d\n"},
	} {
		dir := t.TempDir()
		for k, times := range threeSubjects {
			testenv.Write(t, dir, fmt.Sprintf(c.file, k), fmt.Sprintf(c.content, k, times[0], times[1]))
		}
		testenv.Write(t, dir, "README.txt", "Our first study\n")
		asPublished(t, name, statistics(t, "ttest "+c.options+timesByCondition, dir).Tests[0]["t"], "1.9640")
	}
}

func TestANoteOnOneTrialIsNotSpreadOverItsSubject(t *testing.T) {
	t.Parallel()
	content := "s,condition,rt,note\n"
	for k, times := range threeSubjects {
		content += fmt.Sprintf("%d,a,%d,\n%[1]d,b,%[3]d,\n", k, times[0], times[1])
	}
	file := tableOf(t, content+"0,a,,late\n1,b,,late\n")
	asPublished(t, "t", statistics(t, "ttest --subject s --where note!=late"+timesByCondition, file).Tests[0]["t"], "1.9640")
}

func TestACodeIsNeverAveragedIn(t *testing.T) {
	t.Parallel()
	for _, code := range []string{"-1", "-999", "9999"} {
		file := tableOf(t, "s,a,b\nQ,620,600\nP,510,500\nR,760,700\nS,"+code+",640\n")
		ask(t, 1, "ttest --subject s", file).Says("line 5", "--missing="+code, "--missing none")
		asPublished(t, code, statistics(t, "ttest --subject s --missing="+code, file).Tests[0]["t"], "1.9640")
		ask(t, 0, "ttest --subject s --missing none", file).Says("t(3)")
	}
	ask(t, 0, "ttest --value rt --against 0", tableOf(t, "id,rt\n1,-1\n2,-12\n3,30\n4,-7\n")).Says("t(3)")
}

func TestRefusalsSayWhatWouldWork(t *testing.T) {
	t.Parallel()
	ask(t, 1, "anova --subject subject testdata/wide-with-sex.csv").Says("--columns upright,inverted", "--between sex")
	coded := tableOf(t, "s,v7,a,b\nP,1,510,500\nQ,2,620,600\nR,1,560,700\nS,2,500,640\n")
	ask(t, 1, "anova --subject s", coded).Says("--columns a,b", "--between v7")
	ask(t, 1, "anova --subject subject testdata/timeouts-null.csv").Says("--value", "--within")
	ask(t, 1, "anova testdata/timeouts-null.csv").Says("--value", "--within", "--subject subject")
	ask(t, 2, "anova testdata/timeouts-null.csv"+timesByCondition).Says("add --subject subject")
	ask(t, 1, "anova --subject who testdata/timeouts-null.csv"+timesByCondition).Says(`no column "who"; it has subject, condition and rt`)
	ask(t, 1, "anova --subject s"+timesByCondition, tableOf(t, "s,condition,rt\nP,a,1\nP,,2\n")).Says("--where 'condition!='")
	groups := tableOf(t, "s,condition,rt\nP,a,1\nQ,a,2\nR,b,3\nS,b,5\n")
	for _, test := range []string{"anova", "ttest"} {
		ask(t, 1, test+" --subject s"+timesByCondition, groups).Says("move condition from --within to --between")
	}
	ask(t, 1, "dprime --signal is=old --yes said=odl", tableOf(t, "is,said\nold,old\nnew,old\n")).Says("no trial has said=odl")

	dir := t.TempDir()
	testenv.Write(t, dir, "all.csv", "subject,trial,condition,rt\nP,1,a,1\n")
	testenv.Write(t, dir, "means.csv", "subject,condition,rt\nP,a,1\n")
	ask(t, 1, "anova"+timesByCondition, dir).Says("may be a summary")
}

func TestACodeIsSeenBesideZerosAndEarlyResponses(t *testing.T) {
	t.Parallel()
	sliders := tableOf(t, "s,a,b\nP,0,40\nQ,100,-99\nR,55,70\n")
	ask(t, 1, "ttest --subject s", sliders).Says("line 3", "--missing=-99")
	ask(t, 1, "ttest --value correct --against 0", tableOf(t, "s,correct\nP,1\nQ,0\nR,-1\nS,-1\n")).Says("--missing=-1")
	ask(t, 0, "ttest --subject s", tableOf(t, "s,a,b\nP,-1,2\nQ,-1,-3\nR,0,1\nS,3,-2\n")).Says("t(3)")

	content := "subject,condition,rt\n0,a,-12\n0,a,1032\n1,a,-1\n2,b,-999\n" // the first two have that cell's mean
	for k, times := range threeSubjects {
		content += strings.Repeat(fmt.Sprintf("%d,a,%d\n%[1]d,b,%[3]d\n", k, times[0], times[1]), 3)
	}
	asPublished(t, "t", statistics(t, "ttest --subject subject"+timesByCondition, tableOf(t, content)).Tests[0]["t"], "1.9640")
}

// For the four whole rows, r is 4 / 5.
func TestEachCorrelatedColumnHasItsOwnCodes(t *testing.T) {
	t.Parallel()
	const whole = "s,liking,rt\nP,1,500\nQ,2,700\nR,3,600\nS,4,800\n"
	ask(t, 1, "correlate", tableOf(t, whole+"T,99,650\n")).Says(`99 in "liking"`)
	for _, row := range []string{"T,3,-1", "T,3,0", "T,#NULL!,650"} {
		ask(t, 0, "correlate", tableOf(t, whole+row)).Says("r(2) = .80")
	}
	ask(t, 1, "correlate testdata/decimal-ids.csv --columns subject,rt --subject cond").Says("each subject's means")
}

func TestASpreadsheetsErrorIsNoSubjectOrCondition(t *testing.T) {
	t.Parallel()
	for _, row := range []string{"#REF!,a,1", "P,#DIV/0!,1"} {
		file := tableOf(t, "s,condition,rt\nP,a,1\nP,b,2\n"+row)
		ask(t, 1, "ttest --subject s"+timesByCondition, file).Says("line 4", "a spreadsheet's error")
	}
}
