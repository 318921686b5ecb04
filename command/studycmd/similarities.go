package studycmd

import (
	"fmt"
	"io"

	"github.com/faceband/faceband/internal/npz"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/rsa"
	"github.com/faceband/faceband/space"
)

// spreadsheetRows is the most rows that Excel opens, less the header.
const spreadsheetRows = 1<<20 - 1

// writeSimilarities saves each model's value for every pair: in a table while a spreadsheet can open that, and beyond
// it as NumPy arrays.
func (j *studyJob) writeSimilarities() error {
	photos := len(j.results.photos.Names)
	if photos < 2 {
		return nil
	}
	models := append(j.spacePairs(), j.otherPairs...)
	j.otherPairs = nil
	if rsa.Count(photos) <= spreadsheetRows {
		j.writePairs = func() { j.writePairTable(models) }
		return nil
	}
	j.Note("There are too many pairs for a spreadsheet, so their similarities are in similarity.npz.")
	return j.Folder.Write("similarity.npz", func(w io.Writer) error {
		var arrays []npz.Array
		for m, model := range models {
			arrays = append(arrays, npz.New(model.name, model.pairs.Values, len(model.pairs.Values)))
			models[m] = namedPairs{} // the array is a copy, and both together may not fit in memory
		}
		return npz.Write(w, arrays...)
	})
}

// spacePairs correlates each part's scores, all of them and then its band. It also reduces each matrix for the report.
func (j *studyJob) spacePairs() []namedPairs {
	r := j.results
	var models []namedPairs
	add := func(name string, part space.Part, removed int, which string) {
		pairs := r.photos.Similarity(part, removed)
		models = append(models, namedPairs{name: name, pairs: pairs})
		r.matrices = append(r.matrices, report.NewMatrix(prose.Capital(part.String())+", "+which, pairs, r.photos.People))
	}
	if r.ranSpace {
		for _, part := range space.Parts {
			add(part.String(), part, 0, "all components")
		}
	}
	if r.space != nil {
		for _, part := range space.Parts {
			removed := r.space.Parts[part].Cut.Removed
			add(part.String()+"_band", part, removed, fmt.Sprintf("first %d removed", removed))
		}
	}
	return models
}

func (j *studyJob) writePairTable(models []namedPairs) {
	columns := []string{"photo_a", "photo_b", "pair"}
	for _, model := range models {
		columns = append(columns, model.name)
	}
	names, design := j.results.photos.Names, j.results.design
	j.Folder.Table("similarity.csv", columns, func(add table.AddRow) {
		values := make([]float32, len(models))
		pair := 0
		for a := range names {
			for b := a + 1; b < len(names); b++ {
				for m := range models {
					values[m] = models[m].pairs.Values[pair]
				}
				add(names[a], names[b], design.Kind(pair).String(), values)
				pair++
			}
		}
	})
}
