package job

import (
	"math"
	"path/filepath"
	"slices"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/history"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/likeness"
)

// Column is a column that one command adds to a table of photos.
type Column struct {
	Name string
	// Cell takes a place in the collection. It is not asked about photos that are skipped.
	Cell func(i int) any
}

// FinishPhotos writes photos.csv, and then does AddPhotos.
func (j *Job) FinishPhotos(c *collection.Collection, extra ...Column) error {
	if slices.ContainsFunc(c.Photos, func(p collection.Photo) bool { return !p.History.IsOriginal() }) {
		extra = append(slices.Clip(extra), Column{Name: history.Column, Cell: func(i int) any { return c.Photos[i].History }})
	}
	columns := slices.Concat([]string{"photo", "person", "status", "note"}, c.Columns)
	columns = slices.Concat(columns, []string{"points_from"}, c.PoseColumns(), c.SizeColumns(), []string{"confidence", "faces"})
	for _, column := range extra {
		columns = append(columns, column.Name)
	}
	j.Folder.Table(collection.TableName, columns, func(add table.AddRow) {
		for i := range c.Photos {
			p := &c.Photos[i]
			cells := append([]any{p.Name, p.Person, string(p.Status), p.Note(), p.Attributes}, pointCells(c, p)...)
			for _, column := range extra {
				var cell any
				if p.Status != collection.Skipped {
					cell = column.Cell(i)
				}
				cells = append(cells, cell)
			}
			add(cells...)
		}
	})
	return j.AddPhotos(c)
}

// pointCells fills points_from, the pose, the size, confidence and faces.
func pointCells(c *collection.Collection, p *collection.Photo) []any {
	var from, confidence, faces any
	switch {
	case p.PointsFile != "":
		from = filepath.Base(p.PointsFile)
	case p.Placement != nil:
		from = "automatic"
		confidence = p.Placement.Confidence
		faces = p.Placement.Faces
	}
	pose := []any{angleCell(p.Pose.Yaw), angleCell(p.Pose.Pitch), angleCell(p.Pose.Roll)}
	return slices.Concat([]any{from}, pose, c.SizeOf(p.Points, p.History).Cells(), []any{confidence, faces})
}

// angleCell has tenths of a degree, and is empty for NaN.
func angleCell(degrees float64) any {
	if math.IsNaN(degrees) {
		return nil
	}
	return math.Round(10*degrees)/10 + 0 // adding 0 makes -0 into 0
}

// AddPhotos puts a collection into the summary and into run.json, once nothing more can happen to its photos.
func (j *Job) AddPhotos(c *collection.Collection) error {
	SummarisePhotos(&j.Summary, c)
	return j.recordPhotos(c)
}

func (j *Job) recordPhotos(c *collection.Collection) error {
	if err := c.CheckUnchanged(); err != nil {
		return err
	}
	j.peopleFromFolders = c.PeopleFromFolders
	files := slices.Clone(c.EditsFiles)
	for _, p := range c.Photos {
		if err := j.Folder.CheckInput(p.Path); err != nil {
			return err
		}
		if p.Hash != "" {
			j.inputs[p.Name] = p.Hash
		}
		if p.PointsFile != "" {
			files = append(files, p.PointsFile)
		}
	}
	if c.TablePath != "" {
		files = append(files, c.TablePath)
	}
	return j.RecordFiles(files...)
}

// Seal records which picture some points are written for. Goroutines may call it at once.
func (j *Job) Seal(name string, f face.Face) {
	seal := likeness.NewSeal(f.Image, f.Points)
	j.sealing.Lock()
	defer j.sealing.Unlock()
	j.seals[name] = string(seal)
}

// SummarisePhotos is AddPhotos for a command that writes no folder.
func SummarisePhotos(summary *command.Summary, c *collection.Collection) {
	photos := &command.PhotoSummary{Layout: c.Layout.Name, Flagged: []command.PhotoNote{}, Skipped: []command.PhotoNote{}}
	photos.AutomaticPoints, photos.PointsFromFiles = c.CountOrigins()
	people := map[string]bool{}
	for _, p := range c.Photos {
		note := command.PhotoNote{Photo: p.Name, Note: p.Note()}
		switch {
		case p.Excluded:
			photos.Excluded++
			continue
		case p.Status == collection.Skipped:
			photos.Skipped = append(photos.Skipped, note)
			continue
		case p.Status == collection.Flagged:
			photos.Flagged = append(photos.Flagged, note)
		}
		photos.Used++
		if p.Person != "" {
			people[p.Person] = true
		}
	}
	photos.People = len(people)
	photos.MayBeGroups = c.MayBeGroups()
	summary.Photos = photos
	summary.Notes = slices.Concat([]string{c.Origins()}, c.Notes, summary.Notes)
}
