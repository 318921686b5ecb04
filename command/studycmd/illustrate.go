package studycmd

import (
	"cmp"
	"context"
	"slices"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/geometry"
	"github.com/faceband/faceband/internal/job"
	"github.com/faceband/faceband/internal/report"
)

// illustrate reads again the few photos that the report shows.
func (j *studyJob) illustrate(ctx context.Context) (err error) {
	const (
		worstShown   = 10
		flaggedShown = 40
	)
	r := j.results
	c, projections := r.collection, j.scored.Projections

	worstFirst := c.Usable()
	slices.SortStableFunc(worstFirst, func(a, b int) int { return cmp.Compare(projections[b].Unexplained, projections[a].Unexplained) })
	r.worstFits, err = j.overlays(ctx, worstFirst[:min(worstShown, len(worstFirst))])
	if err != nil {
		return err
	}
	flagged := slices.DeleteFunc(c.Usable(), func(i int) bool { return c.Photos[i].Status != collection.Flagged })
	r.flaggedFits, err = j.overlays(ctx, flagged[:min(flaggedShown, len(flagged))])
	if err != nil {
		return err
	}

	betterHalf := worstFirst[len(worstFirst)/2:]
	ordinary := slices.MinFunc(betterHalf, func(a, b int) int { return cmp.Compare(j.oddness(a), j.oddness(b)) })
	return c.Some(ctx, j.Pool, "", []int{ordinary}, func(i int, f face.Face) error {
		r.example = example{name: c.Photos[i].Name, face: f, scores: projections[i].Scores}
		return nil
	})
}

// oddness is a photo's squared distance from the mean in the first components. It is low for one that faces the camera
// and is evenly lit.
func (j *studyJob) oddness(i int) float32 {
	const early = 4
	var sum float32
	for part, scores := range j.scored.Projections[i].Scores {
		for k, score := range scores[:min(early, len(scores))] {
			sum += score * score / j.scored.Space.Models[part].Variances[k]
		}
	}
	return sum
}

// overlays draws the points on the photos at some places, and keeps any rival face in view.
func (j *studyJob) overlays(ctx context.Context, places []int) ([]job.Fit, error) {
	c := j.results.collection
	fits := make([]job.Fit, len(places))
	return fits, c.Some(ctx, j.Pool, "", places, func(i int, f face.Face) error {
		p := &c.Photos[i]
		var rivals []geometry.Point
		if p.Placement != nil && p.Placement.Rival != nil {
			rivals = append(rivals, p.Placement.Rival.Centre)
		}
		fits[slices.Index(places, i)] = job.Fit{
			Photo:       p,
			Unexplained: j.scored.Projections[i].Unexplained,
			JPEG:        report.Overlay(f, c.Layout.Lines, rivals...),
		}
		return nil
	})
}
