package study_test

import (
	"math"
	"testing"

	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/rsa"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/stats"
	"github.com/faceband/faceband/study"
	"github.com/faceband/faceband/work"
)

// turning has photos that differ in yaw alone. Yaw is all of the first shape component and half of the first in texture.
// Identity is half of each component from the sixth on.
func turning(people, each int) (study.Photos, []study.Measures) {
	p := simulated(5, people, each, 1)
	measures := make([]study.Measures, len(p.Scores))
	for i := range measures {
		yaw := 8 * stats.Random(5, "yaw", i).NormFloat64()
		measures[i] = study.Measures{study.Yaw: yaw, study.Smile: math.NaN(), study.Luminance: 120}
		p.Scores[i][space.Shape][0] = float32(yaw)
		p.Scores[i][space.Texture][0] += float32(yaw)
	}
	return p, measures
}

func explain(t *testing.T, p study.Photos, measures []study.Measures) *study.Carried {
	design := rsa.NewDesign(p.People, p.Pictures(), 0)
	return testenv.Must(study.Explain(t.Context(), work.Pool{}, p, design, measures, 0))(t)
}

func TestExplainFindsThePlantedShares(t *testing.T) {
	t.Parallel()
	p, measures := turning(100, 4)
	c := explain(t, p, measures)
	yaw, identity := c.Place("yaw"), c.Place(study.IdentitySource)
	testenv.Near(t, "yaw in shape 1", c.Components[space.Shape][0][yaw].Alone, 1, 1e-6)
	testenv.Near(t, "yaw in texture 1", c.Components[space.Texture][0][yaw].Alone, 0.5, 0.08)
	testenv.Near(t, "what identity adds in shape 1", c.Components[space.Shape][0][identity].Unique, 0, 1e-6)
	if late := c.Components[space.Texture][9]; late[identity].PUnique > 1e-6 || late[yaw].PUnique < 0.001 {
		t.Errorf("texture 10 is identity, and not yaw: %+v", late)
	}
	for source, wants := range map[string]map[space.Band]float64{
		study.IdentitySource: {{First: 1, Last: 4}: 0, {First: 9, Last: 16}: 0.5},
		study.PoseSource:     {{First: 1, Last: 4}: 0.2, {First: 9, Last: 16}: 0},
	} {
		for band, want := range wants {
			share, _ := c.Alone(space.Texture, band, source)
			testenv.Near(t, source+" in "+band.String(), share.Value, want, 0.06)
			if width := share.High - share.Low; !(width > 0 && width < 0.2) {
				t.Errorf("%s in %s: %+v", source, band, share)
			}
		}
	}
	if c.Place("smile") >= 0 || c.Place("luminance") >= 0 || c.Place(study.LightSource) >= 0 || !c.General {
		t.Errorf("what is unknown or constant was analysed, or photos were resampled: %v", c.Sources)
	}
}

func TestOneRepeatedPhotoGivesIdentityNoShare(t *testing.T) {
	t.Parallel()
	p, measures := turning(20, 1)
	p.People[1] = p.People[0]
	if c := explain(t, p, measures); c.Place(study.IdentitySource) >= 0 || !math.IsNaN(c.Spreads[study.Yaw].BetweenPeople) {
		t.Errorf("identity was measured from one pair: %v", c.Sources)
	}
}

func TestExplainNeedsEnoughDifferentPhotos(t *testing.T) {
	t.Parallel()
	p, measures := turning(study.LeastToExplain, 1)
	if c := explain(t, p, measures); c == nil || c.Place(study.IdentitySource) >= 0 {
		t.Error("one photo of each person must give the measures' shares, and none for identity")
	}
	p.Hashes[1] = p.Hashes[0]
	if explain(t, p, measures) != nil {
		t.Error("a copy was counted")
	}
}

func TestTheMouthIsMeasuredAtAnySizeAndTilt(t *testing.T) {
	t.Parallel()
	for _, layout := range landmark.BuiltIn() {
		measure := func(points landmark.Set) study.Measures {
			return study.MeasureFace(layout, points, landmark.Pose{}, space.Light{})
		}
		parts := layout.Anatomy(layout.Mean)
		upper, lower := parts.InnerLips[0], parts.InnerLips[1]
		middle := geometry.Centre(parts.MouthCorners[:])
		width := parts.MouthCorners[0].Distance(parts.MouthCorners[1])
		if upper.Distance(middle) > 0.12*width || lower.Distance(middle) > 0.2*width || math.Abs(upper.X-lower.X) > 0.03*width {
			t.Errorf("%s: the inner lips lie at %v and %v, and the middle of the mouth at %v", layout.Name, upper, lower, middle)
		}

		open := append(landmark.Set(nil), layout.Mean...)
		for i, p := range open {
			if p == lower {
				open[i].Y = upper.Y + 0.25*(upper.Y-parts.Pupils[0].Y)
			}
		}
		tilted := measure(geometry.Turn(2+3i, geometry.Point{X: 40}).ApplyAll(open))
		testenv.Near(t, layout.Name+"'s opening", tilted[study.MouthOpening], 0.25, 0.01)
		// Adults' mouths are about 50 mm wide, and their pupils 63 mm apart.
		testenv.Near(t, layout.Name+"'s width", tilted[study.Smile], 0.82, 0.1)
	}
}
