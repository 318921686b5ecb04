package workbench

import "testing"

func TestNotesNameOptionsAsTheFormsDo(t *testing.T) {
	t.Parallel()
	for note, want := range map[string]string{
		"--where chose 2 of 10 photos.":          "“Where” chose 2 of 10 photos.",
		"Name them, or use --person-from.":       "Name them, or use “Person from”.",
		`Skipped a--where.png and "--by"`:        `Skipped a--where.png and "--by"`,
		"The label --unheard-of has 3 photos.":   "The label --unheard-of has 3 photos.",
		"See faceband study photos --layers all": "See faceband study photos --layers all",
	} {
		if got := withLabels(note); got != want {
			t.Errorf("%q became %q", note, got)
		}
	}
}
