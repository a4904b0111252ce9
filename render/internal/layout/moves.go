package layout

import (
	"strings"

	"github.com/siftdiff/siftdiff/model"
)

// markMoves starts a move wherever a side's moved lines stop following each other at the other end.
func markMoves(rows []Row) {
	const slack = 3 // Reformatting on the way may add or drop a line.
	var last [2]struct {
		move *model.Move
		row  int
	}
	for i := range rows {
		for side, cell := range [...]*Cell{&rows[i].Old, &rows[i].New} {
			if cell.Line == nil || cell.Move == nil || !cell.Significant {
				continue
			}
			previous, gap := last[side].move, i-last[side].row
			cell.StartsMove = previous == nil || previous.Path != cell.Move.Path || gap > 2*slack ||
				cell.Move.Line < previous.Line || cell.Move.Line > previous.Line+gap+slack
			last[side].move, last[side].row = cell.Move, i
		}
	}
}

// A MoveFold is lines that moved together, and fold into one that names their other end.
type MoveFold struct {
	// First is the first of the lines, and Title the first that is code.
	First, Title *model.Line
	Lines        int
}

// foldMoves folds each move of one hunk that is long enough to gain by it. A line
// that was edited on the way has no other end, so it parts the fold and stays in view.
func foldMoves(rows []Row) {
	const shortest = 3
	for len(rows) > 0 {
		move, size := moveAt(rows)
		if move.Lines >= shortest && move.Title != nil {
			rows[0].lone().StartsMove = true
			for i := range rows[:size] {
				rows[i].Move = &move
			}
		}
		rows = rows[max(size, 1):]
	}
}

// moveAt returns the move that starts the rows, and how many of them it takes.
func moveAt(rows []Row) (move MoveFold, size int) {
	for i := range rows {
		cell := rows[i].lone()
		if cell == nil || cell.Move == nil {
			// The line diff may pair a moved "}" or blank line with one that stayed.
			isFiller := (rows[i].Context() && !hasWord(rows[i].New.Text)) || (blank(&rows[i]) && !rows[i].Significant())
			if i == 0 || !isFiller {
				break
			}
			continue
		}
		if i == 0 {
			move.First = cell.Line
		} else if cell.StartsMove || cell.Type != move.First.Type {
			break
		}
		if move.Title == nil && cell.Significant && strings.TrimSpace(cell.Text) != "" {
			move.Title = cell.Line
		}
		move.Lines, size = move.Lines+1, i+1
	}
	return move, size
}
