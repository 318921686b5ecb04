package faceband

import (
	"context"

	"github.com/faceband/faceband/command/spacecmd"
)

// SpaceFitOptions are the options of SpaceFit.
type SpaceFitOptions = spacecmd.FitOptions

// SpaceShowOptions are the options of SpaceShow.
type SpaceShowOptions = spacecmd.ShowOptions

// SpaceProjectOptions are the options of SpaceProject.
type SpaceProjectOptions = spacecmd.ProjectOptions

// SpaceAxisOptions are the options of SpaceAxis.
type SpaceAxisOptions = spacecmd.AxisOptions

// SpaceDrawOptions are the options of SpaceDraw.
type SpaceDrawOptions = spacecmd.DrawOptions

// Drawing is a change to a face's scores.
type Drawing = spacecmd.Drawing

// SpaceFit fits a face space to photos, and saves it as one file. It replaces no file but a space.
func SpaceFit(ctx context.Context, o SpaceFitOptions) (Summary, error) {
	return spacecmd.Fit.Call(ctx, o)
}

// SpaceShow writes a space's variance table, its mean face, a picture of each component, and a report.
func SpaceShow(ctx context.Context, o SpaceShowOptions) (Summary, error) {
	return spacecmd.Show.Call(ctx, o)
}

// SpaceProject writes each photo's scores in a space.
func SpaceProject(ctx context.Context, o SpaceProjectOptions) (Summary, error) {
	return spacecmd.Project.Call(ctx, o)
}

// SpaceAxis learns the direction in a space along which faces differ in a trait, and writes axis.npz and a report.
func SpaceAxis(ctx context.Context, o SpaceAxisOptions) (Summary, error) {
	return spacecmd.Axis.Call(ctx, o)
}

// SpaceDraw saves one face with some of its scores changed, as face.png.
func SpaceDraw(ctx context.Context, o SpaceDrawOptions) (Summary, error) {
	return spacecmd.Draw.Call(ctx, o)
}
