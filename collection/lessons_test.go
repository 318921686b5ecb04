package collection

import (
	"reflect"
	"testing"
)

func TestLessons(t *testing.T) {
	t.Parallel()
	// Ann's second photo is a copy of her first, and Bob has only one.
	photos := func() *Collection {
		return &Collection{Photos: []Photo{
			{Person: "ann", Hash: "a"}, {Person: "ann", Hash: "a"}, {Person: "ann", Hash: "b"}, {Person: "bob", Hash: "c"},
		}}
	}
	bob := Lesson{Learnt: []int{3}, Probe: 3, SamePicture: true}
	for name, c := range map[string]struct {
		rule LessonRule
		want []Lesson
	}{
		"a copy is no other photo": {LessonRule{}, []Lesson{{Learnt: []int{0}, Probe: 2}, bob}},
		"the same photo":           {LessonRule{SamePhoto: true}, []Lesson{{Learnt: []int{0}, Probe: 0, SamePicture: true}, bob}},
		"a view to learn":          {LessonRule{Learn: []bool{false, false, true, true}}, []Lesson{{Learnt: []int{2}, Probe: 0}, bob}},
		"a view that Bob lacks":    {LessonRule{Probe: []bool{true, true, false, false}}, []Lesson{{Learnt: []int{2}, Probe: 0}}},
	} {
		all := photos()
		if got := all.Lessons(c.rule); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
		if skipped := all.Photos[3].Status == Skipped; skipped != (len(c.want) == 1) {
			t.Errorf("%s: Bob's photo is %q", name, all.Photos[3].Status)
		}
	}
}
