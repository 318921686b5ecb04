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
		{daniel, "played Harry Potter", Unsettled},
		{daniel, "dan", Right},
		{daniel, "Danny Radcliffe", Unsettled},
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

func TestOnlyAWholeAnswerThatIsANameIsSettled(t *testing.T) {
	t.Parallel()
	cases := map[string]map[Verdict][]string{
		"Edith Marlowe": {
			Right: {"Marlowe, Edith", "edithmarlowe", "Edyth Marlow", "marlow", "Edith Marlowe?", "the iron lady"},
			Unsettled: {
				"Edith", "Edwin Marlowe", "Mrs Marlowe", "Edith Marlowe's son", "no Edith Marlowe", "Edith Marlowe Jr", "lady",
				"Mutter von Edith Marlowe", "Edith Marlowe or James Okoro",
			},
			Wrong: {"James Okoro", "okoro", "no idea"},
		},
		"Daniel Featherstonehaugh": {
			Right:     {"Daneil Fetherstonhaugh"},
			Unsettled: {"Daniela Featherstonehaugh", "Danielle Featherstonehaugh", "Daniel Featherstonehaugh ex"},
		},
		"Brian Cole":          {Unsettled: {"Ian Cole", "Brian Cope"}},
		"Christopher Fox":     {Unsettled: {"Christopher Cox"}},
		"Harry T Vance":       {Right: {"harry t. vance", "Vance"}, Unsettled: {"Larry T Vance", "Harry Vance", "Harry J T Vance"}},
		"Queen Isolde II":     {Right: {"Isolde II"}, Unsettled: {"Queen", "Queen Isolde I", "Queen Isolde III", "II"}},
		"Walter Pemberton Jr": {Unsettled: {"Walter Pemberton Sr", "Jr"}},
		"James Okoro":         {Unsettled: {"James"}},
		"Tilda James":         {Right: {"Tilda James"}, Unsettled: {"James"}},
		"Ирина Соколова":      {Right: {"соколова"}, Unsettled: {"Арина Соколова"}},
		"山田太郎":                {Right: {"山田 太郎"}, Unsettled: {"山田次郎", "山田太郎の母"}},
	}
	aliases := map[string][]string{}
	for person := range cases {
		aliases[person] = nil
	}
	aliases["Edith Marlowe"] = []string{"The Iron Lady"}
	names := NewNames(aliases, nil)
	for person, verdicts := range cases {
		for want, answers := range verdicts {
			for _, typed := range answers {
				if got := names.Judge(person, typed); got != want {
					t.Errorf("%q for %s is %s, want %s", typed, person, got, want)
				}
			}
		}
	}
}

func TestNamesGetTheVerdictsOfTheSharedCases(t *testing.T) {
	t.Parallel()
	cases := testenv.Must(table.Read(testenv.Shared(t, "cases/tables/typed-names.csv"), table.WithColumns("typed")))(t)
	for _, row := range cases.Rows {
		person := cases.Cell(row, "person")
		names := NewNames(map[string][]string{person: nil, "Ada Brennan": nil}, nil)
		if got := names.Judge(person, cases.Cell(row, "typed")); string(got) != cases.Cell(row, "verdict") {
			t.Errorf("%v is %s", row.Cells, got)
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
	toReview := map[Answer]bool{}
	var typed, settled, agreed float64
	for _, row := range trials.Rows {
		text := trials.Cell(row, "typed")
		if text == "" {
			continue
		}
		typed++
		verdict := names.Judge(trials.Cell(row, "celebrity"), text)
		if verdict == Unsettled {
			toReview[NewAnswer(trials.Cell(row, "celebrity"), text)] = true
			continue
		}
		settled++
		if (verdict == Right) == (trials.Cell(row, "hit") == "1") {
			agreed++
		}
	}
	t.Logf("settled %v of %v, of which %v agree; %d different answers are left", settled, typed, agreed, len(toReview))
	if settled < 0.6*typed || agreed < settled {
		t.Fail()
	}
}
