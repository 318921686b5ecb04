package taskcmd

import (
	"math"
	"time"

	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/task"
)

func (a *analysis) writeTrials() {
	columns := []string{
		"participant", "trial", "photo", "condition", "response", "correct", "rt_ms",
		"phase", "person", "photo_b", "person_b", "answer", "typed", "verdict", "excluded", "untimed",
		"group", "list", "shown_ms", "height_px", "dropped_frames", "lost_focus", "repeated", "simulated", "provisional",
		"analysed",
	}
	a.Folder.Table("trials.csv", columns, func(add table.AddRow) {
		for _, s := range a.results.Scored {
			p := s.Participant
			first := s.Stimuli[0]
			var second task.Stimulus
			if len(s.Stimuli) > 1 {
				second = s.Stimuli[1]
			}
			add(
				p.ID, s.Response.Trial+1, first.Photo, s.Condition,
				s.Said, unlessStudied(s, correctCell(s)), unlessStudied(s, float32(s.RT)),
				s.Phase, first.Person, second.Photo, second.Person, s.Answer, s.Text, string(s.Verdict), s.Excluded, s.Untimed,
				p.Group, p.List+1, float32(s.Shown), s.Height, s.DroppedFrames, s.LostFocus, s.Repeated, a.simulated, s.Provisional,
				s.Analysed(),
			)
		}
	})
}

// correctCell is empty for an answer that awaits review, or that cannot be right or wrong.
func correctCell(s task.Scored) any {
	if s.Verdict == task.Unsettled || s.Unmarked {
		return nil
	}
	return s.Correct
}

// unlessStudied leaves a cell empty for a face that was only studied.
func unlessStudied(s task.Scored, cell any) any {
	if s.Phase == task.Study {
		return nil
	}
	return cell
}

func (a *analysis) writeParticipants() {
	columns := []string{
		"participant", "group", "list", "started", "trials_done", "finished",
		"window_width", "window_height", "pixels_per_mm", "takeovers", "trials_done_at_takeover",
	}
	a.Folder.Table("participants.csv", columns, func(add table.AddRow) {
		for _, p := range a.results.Participants {
			add(
				p.ID, p.Group, p.List+1, p.Started.Format(time.RFC3339), p.Done, p.Finished(),
				p.Device.Width, p.Device.Height, p.Device.PixelsPerMM, len(p.Takeovers), takeoversCell(p),
			)
		}
	})
}

func (a *analysis) writeCells() {
	columns := []string{"participant", "group", "condition"}
	for _, column := range a.plan.Columns {
		columns = append(columns, column.Name)
	}
	a.Folder.Table("cells.csv", columns, func(add table.AddRow) {
		for _, row := range a.finished {
			p := row.Participant
			for c, cell := range row.Cells {
				if !a.shownTo(p, c) {
					continue
				}
				values := []any{p.ID, p.Group, a.task.Conditions[c]}
				for _, column := range a.plan.Columns {
					values = append(values, column.Of(cell))
				}
				add(values...)
			}
		}
	})
}

func (a *analysis) writeExclusions() {
	a.Folder.Table("exclusions.csv", []string{"participant", "what", "reason"}, func(add table.AddRow) {
		for _, e := range a.exclusions {
			add(e.participant, e.what, e.reason)
		}
	})
}

func (a *analysis) writeStatistics() {
	columns := []string{"measure", "test", "statistic", "df1", "df2", "p", "p_corrected", "effect_size", "apa"}
	a.Folder.Table("statistics.csv", columns, func(add table.AddRow) {
		if a.provisional() {
			add(nil, "none", nil, nil, nil, nil, nil, nil, a.whyUntested())
		}
		for _, e := range a.Effects {
			size := float64(e.PartialEtaSquared)
			add(e.Measure, e.Effect, float64(e.F), float64(e.DF1), float64(e.DF2), float64(e.P), float64(e.PGG), size, e.APA)
		}
		for _, t := range a.Tests {
			add(t.Measure, t.A+" against "+t.B, float64(t.T), nil, float64(t.DF), float64(t.P), float64(t.PHolm), effectSize(t), t.APA)
		}
	})
}

// effectSize is d_z for a paired test, and otherwise d.
func effectSize(t command.TestSummary) float64 {
	if math.IsNaN(float64(t.DZ)) {
		return float64(t.D)
	}
	return float64(t.DZ)
}
