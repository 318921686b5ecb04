package task

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Refusal is a request that the participant's side got wrong. Its text is safe to show them.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// ErrUnknown is returned for a token that belongs to no participant.
const ErrUnknown = Refusal("This session is not known here. It may have been opened in another browser.")

const (
	maxParticipants = 100_000
	// abandoned is how long someone may be silent and still hold a place on a list.
	abandoned = 30 * time.Minute
	// unnamedPrefix starts the ids that are given out. No link can have one, so nobody can take over such a session.
	unnamedPrefix = "#"
)

// Arrival is someone who has agreed to take part. Their page makes the token, so that asking twice enrols them once.
type Arrival struct {
	Token  string `json:"token"`
	ID     string `json:"id"`
	Group  string `json:"group"`
	Device Device `json:"screen"`
}

func (a Arrival) check(settings Settings) error {
	groups := Groups.In(settings)
	wellFormed := len(a.Token) >= 32 && len(a.Token) <= 128 && a.Device.PixelsPerMM >= 0 && a.Device.PixelsPerMM < 100
	inAGroup := slices.Contains(groups, a.Group) || a.Group == "" && len(groups) == 0
	switch {
	case !wellFormed:
		return Refusal("The request is malformed.")
	case a.ID == "" && RequireID.In(settings):
		return Refusal("This link lacks your participant id. Please use the link that you were given.")
	case !validID(a.ID):
		return Refusal("The participant id in this link is not valid. Please use the link that you were given.")
	case !inAGroup:
		return Refusal("The group in this link is not one of the study's.")
	}
	return nil
}

// validID refuses, among others, a placeholder that a recruiting site has not filled in.
func validID(id string) bool {
	return len(id) <= 200 &&
		!strings.HasPrefix(id, unnamedPrefix) &&
		!strings.ContainsAny(id, "{}%") &&
		!strings.ContainsFunc(id, unicode.IsControl)
}

// Start enrols a participant on the emptiest list of their group. A known token or id resumes that session instead.
func (s *Store) Start(a Arrival, now time.Time) (*Participant, error) {
	a.ID = norm.NFC.String(strings.TrimSpace(a.ID))
	if err := a.check(s.task.Settings); err != nil {
		return nil, err
	}
	var p *Participant
	err := s.change(func(tx *sql.Tx) (err error) {
		p, err = resume(tx, a)
		if errors.Is(err, ErrUnknown) {
			p, err = s.enrol(tx, a, now)
		}
		return err
	})
	return p, err
}

// resume finds a session by its token, or else hands the session of that id over to the new token.
func resume(tx *sql.Tx, a Arrival) (*Participant, error) {
	p, err := withToken(tx, a.Token)
	if !errors.Is(err, ErrUnknown) {
		return p, err
	}
	if err := execute(tx, "UPDATE participants SET token_hash = ? WHERE id = ? COLLATE NOCASE", hashToken(a.Token), a.ID); err != nil {
		return nil, err
	}
	return withToken(tx, a.Token)
}

func (s *Store) enrol(tx *sql.Tx, a Arrival, now time.Time) (*Participant, error) {
	var number int
	if err := tx.QueryRow("SELECT coalesce(max(number) + 1, 0) FROM participants").Scan(&number); err != nil {
		return nil, err
	}
	if number >= maxParticipants {
		return nil, Refusal("This study is full.")
	}
	list, round, err := s.emptiestList(tx, a.Group, now)
	if err != nil {
		return nil, err
	}
	p := &Participant{
		Number:  number,
		List:    list,
		ID:      cmp.Or(a.ID, fmt.Sprint(unnamedPrefix, number+1)),
		Group:   a.Group,
		Device:  a.Device,
		Started: now,
		Plan:    s.task.Plan(number, list, round),
	}
	err = execute(tx, "INSERT INTO participants VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0, ?)",
		p.Number, p.ID, hashToken(a.Token), p.List, p.Group, now.Unix(), now.Unix(), len(p.Plan), asJSON(p.Device))
	if err != nil {
		return nil, err
	}
	return p, execute(tx, "INSERT INTO plans VALUES (?, ?)", p.Number, encodePlan(p.Plan))
}

// emptiestList has the fewest of the group who have finished or are active, and then the fewest who ever began. round is the latter.
func (s *Store) emptiestList(tx *sql.Tx, group string, now time.Time) (list, round int, err error) {
	const query = `SELECT list, sum(done = trials OR seen > ?), count(*) FROM participants WHERE "group" = ? AND list < ? GROUP BY list`
	type load struct{ holding, ever int }
	loads := make([]load, s.task.Lists())
	err = eachRow(tx, query, []any{now.Add(-abandoned).Unix(), group, len(loads)}, func(row *sql.Rows) error {
		var list int
		var counted load
		err := row.Scan(&list, &counted.holding, &counted.ever)
		loads[list] = counted
		return err
	})
	least := slices.MinFunc(loads, func(a, b load) int { return cmp.Or(a.holding-b.holding, a.ever-b.ever) })
	return slices.Index(loads, least), least.ever, err
}

// Respond stores the responses to a participant's next trials. One that is stored already is left as it is.
func (s *Store) Respond(token string, now time.Time, responses ...Response) (*Participant, error) {
	var p *Participant
	err := s.change(func(tx *sql.Tx) (err error) {
		p, err = withToken(tx, token)
		if err != nil {
			return err
		}
		for _, r := range responses {
			if err := s.keep(tx, p, r); err != nil {
				return err
			}
		}
		return execute(tx, "UPDATE participants SET done = ?, seen = ? WHERE number = ?", p.Done, now.Unix(), p.Number)
	})
	return p, err
}

func (s *Store) keep(tx *sql.Tx, p *Participant, r Response) error {
	const malformed = Refusal("The response is malformed, or out of order.")
	if r.Trial >= 0 && r.Trial < p.Done {
		return nil
	}
	if r.Trial != p.Done || p.Finished() {
		return malformed
	}
	trial := p.Plan[r.Trial]
	reply := s.task.Script(trial).Reply
	r = withoutIdleNo(r, reply)
	if !reply.allows(r, len(trial.Stimuli)) {
		return malformed
	}
	p.Done++
	return execute(tx, "INSERT INTO responses VALUES (?, ?, ?)", p.Number, r.Trial, encodeResponse(r))
}
