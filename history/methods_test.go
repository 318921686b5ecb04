package history

import (
	"slices"
	"strings"
	"testing"
)

func made(steps ...Step) History { return History{}.Then(steps...) }

func blurred(sigma float64) Step { return Step{Operation: Blur, With: Parameters{"sigma": sigma}} }

func TestAmountsAreGatheredAcrossPictures(t *testing.T) {
	t.Parallel()
	morph := func(shape, colour float64) History {
		return made(Step{Operation: Morph, With: Parameters{"shape": shape, "colour": colour, "to": "sex=male"}})
	}
	var even []History
	for k := range 11 {
		even = append(even, morph(10*float64(k), 10*float64(k)))
	}
	for want, pictures := range map[string][]History{
		"whose sex was “male”, by −50% or 50% in shape alone.":          {morph(50, 0), morph(-50, 0), morph(50, 0)},
		"by 33.333% in colour alone.":                                   {morph(0, 100.0/3)},
		"by 0% or 20% in shape, combined with 20% in colour.":           {morph(0, 20), morph(20, 20)},
		"by 0% to 100% (in steps of 10%) in shape and colour together.": even,
		"by 0% to 100% (10 levels) in":                                  slices.Concat(even[:3], even[4:]),
	} {
		if got := Describe(pictures).Text; !strings.Contains(got, want) {
			t.Errorf("got %q, want %q in it", got, want)
		}
	}
}

func TestAStepIsClaimedOnlyForThePicturesThatTookIt(t *testing.T) {
	t.Parallel()
	mirror, invert, negate := Step{Operation: Mirror}, Step{Operation: Invert}, Step{Operation: Negate}
	got := Describe([]History{
		made(mirror, negate),
		made(mirror, blurred(2), invert, negate),
		made(mirror, blurred(4), invert, negate),
		made(mirror, Step{Operation: Blur, Partial: true}, negate),
	}).Text
	const want = "Images were mirrored from left to right. " +
		"For 2 of the 4 pictures, images were blurred by a Gaussian with an SD of 2 or 4 pixels. " +
		"For those, images were inverted by a rotation of 180°. " +
		"For another 1, some of the faces that were mixed had been blurred. " +
		"For all pictures, images were made into photographic negatives."
	if got != want {
		t.Errorf("got %s", got)
	}
	if got := Describe([]History{{}, {}}); got.Text != "" {
		t.Errorf("originals gave %v", got)
	}
}

func TestAligningIsNotToldTwice(t *testing.T) {
	t.Parallel()
	align := func(fill string) Step {
		return Step{Operation: Align, With: Parameters{"align": "procrustes", "size": "30x40", "fill": fill}}
	}
	got := Describe([]History{made(align("white"), align("black"), align("black"))}).Text
	if strings.Count(got, "30 × 40") != 1 || strings.Count(got, "aligned again") != 2 || strings.Count(got, "with black") != 1 {
		t.Errorf("got %s", got)
	}
}

func TestEverySentenceDoesWithoutItsParameters(t *testing.T) {
	t.Parallel()
	for operation := range wordings {
		got := Describe([]History{made(Step{Operation: operation})}).Text
		if !strings.HasSuffix(got, ".") || strings.Contains(got, "  ") || strings.Contains(got, " .") || strings.Contains(got, "%!") {
			t.Errorf("%s gave %q", operation, got)
		}
	}
}

func TestWhatHasNoWordsIsNamed(t *testing.T) {
	t.Parallel()
	got := Describe([]History{made(Step{Operation: "age"}, Step{Operation: Blur, With: Parameters{"sigma": 1.0, "kernel": "box"}})})
	if !slices.Equal(got.Unworded, []string{"age", "blur kernel"}) {
		t.Errorf("got %v", got)
	}
}

func TestAMasksRegionsAreSpeltOut(t *testing.T) {
	t.Parallel()
	for regions, want := range map[string]string{
		"nose":              "masked to show only the nose.",
		"no_left_eye+mouth": "masked to hide the eye on the picture's left and the mouth.",
		"head+neck_no_eyes": "only the head with hair and ears and the neck, and to hide the eyes. The person was cut out",
	} {
		if got := Describe([]History{made(Step{Operation: Mask, With: Parameters{"regions": regions}})}).Text; !strings.Contains(got, want) {
			t.Errorf("%s gave %q", regions, got)
		}
	}
}
