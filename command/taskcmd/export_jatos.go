package taskcmd

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/faceband/faceband/internal/jatos"
	"github.com/faceband/faceband/internal/job"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/task"
)

const (
	forJATOS  = "jatos"
	studyFile = "study.jzip"
	// exportedSettings lets a user undo a change that would keep the results out of the task.
	exportedSettings = "exported-" + task.SettingsFile
)

// exportForJATOS packs our own player, where other programs get tables.
func exportForJATOS(ctx context.Context, j *job.Job, dir string) error {
	t, err := task.Open(dir)
	if err != nil {
		return err
	}
	study, err := jatos.NewStudy(t)
	if err != nil {
		return err
	}
	if err := j.Folder.Write(studyFile, func(w io.Writer) error { return study.Write(ctx, j.Pool, w) }); err != nil {
		return err
	}
	settings, err := os.ReadFile(filepath.Join(dir, task.SettingsFile))
	if err != nil {
		return err
	}
	j.Findings = []string{
		fmt.Sprintf("Wrote %s, with %s. In JATOS, import it as a study.", studyFile, prose.Count(t.Lists(), "list")),
		fmt.Sprintf("Leave the design of %[1]s as it is, and read the results into it with: faceband task import %[1]s FILE", dir),
	}
	return j.Folder.Bytes(exportedSettings, settings)
}
