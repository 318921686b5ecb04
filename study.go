package faceband

import (
	"context"
	"slices"
	"strings"

	"github.com/faceband/faceband/command/studycmd"
)

// StudyOptions are the options of Study.
type StudyOptions = studycmd.Options

// DemoOptions are the options of Demo.
type DemoOptions = studycmd.DemoOptions

// LayersOptions are the options of Layers.
type LayersOptions = studycmd.LayersOptions

// The models that a study can run, and those that it runs unless told otherwise.
var (
	Models        = slices.Clone(modelsOption.Choices)
	DefaultModels = strings.Split(modelsOption.Default, ",")

	modelsOption = studycmd.Study.Declaration().Find("models")
)

// Study measures what carries identity in the photos, and writes tables, figures and a report.
func Study(ctx context.Context, o StudyOptions) (Summary, error) {
	return studycmd.Study.Call(ctx, o)
}

// Demo draws fictional people from the built-in space, saves them as ordinary photos under photos/, and runs the whole
// of Study on those files.
func Demo(ctx context.Context, o DemoOptions) (Summary, error) {
	return studycmd.Demo.Call(ctx, o)
}

// Layers lists the layers of a network that a study can use. It writes nothing.
func Layers(o LayersOptions) (Summary, error) {
	return studycmd.Layers.Call(context.Background(), o)
}
