package comment

var bitbucketRules = hostRules{
	host:          Bitbucket,
	fill:          fillBitbucket,
	maxCharacters: 32_768,
}

type bitbucketComment struct {
	Content struct {
		Raw string `json:"raw"`
	} `json:"content"`
	Inline *bitbucketInline `json:"inline,omitempty"`
}

// In a bitbucketInline "from" means the old side and "to" the new one.
type bitbucketInline struct {
	Path      string `json:"path"`
	StartFrom int    `json:"start_from,omitempty"`
	From      int    `json:"from,omitempty"`
	StartTo   int    `json:"start_to,omitempty"`
	To        int    `json:"to,omitempty"`
}

func fillBitbucket(p *Placer, placement *Placement, at anchor, text string) {
	var body bitbucketComment
	body.Content.Raw = text
	if at.level != LevelGeneral {
		body.Inline = &bitbucketInline{Path: path(at.file)}
		start := 0
		if at.isRange() {
			start = placement.Start
		}
		if at.old {
			body.Inline.StartFrom, body.Inline.From = start, placement.End
		} else {
			body.Inline.StartTo, body.Inline.To = start, placement.End
		}
	}
	placement.Endpoint, placement.Request = p.endpoint("pullrequests", "comments"), encode(body)
}
