package faceband

import (
	"context"

	"github.com/faceband/faceband/command/routescmd"
)

// RoutesOptions are the options that every command of the two-route model has.
type RoutesOptions = routescmd.RoutesOptions

// RoutesMatch compares two pictures, which are the options' two Paths.
func RoutesMatch(ctx context.Context, o RoutesOptions) (Summary, error) {
	return routescmd.Match.Call(ctx, routescmd.MatchOptions{RoutesOptions: o})
}

// RoutesOldNewOptions are the options of RoutesOldNew.
type RoutesOldNewOptions = routescmd.OldNewOptions

// RoutesOldNew runs the paper's old/new experiment on the model, with its controls. The one path may also be the folder
// of an old/new task.
func RoutesOldNew(ctx context.Context, o RoutesOldNewOptions) (Summary, error) {
	return routescmd.OldNew.Call(ctx, o)
}

// RoutesViewsOptions are the options of RoutesViews.
type RoutesViewsOptions = routescmd.ViewsOptions

// RoutesViews learns each person in one view, and names them in every other.
func RoutesViews(ctx context.Context, o RoutesViewsOptions) (Summary, error) {
	return routescmd.Views.Call(ctx, o)
}
