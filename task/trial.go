package task

import (
	"math"
	"math/rand/v2"
	"slices"
)

// Trial is a step of a participant's plan, as the experimenter knows it. It is stored with them, so that their responses keep
// their meaning. What the participant gets of it is its Script.
type Trial struct {
	Phase     string
	Stimuli   []Stimulus
	Condition string
	// Right is the choice that is correct, from 1, in a kind that has one.
	Right int

	// Purpose is empty for a trial of the design itself. An attention check has no stimuli.
	Purpose Purpose
	// Block and Repetition count from 0.
	Block, Repetition int
}

// Script is how a trial is played: a list of screens, and one way to respond. It names no photo, person or condition,
// and no answer of a trial that counts.
type Script struct {
	Screens []Screen `json:"screens"`
	Reply   Reply    `json:"reply"`
	// DeadlineMS, if above zero, ends the trial so long after the timed screen's onset.
	DeadlineMS int `json:"deadline_ms,omitempty"`
	// Right is the choice, from 1, that the feedback of a practice trial tells.
	Right int `json:"right,omitempty"`
	// MMPerPixel, if set, has the size on the screen of one pixel of each of the trial's stimuli.
	MMPerPixel []float64 `json:"mm_per_pixel,omitempty"`
}

// Screen is what is seen for a time. With nothing on it, it is blank.
type Screen struct {
	Cross bool `json:"cross,omitempty"`
	// Pictures stand side by side. They are places among the trial's stimuli.
	Pictures []int `json:"pictures,omitempty"`
	// Mask covers the places of the last pictures with noise.
	Mask bool   `json:"mask,omitempty"`
	Text string `json:"text,omitempty"`
	// Timed marks the one screen from whose onset a response is taken and timed.
	Timed bool `json:"timed,omitempty"`
	// MS is the duration in milliseconds. From the timed screen on, 0 lasts until the response.
	MS int `json:"ms"`
}

// Way is a way to respond.
type Way string

// The ways to respond. A trial with ByWatching ends with its last screen.
const (
	ByWatching Way = "watching"
	ByChoice   Way = "choice"
	ByNumber   Way = "number"
	ByText     Way = "text"
	ByPiles    Way = "piles"
)

// Reply is what a trial asks of the participant.
type Reply struct {
	By Way `json:"by"`
	// Question stands with choices, a scale, a field for text, or the piles.
	Question string   `json:"question,omitempty"`
	Choices  []Choice `json:"choices,omitempty"`
	// Lowest and Highest are the ends of a scale of whole numbers.
	Lowest  int `json:"lowest"`
	Highest int `json:"highest"`
	// Ends has the words at the lowest number and at the highest.
	Ends []string `json:"ends,omitempty"`
}

// Choice is a button and its key.
type Choice struct {
	Label string `json:"label"`
	Key   string `json:"key"`
	// Ask, if set, is a question that follows this choice, and is answered in text.
	Ask string `json:"ask,omitempty"`
	// Picture, if set, is the place from 1 of a stimulus that is itself the button.
	Picture int `json:"picture,omitempty"`
}

// Response is what a participant did in one trial.
type Response struct {
	Trial int `json:"trial"` // from 0

	// Choice counts from 1, and is 0 where there was none to make.
	Choice int     `json:"choice"`
	Number float64 `json:"number,omitempty"`
	Text   string  `json:"typed"`
	// Piles has a number, from 1, for each of the trial's stimuli.
	Piles []int `json:"piles"`

	// RT runs from the frame that showed the timed screen to the response, and Shown is how long that screen was there.
	// Both are in milliseconds.
	RT    float64 `json:"rt_ms"`
	Shown float64 `json:"shown_ms"`
	// Height is the stimulus's on the screen, in CSS pixels.
	Height        float64 `json:"height_px"`
	DroppedFrames int     `json:"dropped_frames"`
	LostFocus     bool    `json:"lost_focus"`
	// Repeated is true where the page was reloaded after the stimulus had been shown.
	Repeated bool `json:"repeated"`
	// TimedOut is true where the deadline passed. There is then no answer.
	TimedOut bool `json:"timed_out,omitempty"`
	// SizeShare is the share of the script's MMPerPixel that the window had room for, or 0 without those.
	SizeShare float64 `json:"size_share,omitempty"`
}

// maxText is the longest typed answer, in bytes.
const maxText = 2000

// allows reports whether a page that played the script could have sent the response.
func (script Script) allows(r Response, stimuli int) bool {
	reply := script.Reply
	if r.TimedOut {
		reply = Reply{By: ByWatching}
	}
	plausibleTiming := min(r.RT, r.Shown, r.Height) >= 0 && max(r.RT, r.Shown, r.Height) < 1e10 && r.DroppedFrames >= 0
	return plausibleTiming &&
		r.SizeShare >= 0 && r.SizeShare <= 1 &&
		(!r.TimedOut || script.DeadlineMS > 0) &&
		reply.allowsChoice(r.Choice) &&
		reply.allowsNumber(r.Number) &&
		reply.allowsText(r.Text, r.Choice) &&
		reply.allowsPiles(r.Piles, stimuli)
}

func (reply Reply) allowsChoice(choice int) bool {
	if reply.By != ByChoice {
		return choice == 0
	}
	return choice >= 1 && choice <= len(reply.Choices)
}

func (reply Reply) allowsNumber(number float64) bool {
	if reply.By != ByNumber {
		return number == 0
	}
	return number == math.Round(number) && number >= float64(reply.Lowest) && number <= float64(reply.Highest)
}

// allowsText takes a choice that is allowed.
func (reply Reply) allowsText(text string, choice int) bool {
	asked := reply.By == ByText || reply.By == ByChoice && reply.Choices[choice-1].Ask != ""
	return text == "" || asked && len(text) <= maxText
}

func (reply Reply) allowsPiles(piles []int, cards int) bool {
	if reply.By != ByPiles {
		return len(piles) == 0
	}
	return len(piles) == cards && !slices.ContainsFunc(piles, func(pile int) bool { return pile < 1 || pile > cards })
}

// Seat is a participant's place in the design.
type Seat struct {
	// List is from 0, and Round is how many of the group had that list before.
	List, Round int
	// Random is the participant's own.
	Random *rand.Rand
}

// Shuffled puts trials into the participant's own order, in place.
func (seat Seat) Shuffled(trials []Trial) []Trial {
	seat.Random.Shuffle(len(trials), func(i, j int) { trials[i], trials[j] = trials[j], trials[i] })
	return trials
}

// Lists is the number of lists over which conditions are rotated.
func (t *Task) Lists() int { return t.Kind.Lists(t) }

// AfterCross is the screens of a usual trial: a cross, and then all its pictures for so many milliseconds.
func (t *Task) AfterCross(trial Trial, ms int) []Screen {
	return []Screen{
		{Cross: true, MS: FixationMS.In(t.Settings)},
		{Pictures: allPictures(trial), Timed: true, MS: ms},
	}
}

func allPictures(trial Trial) []int {
	places := make([]int, len(trial.Stimuli))
	for i := range places {
		places[i] = i
	}
	return places
}
