package faceband

import (
	"context"

	"github.com/faceband/faceband/command/taskcmd"
)

// The options of the functions for tasks.
type (
	TaskNewOptions      = taskcmd.NewOptions
	TaskServeOptions    = taskcmd.ServeOptions
	TaskSimulateOptions = taskcmd.SimulateOptions
	TaskAnalyseOptions  = taskcmd.AnalyseOptions
	TaskExportOptions   = taskcmd.ExportOptions
)

// TaskNew writes a task's folder: task.toml, the stimuli and their table.
func TaskNew(ctx context.Context, o TaskNewOptions) (Summary, error) {
	return taskcmd.New.Call(ctx, o)
}

// TaskServe runs a task until the context ends.
func TaskServe(ctx context.Context, o TaskServeOptions) (Summary, error) {
	return taskcmd.Serve.Call(ctx, o)
}

// TaskSimulate lets model observers take a task. Their responses replace any earlier simulation, in a file of their own.
func TaskSimulate(ctx context.Context, o TaskSimulateOptions) (Summary, error) {
	return taskcmd.Simulate.Call(ctx, o)
}

// TaskAnalyse scores a task's responses, and writes tidy tables and a report.
func TaskAnalyse(ctx context.Context, o TaskAnalyseOptions) (Summary, error) {
	return taskcmd.Analyse.Call(ctx, o)
}

// TaskExport writes stimuli and condition tables for another program.
func TaskExport(ctx context.Context, o TaskExportOptions) (Summary, error) {
	return taskcmd.Export.Call(ctx, o)
}
