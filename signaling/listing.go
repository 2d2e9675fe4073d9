package signaling

import (
	"cmp"
	"context"
	"net/http"
	"slices"
)

const maxListed = 100

// ServeRooms answers with the listed rooms as a JSON array of [Listing]: at most
// 100, those with a free place first, and then the fullest.
func (s *Server) ServeRooms(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), s.options.timing.store)
	defer cancel()
	rooms, err := s.options.Store.List(ctx)
	if err != nil {
		http.Error(w, errStoreDown.Message, http.StatusServiceUnavailable)
		return
	}
	listings := []Listing{}
	for _, room := range rooms {
		if room.Unlisted {
			continue
		}
		listing := Listing{Name: room.Name, Game: room.Game, Locked: isLocked(&room)}
		for _, member := range room.Members {
			if !member.Headless {
				listing.Players++
			}
		}
		listings = append(listings, listing)
	}
	slices.SortFunc(listings, func(a, b Listing) int {
		return cmp.Or(a.Players/maxPlayers-b.Players/maxPlayers, b.Players-a.Players, cmp.Compare(a.Name, b.Name))
	})
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	_, _ = w.Write(encode(listings[:min(len(listings), maxListed)]))
}
