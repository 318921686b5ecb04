package taskserver

import (
	"slices"
	"sync"
	"time"
)

// problem is something that went wrong on the server's side.
type problem struct {
	Text  string    `json:"text"`
	Times int       `json:"times"`
	Last  time.Time `json:"last"`

	reported time.Time
}

// problems keeps what has gone wrong since the server started, for the experimenter's page.
type problems struct {
	mutex sync.Mutex
	all   []problem
}

// add says whether the problem is worth reporting. Waiting pages ask every few seconds, so most are repeats.
func (p *problems) add(text string, now time.Time) (report bool) {
	const mostKept, quiet = 20, time.Minute
	p.mutex.Lock()
	defer p.mutex.Unlock()
	k := slices.IndexFunc(p.all, func(other problem) bool { return other.Text == text })
	if k < 0 {
		p.all = append(p.all[max(0, len(p.all)+1-mostKept):], problem{Text: text})
		k = len(p.all) - 1
	}
	known := &p.all[k]
	known.Times++
	known.Last = now
	if now.Sub(known.reported) < quiet {
		return false
	}
	known.reported = now
	return true
}

func (p *problems) list() []problem {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return append([]problem{}, p.all...)
}
