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

// Number is a float that is null in JSON when it is not defined.
type Number = command.Number

// PhotoSummary says what became of the photos.
type PhotoSummary = command.PhotoSummary

// PhotoNote gives the reason for a photo's status.
type PhotoNote = command.PhotoNote

// ModelSummary is a row of models.csv.
type ModelSummary = command.ModelSummary

// RouteScore is a row of scores.csv from RoutesMatch.
type RouteScore = command.RouteScore

// SpaceSummary describes a space.
type SpaceSummary = command.SpaceSummary

// BandVariance is the share of each part's variance in a band.
type BandVariance = command.BandVariance

// Statistics is the part of a Summary that tests fill.
type Statistics = command.Statistics

// EffectSummary is a row of an analysis of variance.
type EffectSummary = command.EffectSummary

// TestSummary is a t test.
type TestSummary = command.TestSummary

// DPrimeSummary is the sensitivity in one subject's trials of one condition.
type DPrimeSummary = command.DPrimeSummary

// PowerSummary is a sample with its power.
type PowerSummary = command.PowerSummary

// LandmarksOptions are the options of Landmarks.
type LandmarksOptions = landmarkscmd.Options

// Landmarks writes the photos' tree of folders, with a landmark file for each photo.
func Landmarks(ctx context.Context, o LandmarksOptions) (Summary, error) {
	return landmarkscmd.Landmarks.Call(ctx, o)
}
