package cli

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress draws a bar for each stage, on a terminal only.
type progress struct {
	terminal io.Writer
	stage    string
	bar      *progressbar.ProgressBar
}

func (a *app) newProgress() *progress {
	file, isFile := a.stderr.(*os.File)
	if isFile && !a.quiet && term.IsTerminal(int(file.Fd())) {
		return &progress{terminal: file}
	}
	return &progress{}
}

func (p *progress) update(stage string, done, total int) {
	if p.terminal == nil {
		return
	}
	if stage != p.stage || done == 1 {
		p.clear()
		p.stage = stage
		p.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(p.terminal),
			progressbar.OptionSetDescription(stage),
			progressbar.OptionShowCount(),
			progressbar.OptionSetWidth(24),
			progressbar.OptionThrottle(80*time.Millisecond),
			progressbar.OptionClearOnFinish())
	}
	_ = p.bar.Set(done)
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
