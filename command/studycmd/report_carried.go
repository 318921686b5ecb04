package studycmd

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/internal/style"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/study"
)

// measureLook is how a report shows a measure.
type measureLook struct {
	name     string
	unit     string
	decimals int
	colour   color.NRGBA
}

var measureLooks = map[study.Measure]measureLook{
	study.Yaw:          {name: "yaw", unit: "degrees", decimals: 1, colour: style.Blue},
	study.Pitch:        {name: "pitch", unit: "degrees", decimals: 1, colour: style.Blue},
	study.MouthOpening: {name: "mouth opening", unit: "of the height from pupils to upper lip", decimals: 2, colour: style.Purple},
	study.Smile:        {name: "smile", unit: "mouth width over the distance between the pupils", decimals: 2, colour: style.Purple},
	study.Luminance:    {name: "mean luminance", unit: "grey levels", decimals: 1, colour: style.Vermilion},
	study.LightRight:   {name: "left–right light", unit: "of the mean luminance", decimals: 2, colour: style.Vermilion},
	study.LightAbove:   {name: "up–down light", unit: "of the mean luminance", decimals: 2, colour: style.Vermilion},
}

// measuredGroups names those of pose, expression and light that vary.
func measuredGroups(c *study.Carried) []string {
	groups := []string{study.PoseSource, study.ExpressionSource, study.LightSource}
	return slices.DeleteFunc(groups, func(name string) bool { return c.Place(name) < 0 })
}

// measuresName words all the measures that vary: by name if they are few, and otherwise by group.
func measuresName(c *study.Carried) string {
	const few = 3
	var names []string
	for _, m := range study.AllMeasures {
		if c.Spreads[m].Varies {
			names = append(names, measureLooks[m].name)
		}
	}
	if len(names) > few {
		names = measuredGroups(c)
	}
	return prose.List(names)
}

// shareText shows a share below zero as zero, since nothing explains less than none. Its spaces do not break.
func shareText(s study.Share) string {
	switch {
	case math.IsNaN(s.Low):
		return percent(max(0, s.Value))
	case s.High <= 0:
		return "0%"
	}
	return fmt.Sprintf("%s\u00a0[%s,\u00a0%s]", percent(max(0, s.Value)), report.Decimal(100*max(0, s.Low), 0), report.Decimal(100*s.High, 0))
}

// confounds warns of the measures that may show the people, and not the photos.
func confounds(c *study.Carried) []string {
	const mostly = 0.5
	if c.Place(study.MeasuresSource) < 0 {
		return nil
	}
	if math.IsNaN(c.Spreads[study.Luminance].BetweenPeople) {
		return []string{"Without repeated photos of several people, these shares cannot be told from those of " +
			"build and colouring: luminance, for one, includes the tone of the skin."}
	}
	var personal []string
	for _, m := range study.AllMeasures {
		if spread := c.Spreads[m]; spread.Varies && spread.BetweenPeople > mostly {
			personal = append(personal, measureLooks[m].name)
		}
	}
	if personal == nil {
		return nil
	}
	return []string{fmt.Sprintf("Most of the variance in %s lay between people, "+
		"and may reflect their build or colouring rather than the photo.", prose.List(personal))}
}

// carriedFindings say what the early components carry, and what those after them do.
func (r *results) carriedFindings() []string {
	if !r.ranSpace {
		return nil
	}
	c := r.carried
	if c == nil {
		return []string{fmt.Sprintf("It takes %d different photos to say what each component carries.", study.LeastToExplain)}
	}
	sentences := slices.Concat(carriedSentence(c), confounds(c), unusedMeasures(c))
	if len(sentences) == 0 {
		return nil
	}
	return []string{strings.Join(sentences, " ")}
}

// comparedBands are the early components, and those after the built-in space's cut. They are fixed, so no search flatters them.
var comparedBands = []space.Band{{First: 1, Last: 4}, {First: 9, Last: 16}}

// carriedSentence is nil for a space too small for the early band, and where nothing varies.
func carriedSentence(c *study.Carried) []string {
	subjects := map[string]string{study.MeasuresSource: measuresName(c), study.IdentitySource: "identity"}
	format := "%s explained %s of the variance in shape and %s in texture"
	var clauses []string
	reach := 0.0
	for _, band := range comparedBands {
		var phrases []string
		for _, source := range []string{study.MeasuresSource, study.IdentitySource} {
			shape, inShape := c.Alone(space.Shape, band, source)
			texture, inTexture := c.Alone(space.Texture, band, source)
			if !inShape || !inTexture {
				continue
			}
			phrases = append(phrases, fmt.Sprintf(format, subjects[source], percent(max(0, shape.Value)), percent(max(0, texture.Value))))
			format = "%s explained %s and %s"
			reach = max(reach, shape.Value-shape.Low, texture.Value-texture.Low)
		}
		if phrases != nil {
			clauses = append(clauses, fmt.Sprintf("in components %d to %d, %s", band.First, band.Last, strings.Join(phrases, ", and ")))
		}
	}
	if clauses == nil {
		return nil
	}
	sentence := prose.Capital(strings.Join(clauses, "; "))
	if !math.IsNaN(reach) {
		sentence += fmt.Sprintf(" (95%% margins of error: up to %s)", prose.Count(int(math.Ceil(100*reach)), "percentage point"))
	}
	return []string{sentence + "."}
}

// unusedMeasures says which measures explain nothing, and why.
func unusedMeasures(c *study.Carried) []string {
	var unknown, constant, sentences []string
	for _, m := range study.AllMeasures {
		switch spread := c.Spreads[m]; {
		case math.IsNaN(spread.SD):
			unknown = append(unknown, measureLooks[m].name)
		case !spread.Varies:
			constant = append(constant, measureLooks[m].name)
		}
	}
	if unknown != nil {
		sentences = append(sentences, prose.Capital(prose.List(unknown))+" could not be measured: that takes a face in a built-in layout.")
	}
	switch {
	case len(constant) == len(study.AllMeasures)-len(unknown):
		sentences = append(sentences, "No measure of pose, expression or light varied enough in these photos to be analysed.")
	case constant != nil:
		sentences = append(sentences, "We left out "+prose.List(constant)+", which hardly varied in these photos.")
	}
	return sentences
}

func (r *results) carriedMethods() string {
	c := r.carried
	text := "Yaw, pitch, mouth opening and smile (the width of the mouth) were measured from the landmarks. " +
		"Mean luminance and the left–right and up–down direction of the light were those of a plane fitted to the grey levels " +
		"of the face in the mean shape. "
	text += fmt.Sprintf("Over %s, each component's scores were regressed on each measure (for yaw, with its square) and on all together",
		prose.Count(c.Photos, "photo"))
	if c.Place(study.IdentitySource) >= 0 {
		text += ", and on identity with and without them"
	}
	text += ". Shares of variance are adjusted R², pooled over a band's components by their variance, " +
		"with 95% intervals from a grouped jackknife over " + resampledUnit(c.General) + "; those below zero are reported as zero."
	if left := len(r.photos.Names) - c.Photos; left > 0 {
		text += fmt.Sprintf(" This left out %s that repeated another picture, or lacked a name or a measure.", prose.Count(left, "photo"))
	}
	return strings.Join(append([]string{text}, unusedMeasures(c)...), " ")
}
