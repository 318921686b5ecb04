package routescmd

import (
	"slices"

	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/routes"
)

var recognitionColumns = []string{"condition", "route", "auc", "dprime", "low", "high", "dprime_criterion", "ceiling"}

func (e *experiment) writeTables() {
	e.Folder.Table("oldnew.csv", recognitionColumns, func(add table.AddRow) {
		for _, c := range e.conditions {
			c.model.addRows(add, c.name)
		}
	})
	e.Folder.Table("controls.csv", slices.Concat([]string{"variant"}, recognitionColumns), func(add table.AddRow) {
		for _, c := range e.conditions {
			c.noEmbedding.addRows(add, "no_embedding", c.name)
		}
		for _, c := range e.conditions {
			c.turned.addRows(add, "turned_patches", c.name)
		}
	})
	e.Folder.Table("claims.csv", []string{"measure", "route", "value"}, e.addClaimRows)
	if e.given {
		return
	}
	e.Folder.Table("parts.csv", []string{"part", "features", "matches"}, func(add table.AddRow) {
		for _, part := range e.parts {
			add(part.name, part.features, part.matches)
		}
	})
}

// addRows adds a row for each route, which starts with the labels.
func (b byRoute) addRows(add table.AddRow, labels ...string) {
	for _, route := range scoredRoutes {
		s := b[route]
		add(labels, route, s.AUC, s.DPrime, s.Low, s.High, s.Criterion, s.AtCeiling())
	}
}

func (e *experiment) addClaimRows(add table.AddRow) {
	if !e.given {
		add("blur_sigma", nil, e.blur.sigma)
		add("blur_cycles_per_face", nil, e.blur.cycles())
		add("scrambled_matches_in_place", routes.Component, e.inPlace)
	}
	for _, route := range routes.Routes {
		add("matches_between_people", route, e.betweenPeople[route])
		add("face_against_non_face_auc", route, e.nonFaceAUC[route])
	}
}
