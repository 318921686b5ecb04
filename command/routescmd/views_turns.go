package routescmd

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/internal/table"
)

// ViewChange is a photo in some view and one of its person in the learnt view, by their places in a collection.
type ViewChange struct {
	View          string
	Learnt, Probe int
}

// TestedView is a view of the probes.
type TestedView struct {
	Name string
	// Degrees is its turn from the learnt view, or NaN.
	Degrees float64
}

func (v TestedView) has(label string) bool { return table.ValueKey(label) == table.ValueKey(v.Name) }

// leastAngle counts as a turn, in degrees. Labels that differ by less are codes.
const leastAngle = 10

// TurnsOfViews gives each view its turn from the one that learn names. The turns are those of the labels if these are angles
// that the faces bear out. Otherwise they are measured from the landmarks.
func TurnsOfViews(c *collection.Collection, learn string, changes []ViewChange) (views []TestedView, measured bool) {
	var labels []string
	for _, change := range changes {
		labels = append(labels, change.View)
	}
	names := table.SortedLevels(labels)
	for _, name := range names {
		view := TestedView{Name: name}
		view.Degrees = measureTurn(c, view, changes)
		views = append(views, view)
	}
	labelled := degreesByLabel(learn, names)
	if labelled == nil || !slices.EqualFunc(views, labelled, TestedView.mayBeTurnedBy) {
		return views, true
	}
	for k := range views {
		views[k].Degrees = labelled[k]
	}
	return views, false
}

// mayBeTurnedBy is false for a label that is far from the measured turn, as the number of a camera is.
func (v TestedView) mayBeTurnedBy(label float64) bool {
	// Landmarks understate a turn towards the profile, so all turns past the furthest count as alike.
	const furthest, slack = 60, 25
	miss := min(furthest, math.Abs(label)) - min(furthest, math.Abs(v.Degrees))
	return math.IsNaN(miss) || math.Abs(miss) <= slack
}

// degreesByLabel gives each view's turn from the learnt one. It is nil unless the labels can be angles of yaw.
func degreesByLabel(learn string, views []string) (degrees []float64) {
	column, learnt := splitView(learn)
	column = table.Key(column)
	if column != "view" && column != "angle" && !strings.Contains(column, "yaw") {
		return nil
	}
	var angles []float64
	for _, label := range append([]string{learnt}, views...) {
		angle, err := strconv.ParseFloat(table.ValueKey(label), 64)
		if err != nil {
			return nil
		}
		angles = append(angles, angle)
	}
	if slices.Max(angles)-slices.Min(angles) < leastAngle {
		return nil
	}
	for _, angle := range angles[1:] {
		degrees = append(degrees, math.Remainder(angle-angles[0], 360))
	}
	return degrees
}

// measureTurn is how far the yaw of a view's photos lies, on average, from that of their people's learnt ones.
// A view may hold turns to both sides, so the size is the mean of the sizes.
func measureTurn(c *collection.Collection, view TestedView, changes []ViewChange) float64 {
	var turns, sizes []float64
	for _, change := range changes {
		turn := c.Photos[change.Probe].Pose.Yaw - c.Photos[change.Learnt].Pose.Yaw
		if view.has(change.View) && !math.IsNaN(turn) {
			turns = append(turns, turn)
			sizes = append(sizes, math.Abs(turn))
		}
	}
	return math.Copysign(stat.Mean(sizes, nil), stat.Mean(turns, nil))
}
