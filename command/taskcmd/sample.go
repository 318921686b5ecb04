package taskcmd

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/task"
)

// This file says who was analysed, and what became of their trials.

func (a *analysis) sampleMethods() string {
	analysed := prose.Count(len(a.finished), "participant")
	sentences := []string{"We analysed the " + analysed + " who finished."}
	if a.task.Excludes() {
		finished := prose.Count(len(a.finished)+a.results.Excluded(), "participant")
		sentences = []string{"In all, " + finished + " finished.", a.excludedSentence()}
	}
	for _, q := range a.task.Questions() {
		sentences = append(sentences, a.describeAnswers(q))
	}
	sentences = append(sentences, a.secondLooksSentence(), a.shrunkSentence())
	return strings.Join(slices.DeleteFunc(sentences, func(sentence string) bool { return sentence == "" }), " ")
}

func (a *analysis) excludedSentence() string {
	text := "No participant was excluded"
	if excluded := a.results.Excluded(); excluded > 0 {
		text = fmt.Sprintf("The rules excluded %s, which left %s", prose.Count(excluded, "participant"), prose.Number(len(a.finished)))
	}
	var tests, lost int
	for _, s := range a.results.Scored {
		if s.Phase != task.Test || !s.Participant.Finished() || s.Participant.Excluded != "" {
			continue
		}
		tests++
		if s.Lost {
			lost++
		}
	}
	if lost > 0 {
		text += fmt.Sprintf("; %s of their %s (%s%%) fell outside the limits of time",
			prose.Number(lost), prose.Count(tests, "trial"), prose.Decimal(100*float64(lost)/float64(tests), 1))
	}
	return text + "."
}

// describeAnswers is empty for a question that takes text, or that nobody answered.
func (a *analysis) describeAnswers(q task.Question) string {
	var numbers []float64
	counts := map[string]int{}
	for _, row := range a.finished {
		answer := row.Participant.Answers[q.Name]
		counts[answer]++
		if number, err := strconv.ParseFloat(answer, 64); err == nil {
			numbers = append(numbers, number)
		}
	}
	var parts []string
	for _, choice := range q.Choices {
		if counts[choice] > 0 {
			parts = append(parts, fmt.Sprintf("“%s” %s", choice, prose.Number(counts[choice])))
		}
	}
	if q.Range != nil && len(numbers) > 0 {
		e := estimateFrom(numbers)
		parts = append(parts, "M = "+prose.Decimal(e.mean, 1))
		if e.n > 1 {
			parts = append(parts, "SD = "+prose.Decimal(e.sd, 1))
			parts = append(parts, fmt.Sprintf("range %.0f to %.0f", slices.Min(numbers), slices.Max(numbers)))
		}
	}
	if parts == nil {
		return ""
	}
	if counts[""] > 0 {
		parts = append(parts, "no answer from "+prose.Number(counts[""]))
	}
	return fmt.Sprintf("They reported their %s (%s).", strings.ReplaceAll(q.Name, "_", " "), strings.Join(parts, ", "))
}

// shrunkSentence is empty unless some window had no room for the face's size.
func (a *analysis) shrunkSentence() string {
	const tolerance = 0.98
	trials := a.results.Included()
	shrunk := slices.DeleteFunc(slices.Clone(trials), func(s *task.Scored) bool { return s.SizeShare == 0 || s.SizeShare >= tolerance })
	if len(shrunk) == 0 {
		return ""
	}
	least := 1.0
	for _, s := range shrunk {
		least = min(least, s.SizeShare)
	}
	return fmt.Sprintf("For %s, in %s of all %s, the window was too small for the set size, and faces shrank to as little as %.0f%% of it.",
		prose.Count(len(byParticipant(shrunk)), "participant"), prose.Number(len(shrunk)), prose.Count(len(trials), "trial"), 100*least)
}
