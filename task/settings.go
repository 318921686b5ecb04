package task

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/faceband/faceband/internal/prose"
)

// everyKind has the settings with which every task.toml begins.
var everyKind = []AnySetting{Title, Consent, Debrief, IDParameter, RequireID, Redirect, format, kindName, Seed}

// What participants read before and after the trials, and how they come and go.
var (
	Title = Setting[string]{Key: "title", Apart: true, Default: "A study of faces", Changeable: true, OnPage: true}

	Consent = Setting[string]{
		Key:     "consent",
		Comment: "Participants agree to this before anything is stored. Put in the text that your ethics committee approved.",
		Apart:   true,
		Default: "In this study you will look at faces and answer questions about them. " +
			"Taking part is voluntary, and you may stop at any time.\n\n" +
			"We store your answers, their timing, the size of your screen, and the id in your link.\n",
		Changeable: true,
		OnPage:     true,
	}

	// Debrief and Redirect may hold a completion code, so the page gets them only at the end.
	Debrief = Setting[string]{Key: "debrief", Apart: true, Default: "Thank you. Your answers have been saved.\n", Changeable: true}

	Redirect = Setting[string]{
		Key:        "redirect",
		Comment:    "Where participants go at the end. {participant} stands for their id.",
		Rule:       webAddress,
		Changeable: true,
	}

	IDParameter = Setting[string]{
		Key:        "id_parameter",
		Comment:    `The part of the link that holds a participant's id, as in ...?participant=17. For Prolific, write "PROLIFIC_PID".`,
		Apart:      true,
		Default:    "participant",
		Rule:       func(name string, _ Settings) string { return unless(name != "", `a name such as "participant"`) },
		Changeable: true,
		OnPage:     true,
	}

	RequireID = Setting[bool]{Key: "require_id", Comment: "With false, someone who comes without an id is given one.", Changeable: true}
)

// The design as a whole.
var (
	format = Setting[int]{
		Key:     "format",
		Apart:   true,
		Default: FormatVersion,
		Rule: func(version int, _ Settings) string {
			return unless(version == FormatVersion, fmt.Sprintf("%d; a later one needs a later faceband", FormatVersion))
		},
	}

	kindName = Setting[string]{
		Key:  "kind",
		Rule: func(name string, _ Settings) string { return unless(kindNamed(name) != nil, prose.Either(kindNames())) },
	}

	Seed = Setting[uint64]{
		Key:     "seed",
		Comment: "Orders of trials follow from this number and from each participant's place in the order of arrival.",
	}

	Intact = Setting[string]{
		Key:        "intact",
		Comment:    "The condition that every other is compared with. Empty compares all pairs.",
		Changeable: true,
	}

	Groups = Setting[[]string]{
		Key: "groups",
		Comment: `Such as ["unfamiliar", "familiar"]. ` +
			"A participant's group comes from ...?group=familiar in the link, or else they are asked.",
		Rule:   differentNames,
		OnPage: true,
	}

	// Instructions come before the first phase, and NextInstructions before any other.
	Instructions = Setting[string]{
		Key:   "instructions",
		Apart: true,
		Rule:  func(text string, others Settings) string { return someText(strings.TrimSpace(text), others) },
	}

	NextInstructions = Setting[string]{Key: "next_instructions", Apart: true}
)

// Display has the settings of a kind that shows pictures for a time, after a cross.
var Display = []AnySetting{FixationMS, ExposureMS, HeightPixels, HeightDegrees, DistanceCM, Background}

// How pictures are shown.
var (
	FixationMS = Setting[int]{
		Key:     "fixation_ms",
		Comment: "How long the cross stays before each trial's pictures.",
		Apart:   true,
		Default: 500,
		Rule:    Between(0, 60_000, "milliseconds"),
	}

	ExposureMS = Setting[int]{
		Key:     "exposure_ms",
		Comment: "How long a face stays; 0 is until the response.",
		Rule:    Between(0, 60_000, "milliseconds"),
	}

	HeightPixels = Setting[int]{
		Key:     "height_pixels",
		Comment: "The height of the pictures. They shrink if the window is too small.",
		Apart:   true,
		Default: 400,
		Rule:    Between(16, 4000, ""),
		OnPage:  true,
	}

	HeightDegrees = Setting[float64]{
		Key:     "height_degrees",
		Comment: "Above 0, this sets the height instead, after participants have matched a box on their screen to a bank card.",
		Rule:    Between(0.0, 60, ""),
		OnPage:  true,
	}

	DistanceCM = Setting[float64]{
		Key:     "distance_cm",
		Comment: "From the eyes to the screen.",
		Default: 57,
		Rule:    viewingDistance,
		OnPage:  true,
	}

	Background = Setting[string]{Key: "background", Apart: true, Default: "#808080", Rule: colour, OnPage: true}
)

func webAddress(text string, _ Settings) string {
	address, err := url.Parse(text)
	onTheWeb := err == nil && address.Host != "" && (address.Scheme == "https" || address.Scheme == "http")
	return unless(text == "" || onTheWeb, "empty, or an address that starts with https://")
}

// viewingDistance matters only where a size is in degrees.
func viewingDistance(centimetres float64, others Settings) string {
	if size, _ := faceSizeIn(others); HeightDegrees.In(others) == 0 && !size.inDegrees() {
		return ""
	}
	return Between(10.0, 500, "")(centimetres, others)
}

var hexColour = regexp.MustCompile(`^#[0-9a-fA-F]{6}$`)

func colour(text string, _ Settings) string {
	return unless(hexColour.MatchString(text), `a colour such as "#808080"`)
}
