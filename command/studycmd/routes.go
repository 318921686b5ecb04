package studycmd

import (
	"context"
	"fmt"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/internal/pick"
	"github.com/faceband/faceband/internal/routed"
	"github.com/faceband/faceband/routes"
	"github.com/faceband/faceband/stimulus"
	"github.com/faceband/faceband/study"
)

func (j *studyJob) findRouteFeatures(c *collection.Collection, i int, f face.Face) error {
	parts, err := c.Anatomy(i, f)
	if err != nil {
		return err
	}
	masked, _, err := stimulus.Preparation{}.Prepare(f, parts)
	if err != nil {
		return collection.Skipping(err)
	}
	j.routeFeatures[i] = routed.Extract(routes.DefaultSettings(), &c.Photos[i], masked)
	return nil
}

// matchRoutes scores every pair on both routes, if they are among the models.
func (j *studyJob) matchRoutes(ctx context.Context) ([]namedPairs, error) {
	if j.routeFeatures == nil {
		return nil, nil
	}
	r := j.results
	settings := routes.DefaultSettings()
	both, err := study.RoutePairs(ctx, j.Pool, settings, r.photos.Names, pick.At(j.routeFeatures, r.collection.Usable()))
	if err != nil {
		return nil, err
	}
	j.routeFeatures = nil // the permutation tests need the memory
	r.routeSettings = &settings

	var named []namedPairs
	for _, route := range routes.Routes {
		name := fmt.Sprint(route, "_route")
		named = append(named, namedPairs{name: name, pairs: both[route]})
		if r.judge != nil {
			r.routes = append(r.routes, model{
				name:     name,
				meaning:  "Not a correlation: the share of features that match",
				Estimate: r.judge.Estimate(both[route]),
				general:  r.judge.General,
			})
		}
	}
	j.otherPairs = append(j.otherPairs, named...)
	return named, nil
}
