package faceband

import (
	"context"

	"github.com/faceband/faceband/command/replicatecmd"
)

// ReplicateOptions are the options of Replicate.
type ReplicateOptions = replicatecmd.Options

// Replicate runs every analysis of both papers that the photos allow, and writes claims.csv and a report.
// It makes the experiments that need people, and takes their responses when it is run again into the same folder.
func Replicate(ctx context.Context, o ReplicateOptions) (Summary, error) {
	return replicatecmd.Replicate.Call(ctx, o)
}
