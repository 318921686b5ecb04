package task

// Phrase is the key of a text that participants read.
type Phrase string

// phrases has every text that participants read and that is no setting of task.toml. A task may reword them in its PhrasesFile.
// The words in braces are filled in.
var phrases = map[Phrase]string{
	"language":  "en",
	"direction": "ltr",

	// Coming and going.
	"loading":         "Loading. If this takes long, check your connection and reload the page.",
	"needs_script":    "This page needs JavaScript.",
	"agree":           "I agree to take part",
	"disagree":        "I do not agree",
	"declined":        "Nothing has been stored. You may close this page.",
	"which_group":     "Which group are you in?",
	"begun_here":      "A session was begun in this browser.",
	"continue_it":     "Continue it",
	"finished_here":   "A session was finished in this browser.",
	"show_its_end":    "Show its last page",
	"new_participant": "I am a new participant",
	"is_this_you":     "Someone has already begun this study as “{id}”, in another browser. Is this you, carrying on?",
	"this_is_me":      "Yes, I am carrying on",
	"this_is_not_me":  "No, that was someone else",
	"start":           "Start",
	"continue":        "Continue",
	"waiting":         "The connection was lost, or is slow. Trying again; nothing that you did is lost.",
	"ready":           "The study can go on now. Are you ready?",
	"i_am_ready":      "I am ready",

	// The opening questions.
	"questions":    "First, a few questions about you. You may leave any of them open.",
	"number_range": "Please give a whole number from {lowest} to {highest}, or leave this open.",
	"no_answer":    "I would rather not say",

	// Practice, breaks and checks.
	"practice":       "This part is for practice, and does not count.",
	"practice_over":  "That was the practice. From now on your answers count.",
	"feedback_right": "Right.",
	"feedback_wrong": "Wrong. The right answer was “{answer}”.",
	"too_slow":       "Too slow. Please answer sooner.",
	"rest":           "You have done block {block} of {blocks}. Take a short break, and go on when you are ready.",
	"rest_left":      "You can go on in {seconds} s.",
	"attention":      "To show that you are paying attention, choose “{answer}”.",

	// The size of the screen.
	"calibration":      "The size of your screen",
	"match_long_side":  "Hold a bank card against the screen, and move the slider until the box is as wide as the card.",
	"match_short_side": "Hold a bank card upright against the screen, and move the slider until the box is as wide as the card's short side.",
	"keep_distance":    "Then sit {distance} cm from the screen, and do not zoom the page.",
	"keep_zoom":        "Then do not zoom the page.",
	"box_width":        "The box's width",

	// Responding.
	"press_keys": "Press {keys}, or use the buttons.",
	"key_for":    `{key} for "{label}"`,
	"and":        "{first} and {last}",
	"comma":      ", ",
	"space_bar":  "Space",
	"type_name":  "Type their name, or describe who they are.",

	// Sorting.
	"sort_by_person": "Put each person's photos in a pile of their own.",
	"sort_by_touch":  "Tap a photo and then a pile, or hold a photo to drag it.",
	"left_to_sort":   "{count} left to sort.",
	"all_sorted":     "All are sorted. You can still move photos.",
	"photo":          "Photo {number}",
	"pile":           "Pile {number}",
	"new_pile":       "New pile",
	"unsorted":       "Not yet sorted",
	"smaller":        "Smaller photos",
	"larger":         "Larger photos",
	"undo":           "Undo",
	"finish":         "Finish",

	// Refusals.
	"id_missing":      "This link lacks your participant id. Please use the link that you were given.",
	"id_invalid":      "The participant id in this link is not valid. Please use the link that you were given.",
	"id_in_use":       "The participant id in this link is in use. Please ask for a link of your own.",
	"id_finished":     "The participant with this id has already finished. If that was not you, please ask for a link of your own.",
	"group_unknown":   "The group in this link is not one of the study's.",
	"study_full":      "This study is full.",
	"session_unknown": "This session is not known here. It may have been opened in another browser. Reload the page to go on.",
	"bad_request":     "The request is malformed.",
	"bad_response":    "The response is malformed, or out of order. Reload the page to go on.",
	"no_picture":      "There is no such picture.",
	"server_failed":   "The server cannot do that just now.",

	// Refusals under JATOS.
	"begun_elsewhere": "This study was begun under your id in another browser. Please carry on there, or ask for a link of your own.",
	"run_refused":     "The server has not accepted this session. Reload the page to go on.",
}

// Refusal is a request that the participant's side got wrong. It is the Phrase that tells them so.
type Refusal Phrase

func (r Refusal) Error() string { return phrases[Phrase(r)] }

// The refusals.
const (
	// ErrUnknown is returned for a token that belongs to no participant.
	ErrUnknown   = Refusal("session_unknown")
	ErrNoPicture = Refusal("no_picture")

	errIDMissing    = Refusal("id_missing")
	errIDInvalid    = Refusal("id_invalid")
	errIDInUse      = Refusal("id_in_use")
	errIDFinished   = Refusal("id_finished")
	errGroupUnknown = Refusal("group_unknown")
	errStudyFull    = Refusal("study_full")
	errBadRequest   = Refusal("bad_request")
	errBadResponse  = Refusal("bad_response")
)
