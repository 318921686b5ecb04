package job

import (
	"context"

	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/option"
)

// Keeping is the options of a command that leaves folders of the user's inside its own. A rerun neither checks nor touches them.
type Keeping interface{ Kept() []string }

func keptBy(options any) []string {
	if keeping, keeps := options.(Keeping); keeps {
		return keeping.Kept()
	}
	return nil
}

// Inside is the Run of a command that writes to a folder of this job's, named by a path with /.
// What it writes is discarded unless the job's Folder is told to Adopt or Keep it.
func (j *Job) Inside(name string) command.Run {
	return command.Run{Output: j.Folder.Aside(name), Seed: j.Seed, Pool: j.Pool}
}

// Call runs a command for a job. Its errors still name options in braces, for the front end to spell.
func Call[O any](ctx context.Context, j *Job, c *command.Of[O], options O) (command.Summary, error) {
	return c.Execute(ctx, option.ValuesOf(&options), command.Watcher{Progress: j.Pool.Progress})
}
