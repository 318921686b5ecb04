package where

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/faceband/faceband/internal/testenv"
)

func choose(conditions string) ([]bool, error) {
	rows := Rows{Noun: "row", Column: func(name string) ([]string, error) {
		switch strings.ToLower(name) {
		case "view":
			return []string{"Front", "side", "front", "back"}, nil
		case "level":
			return []string{"0,5", "0,50", "1", ""}, nil
		}
		return nil, errors.New("no such column")
	}}
	parsed, err := ParseAll(strings.Fields(conditions))
	if err != nil {
		return nil, err
	}
	return rows.Choose(parsed)
}

func TestConditionsOnOneColumnAreAlternativesAndThoseOnSeveralAllHold(t *testing.T) {
	t.Parallel()
	for conditions, want := range map[string][]bool{
		"view=FRONT":                     {true, false, true, false},
		"view=front View=back":           {true, false, true, true},
		"view=front view=side level=0.5": {true, true, false, false},
		"view!=side view!=back":          {true, false, true, false},
		"level>0.5":                      {false, false, true, false},
		"level>=0,5 level<1":             {true, true, false, false},
		"level<=1 level!=0.5":            {false, false, true, false},
		"level!=":                        {true, true, true, false},
		"level=":                         {false, false, false, true},
	} {
		if got := testenv.Must(choose(conditions))(t); !slices.Equal(got, want) {
			t.Errorf("%s chose %v", conditions, got)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	t.Parallel()
	for conditions, want := range map[string]string{
		"view":                 "not of the form COLUMN=VALUE",
		"view!=sied":           "no row has view=sied",
		"view>1":               `a row has "Front" there`,
		"level>1":              "the values run from 0.5 to 1",
		"level<2,000":          "not a plain number",
		"age=3":                "no such column",
		"view=front view=sied": "no row has view=sied; the values are: Front, back, front and side",
		"view=back level=1":    "no row has view=back and level=1",
	} {
		_, err := choose(conditions)
		testenv.Fails(t, err, want)
	}
}
