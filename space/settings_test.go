package space_test

import (
	"testing"

	"github.com/faceband/faceband/option"
	"github.com/faceband/faceband/space"
)

func TestSettingsReachTheLimitsOfAFile(t *testing.T) {
	t.Parallel()
	for settings, allowed := range map[space.Settings]bool{
		{Width: space.MinWidth, Align: space.AlignNone}:          true,
		{Width: space.MaxWidth, Components: space.MaxComponents}: true,
		{Width: space.MinWidth - 1}:                              false,
		{Width: space.MaxWidth + 1}:                              false,
		{Components: space.MaxComponents + 1}:                    false,
		{Align: "eyes"}:                                          false,
	} {
		if err := option.Apply(&settings); (err == nil) != allowed {
			t.Errorf("%+v: got %v", settings, err)
		}
	}
	if got, want := space.DefaultSettings(), (space.Settings{Width: 128, Components: 100, Align: space.AlignProcrustes}); got != want {
		t.Errorf("the defaults are %+v, want %+v", got, want)
	}
}
