// Package faceband has one function for each command of the faceband program: options in, a folder out.
//
// An option that is left at zero takes the same default as on the command line. Where zero is itself a value that one
// could mean, the field is a pointer, as in Cut: new(0.0). Each type of options is declared beside its command, in a
// package below command, and there go doc shows its fields.
//
// No function prints. Each writes its results aside and moves them into place at the end, so an error or
// a cancelled context leaves the last good result. Photos that had to be skipped are no error; the
// Summary names them.
package faceband

import (
	"context"

	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/command/landmarkscmd"
	"github.com/faceband/faceband/option"
)

// Version is the version of the program and library.
const Version = command.Version

// ErrUsage marks an error in the options themselves, whatever the files hold.
var ErrUsage = option.ErrUsage

// Run holds the options that every command that writes has: Output, Seed and Pool.
type Run = command.Run

// Summary is what a command found.
type Summary = command.Summary

// The parts of a Summary.
type (
	Number        = command.Number
	PhotoSummary  = command.PhotoSummary
	PhotoNote     = command.PhotoNote
	ModelSummary  = command.ModelSummary
	RouteScore    = command.RouteScore
	SpaceSummary  = command.SpaceSummary
	BandVariance  = command.BandVariance
	Statistics    = command.Statistics
	EffectSummary = command.EffectSummary
	TestSummary   = command.TestSummary
	DPrimeSummary = command.DPrimeSummary
	PowerSummary  = command.PowerSummary
)

// LandmarksOptions are the options of Landmarks.
type LandmarksOptions = landmarkscmd.Options

// Landmarks writes the photos' tree of folders, with a landmark file for each photo.
func Landmarks(ctx context.Context, o LandmarksOptions) (Summary, error) {
	return landmarkscmd.Landmarks.Call(ctx, o)
}
