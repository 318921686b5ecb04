package task

import (
	"testing"

	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/internal/testenv"
)

func TestNames(t *testing.T) {
	t.Parallel()
	const daniel, will = "DanielRadcliffe(Harry)", "Will Smith"
	aliases := map[string][]string{
		"Zoë_Müller-Lind": nil, daniel: {"Dan"}, will: nil, "Maggie Smith": nil, "Jan Berg": nil, "p1": nil, "p2": nil,
	}
	names := NewNames(aliases, map[Answer]bool{NewAnswer(will, "The Fresh  Prince"): true})
	for _, c := range []struct {
		person, typed string
		want          Verdict
	}{
		{"Zoë_Müller-Lind", "zoe mueller lind", Right},
		{daniel, "Daniel Radclife", Right},
		{daniel, "radcliffe", Right},
		{daniel, "played Harry Potter", Right},
		{daniel, "dan", Right},
		{daniel, "Danny Radcliffe", Right},
		{will, "the fresh prince", Right},
		{will, "", Wrong},
		{will, "?", Wrong},
		{will, "Maggie Smith", Wrong},
		{"p1", "p2", Wrong},
		{will, "Smith", Unsettled},
		{will, "Jaden Smith", Unsettled},
		{will, "not Will Smith", Unsettled},
		{will, "an actor", Unsettled},
		{"Jan Berg", "Ian Berg", Unsettled},
	} {
		if got := names.Judge(c.person, c.typed); got != c.want {
			t.Errorf("%q for %s is %s, want %s", c.typed, c.person, got, c.want)
		}
	}
}

func TestNamesAgreeWithAStudysOwnScoring(t *testing.T) {
	t.Parallel()
	trials := testenv.Must(table.Read(testenv.Shared(t, "data/judgements/naming_trials.csv"), table.WithColumns("typed")))(t)
	aliases := map[string][]string{}
	for _, row := range trials.Rows {
		aliases[trials.Cell(row, "celebrity")] = nil
	}
	names := NewNames(aliases, nil)
	var typed, settled, agreed float64
	for _, row := range trials.Rows {
		text := trials.Cell(row, "typed")
		if text == "" {
			continue
		}
		typed++
		verdict := names.Judge(trials.Cell(row, "celebrity"), text)
		if verdict == Unsettled {
			continue
		}
		settled++
		if (verdict == Right) == (trials.Cell(row, "hit") == "1") {
			agreed++
		}
	}
	t.Logf("settled %v of %v, of which %v agree", settled, typed, agreed)
	if settled < 0.75*typed || agreed < 0.98*settled {
		t.Fail()
	}
}
