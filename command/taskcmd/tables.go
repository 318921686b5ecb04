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
		"analysed", "timed_out", "block", "repetition", "face_size",
	}
	a.Folder.Table("trials.csv", columns, func(add table.AddRow) {
		for _, s := range a.results.Scored {
			p := s.Participant
			var shown [2]task.Stimulus
			copy(shown[:], s.Stimuli)
			first, second := shown[0], shown[1]
			add(
				p.ID, s.Response.Trial+1, first.Photo, s.Condition,
				s.Said, ifAnswered(s, correctCell(s)), ifAnswered(s, float32(s.RT)),
				s.Phase, first.Person, second.Photo, second.Person, s.Answer, s.Text, string(s.Verdict), s.Excluded, s.Untimed,
				p.Group, p.List+1, float32(s.Shown), s.Height, s.DroppedFrames, s.LostFocus, s.Repeated, a.simulated, s.Provisional,
				s.Analysed(), s.TimedOut, ifTested(s, s.Block+1), ifTested(s, s.Repetition+1), float32(a.task.FaceSizeShown(s.Response)),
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

func ifTested(s task.Scored, cell any) any {
	if s.Phase != task.Test {
		return nil
	}
	return cell
}

// ifAnswered leaves a cell empty for a face that was only studied, and where the deadline passed.
func ifAnswered(s task.Scored, cell any) any {
	if s.Watched || s.TimedOut {
		return nil
	}
	return cell
}

func (a *analysis) writeParticipants() {
	columns := []string{
		"participant", "group", "list", "started", "trials_done", "finished",
		"window_width", "window_height", "pixels_per_mm", "takeovers", "trials_done_at_takeover", "failed_checks", "excluded",
	}
	questions := a.task.Questions()
	for _, q := range questions {
		name := q.Name
		for table.Find(columns, name) >= 0 {
			name = "answer_" + name
		}
		columns = append(columns, name)
	}
	a.Folder.Table("participants.csv", columns, func(add table.AddRow) {
		for _, p := range a.results.Participants {
			var answers []string
			for _, q := range questions {
				answers = append(answers, p.Answers[q.Name])
			}
			add(
				p.ID, p.Group, p.List+1, p.Started.Format(time.RFC3339), p.Done, p.Finished(),
				p.Device.Width, p.Device.Height, p.Device.PixelsPerMM, len(p.Takeovers), takeoversCell(p), p.FailedChecks, p.Excluded,
				answers,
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
