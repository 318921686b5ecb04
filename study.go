package faceband

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/identity"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/judgement"
	"github.com/faceband/faceband/photo"
	"github.com/faceband/faceband/routes"
	"github.com/faceband/faceband/rsa"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/study"
)

// StudyOptions are the options of Study.
type StudyOptions struct {
	Run
	collection.Options
	// Space is a space's file; empty is the built-in space.
	Space string `json:"space"`
	// Models lists the models to run; empty is DefaultModels.
	Models  []string         `json:"models"`
	Network identity.Options `json:"network"`
	// Features is a file that stands in for a network: what some other model made of each photo.
	Features string `json:"features,omitempty"`
	// Judgements are files, or folders of files, of people's judgements.
	Judgements []string          `json:"judgements,omitempty"`
	Columns    judgement.Options `json:"judgement_columns"`
}

// The models that a study can run, and those that it runs unless told otherwise.
var (
	Models        = []string{"space", "network", "routes"}
	DefaultModels = Models[:2]
)

func (o StudyOptions) runs(model string) bool { return slices.Contains(o.Models, model) }

func (o StudyOptions) check() error {
	for _, model := range o.Models {
		if !slices.Contains(Models, model) {
			return fmt.Errorf("--models: there is no model %q; choose from %s", model, prose.List(Models))
		}
	}
	switch n := o.Network; {
	case !o.runs("network") && (n.File != "" || o.Features != "" || n.Target != "" || n.Layers != nil):
		return fmt.Errorf("--models %s leaves out the network that other options describe; add network", prose.List(o.Models))
	case o.Features != "" && n.File != "":
		return fmt.Errorf("give --network or --features, not both")
	}
	return cmp.Or(o.Network.Check(), o.Columns.Check())
}

// ModelSummary is a row of models.csv.
type ModelSummary struct {
	Model   string `json:"model"`
	AUC     Number `json:"auc"`
	DPrime  Number `json:"dprime"`
	Low     Number `json:"low"`
	High    Number `json:"high"`
	Removed *int   `json:"removed,omitempty"`
}

// Study measures what carries identity in the photos, and writes tables, figures and a report.
func Study(ctx context.Context, o StudyOptions) (Summary, error) {
	if len(o.Models) == 0 {
		o.Models = DefaultModels
	}
	if err := o.check(); err != nil {
		return Summary{}, usageError{err}
	}
	return inFolder(ctx, "study", o.Run, o, func(j *job) error { return (&studyJob{job: j, options: o}).run(ctx) })
}

// studyJob is a study under way.
type studyJob struct {
	*job
	options     StudyOptions
	results     report.Study
	projections projections
	judgements  []*judgement.Data
	layers      *layers            // nil without a network or features
	features    []*routes.Features // for each place in the collection; nil without the routes
	// kept has the similarities of the models outside the space, for the table of pairs.
	kept []namedPairs
	// writePairs writes that table, which is long, while the figures are drawn. It may be nil.
	writePairs func()
}

type namedPairs struct {
	name string
	rsa.Pairs
}

func (j *studyJob) run(ctx context.Context) error {
	defer func() { j.layers.discard() }()
	for _, step := range []func(context.Context) error{j.readJudgements, j.openLayers, j.readFaces, j.sweep, j.compare, j.predictAttributes, j.writeTables, j.illustrate} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	page := j.results.Page()
	page.Alongside(j.layers.discard) // freeing a large scratch file takes a while
	if j.writePairs != nil {
		page.Alongside(j.writePairs)
	}
	return j.writeReport(ctx, page)
}

func (j *studyJob) sweep(ctx context.Context) (err error) {
	r := &j.results
	r.Version, r.Seed, r.Design = Version, j.Seed, rsa.NewDesign(r.Photos.People, r.Photos.Pictures(), j.Seed)
	if r.RanSpace = j.options.runs("space"); !r.Design.Comparable() {
		return nil
	}
	if r.Judge = study.NewJudge(r.Design, j.Seed); r.RanSpace {
		r.Space, err = study.Sweep(ctx, j.Pool, r.Photos, r.Judge, j.Seed)
	}
	return err
}

// readFaces decodes each photo once, for all models.
func (j *studyJob) readFaces(ctx context.Context) error {
	s, err := j.openSpace(j.options.Space)
	if err != nil {
		return err
	}
	if !study.Sweepable(s) {
		return fmt.Errorf("%s has under 3 components, too few to correlate photos on; fit it to more photos", j.options.Space)
	}
	c, err := collection.Open(j.options.Options, s.Layout)
	if err != nil {
		return err
	}
	if n := len(c.Usable()); n > study.MaxPhotos {
		return fmt.Errorf("%s is over the limit of %s in one study; choose some with --where, or get their scores with space project", prose.Count(n, "photo"), prose.Number(study.MaxPhotos))
	}
	pool, err := j.layers.begin(c, j.Pool)
	if err != nil {
		return err
	}
	if j.options.runs("routes") {
		j.features = make([]*routes.Features, len(c.Photos))
	}
	prints := make([]study.Print, len(c.Photos))
	if j.projections, err = project(ctx, pool, "Reading faces", c, s, func(i int, f face.Face) error {
		prints[i] = study.NewPrint(s, f)
		return cmp.Or(j.layers.see(c, i, f), j.extractFeatures(c, i, f))
	}); err != nil {
		return err
	}
	var scores []space.Scores
	for _, i := range c.Usable() {
		scores = append(scores, j.projections[i].Scores)
	}
	j.results.Collection, j.results.Photos = c, studyPhotos(c, s, scores)
	if j.results.Photos.Prints = study.Pick(prints, c.Usable()); !j.options.runs("space") {
		return nil
	}
	return j.results.Photos.CheckOverlap()
}

// studyPhotos takes the scores of the usable photos.
func studyPhotos(c *collection.Collection, s *space.Space, scores []space.Scores) study.Photos {
	usable := c.Usable()
	photos := study.Photos{Space: s, Scores: scores, Sources: make([]string, len(usable)), Prints: make([]study.Print, len(usable))}
	for _, p := range study.Pick(c.Photos, usable) {
		photos.Names, photos.People, photos.Hashes = append(photos.Names, p.Name), append(photos.People, p.Person), append(photos.Hashes, p.Hash)
	}
	if sources, err := c.Column("source"); err == nil {
		// A source such as "Flickr", which several people share and which names no file, is no original picture.
		sources, personOf := study.Pick(sources, usable), map[string]string{}
		for i, source := range sources {
			if person, seen := personOf[source]; seen && person != photos.People[i] && source != "" && !photo.Named(source) {
				c.Notes = append(c.Notes, fmt.Sprintf("The column source is not taken for each photo's original, since several people share %q.", source))
				return photos
			}
			personOf[source] = photos.People[i]
		}
		photos.Sources = sources
	}
	return photos
}
