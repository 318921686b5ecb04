package command

import (
	"math"
	"strconv"

	"github.com/faceband/faceband/identity"
	"github.com/faceband/faceband/space"
)

// Summary is what a command found. Each command fills the parts that it has.
type Summary struct {
	Command string `json:"command"`
	Output  string `json:"output"`
	// Open is the file or folder to look at first.
	Open     string   `json:"open"`
	Findings []string `json:"findings"`
	Notes    []string `json:"notes,omitempty"`
	// Skipped names the input other than photos that could not be used.
	Skipped []string `json:"skipped,omitempty"`
	Statistics
	Routes []RouteScore         `json:"routes,omitempty"`
	Layers []identity.LayerInfo `json:"layers,omitempty"`
	Photos *PhotoSummary        `json:"photos,omitempty"`
	Space  *SpaceSummary        `json:"space,omitempty"`
	Models []ModelSummary       `json:"models,omitempty"`
	Steps  []StepSummary        `json:"steps,omitempty"`
	// Text is the content of a file that the command gives, and has not written.
	Text string `json:"text,omitempty"`
}

// StepSummary says what became of a recipe's step.
type StepSummary struct {
	Line    int    `json:"line"`
	Command string `json:"command"`
	Output  string `json:"output"`
	// Status is "ran", "unchanged", "kept" for a task with responses or edits, or "waiting" for responses.
	Status string `json:"status"`
}

// AllSkipped names each photo or other input that could not be used, with the reason.
func (s Summary) AllSkipped() []string {
	var all []string
	if s.Photos != nil {
		for _, p := range s.Photos.Skipped {
			all = append(all, p.Photo+": "+p.Note)
		}
	}
	return append(all, s.Skipped...)
}

// PhotoSummary says what became of the photos.
type PhotoSummary struct {
	Used            int         `json:"used"`
	People          int         `json:"people"`
	MayBeGroups     bool        `json:"may_be_groups,omitempty"` // People counts folders, whose faces were not compared
	Layout          string      `json:"layout"`
	AutomaticPoints int         `json:"automatic_points"`
	PointsFromFiles int         `json:"points_from_files"`
	Excluded        int         `json:"excluded"` // on purpose, by the table
	Flagged         []PhotoNote `json:"flagged"`
	Skipped         []PhotoNote `json:"skipped"` // against the user's wish
}

// PhotoNote gives the reason for a photo's status.
type PhotoNote struct {
	Photo string `json:"photo"`
	Note  string `json:"note"`
}

// ModelSummary is a row of models.csv.
type ModelSummary struct {
	Model   string `json:"model"`
	AUC     Number `json:"auc"`
	DPrime  Number `json:"dprime"`
	Low     Number `json:"low"`
	High    Number `json:"high"`
	Removed *int   `json:"removed,omitempty"`
	// Ceiling is true where the model made no error. Low is then all that is known of d′.
	Ceiling bool `json:"ceiling"`
	// Cut is "cross-validated" or "fixed", for a band. DPrimeAtRemoved is the sweep's d′ at the step Removed.
	Cut             string  `json:"cut,omitempty"`
	DPrimeAtRemoved *Number `json:"dprime_at_removed,omitempty"`
}

// RouteScore is a row of scores.csv from a match of two faces.
type RouteScore struct {
	Route   string `json:"route"`
	Matches int    `json:"matches"`
	Score   Number `json:"score"`
}

// SpaceSummary describes a space.
type SpaceSummary struct {
	space.Description
	ShapeComponents   int            `json:"shape_components"`
	TextureComponents int            `json:"texture_components"`
	IdentityAxes      int            `json:"identity_axes"`
	Variance          []BandVariance `json:"variance"`
}

// BandVariance is the share of each part's variance in components First to Last.
type BandVariance struct {
	First   int    `json:"first"`
	Last    int    `json:"last"`
	Shape   Number `json:"shape"`
	Texture Number `json:"texture"`
}

// Number is a float that is null in JSON when it is not defined.
type Number float64

// MarshalJSON implements json.Marshaler.
func (n Number) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(n)) || math.IsInf(float64(n), 0) {
		return []byte("null"), nil
	}
	return strconv.AppendFloat(nil, float64(n), 'g', 8, 64), nil
}
