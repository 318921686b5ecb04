package collection

import (
	"slices"
	"strings"

	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/landmark"
)

var poseNames = []string{"yaw", "pitch", "roll"}

// measuredPrefix sets a measured angle apart from a user's column of the same name.
const measuredPrefix = "measured_"

// PoseColumns names the columns for yaw, pitch and roll. The user's own columns keep their names, so these give way.
func (c *Collection) PoseColumns() []string {
	names := slices.Clone(poseNames)
	for i := range names {
		for table.Find(c.Columns, names[i]) >= 0 {
			names[i] = measuredPrefix + names[i]
		}
	}
	return names
}

// isMeasuredPose reports whether a column is one of a run's PoseColumns. They stand between points_from and confidence,
// where no column of the user's is ever written.
func isMeasuredPose(columns []string, column int) bool {
	name := strings.ReplaceAll(columns[column], measuredPrefix, "")
	return slices.Contains(poseNames, name) &&
		slices.Contains(columns[:column], "points_from") && slices.Contains(columns[column:], "confidence")
}

// poseOf measures a photo that has just been read.
func (c *Collection) poseOf(p *Photo) landmark.Pose {
	if c.Faceless || !showsWholeFace(p.History) {
		return landmark.UnknownPose()
	}
	return c.Layout.Pose(p.Points)
}
