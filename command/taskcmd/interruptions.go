package taskcmd

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/task"
)

// noteStudyTime lists a face that was not studied for the planned time.
func (a *analysis) noteStudyTime(s task.Scored) {
	if s.Untimed == "" {
		return
	}
	outcome := "still counts"
	if s.Repeated && a.task.DropsSecondLooks() {
		outcome = "is left out"
	}
	a.exclude(s.Participant, "the study time of "+nameOfTrial(s),
		s.Untimed+", so the face was seen for an unknown time; its test trial "+outcome)
}

// secondLooksSentence is empty unless a reload has cost a trial of someone who is analysed.
func (a *analysis) secondLooksSentence() string {
	count := 0
	for _, s := range a.results.Scored {
		if s.SecondLook && s.Participant.Finished() && s.Participant.Excluded == "" {
			count++
		}
	}
	if count == 0 {
		return ""
	}
	return fmt.Sprintf("We left out %s whose pictures a reload of the page had shown again.", prose.Count(count, "trial"))
}

// takeoversCell lists how many trials were done each time that another browser carried a session on.
func takeoversCell(p *task.Participant) string {
	var done []string
	for _, trials := range p.Takeovers {
		done = append(done, strconv.Itoa(trials))
	}
	return strings.Join(done, "; ")
}

// takeoverCautions names those whose responses came from more than one browser.
func (a *analysis) takeoverCautions() []string {
	const mostNamed = 10
	var ids []string
	for _, p := range a.results.Participants {
		if len(p.Takeovers) > 0 {
			ids = append(ids, "“"+p.ID+"”")
		}
	}
	if ids == nil {
		return nil
	}
	sessions := prose.Count(len(ids), "session")
	if len(ids) > mostNamed {
		ids = append(ids[:mostNamed], prose.Count(len(ids)-mostNamed, "other"))
	}
	return []string{fmt.Sprintf("Another browser took over %s, which may thus hold two people's responses: %s. "+
		"See takeovers in participants.csv.", sessions, prose.List(ids))}
}
