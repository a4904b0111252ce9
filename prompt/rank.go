package prompt

import (
	"github.com/siftdiff/siftdiff/internal/modeltext"
	"github.com/siftdiff/siftdiff/model"
)

// A rank orders pieces, the lowest first. Each field counts before the next.
type rank [3]int

// rankOf puts files that people write before labelled ones, then functionality
// before structure before comments, and then goes by the file's role.
func rankOf(p *piece) rank {
	file, labelled := p.section.File, 0
	if file.Label != "" || file.Collapsed {
		labelled = 1
	}
	return rank{labelled, impactRank(p), roleRank(file)}
}

func impactRank(p *piece) int {
	const functionality, structure, readability = 0, 1, 2
	ofImpact := map[model.Impact]int{model.ImpactFunctionality: functionality, model.ImpactStructure: structure}
	best := readability
	consider := func(impact model.Impact) {
		if found, matters := ofImpact[impact]; matters {
			best = min(best, found)
		}
	}
	if p.passage == nil {
		consider(p.section.File.Impact)
	}
	for _, told := range p.shares {
		for _, line := range told.significant {
			consider(line.Kind.Impact())
		}
	}
	// The other places of a repeat say nothing that its example has not.
	if isListOfPlaces := p.passage != nil && p.passage.Rows[0].File != nil; isListOfPlaces {
		return max(best, structure)
	}
	return best
}

func roleRank(file *model.File) int {
	const source, config, support = 0, 1, 2
	switch role := modeltext.RoleOf(file); {
	case file.Status == model.StatusDeleted:
		return support
	case role == model.RoleSource:
		return source
	case role == model.RoleConfig:
		return config
	default:
		return support
	}
}
