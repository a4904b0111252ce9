package cfamily

// The kinds of node. Those from kindName on are leaves, and the kinds of tokens too.
const (
	kindDirective = iota + 1
	kindDeclaration
	kindStatement
	kindMembers     // the braces of a struct, class or namespace
	kindBlock       // the braces of a function or statement
	kindInitializer // the braces of a value or an enum
	kindParentheses
	kindBrackets
	kindSpareParentheses // return (a);
	kindSpareComma       // {1, 2,}
	kindName
	kindFunctionMacro // F in "#define F(x)", which a space would turn into a constant
	kindNumber
	kindString
	kindQuoted           // a token whose spelling is part of the program
	kindQuotedAfterSpace // and so is the space before it
	kindComment
	kindPageBreak // a form feed
	kindPunctuation
)

// punctuation names every operator and bracket but a spare comma.
const punctuation = "(.)"

var kindNames = [...]string{
	0:                    "file",
	kindDirective:        "directive",
	kindDeclaration:      "declaration",
	kindStatement:        "statement",
	kindMembers:          "members",
	kindBlock:            "block",
	kindInitializer:      "initializer",
	kindParentheses:      "parentheses",
	kindBrackets:         "brackets",
	kindSpareParentheses: "spare_parentheses",
	kindSpareComma:       ",",
	kindName:             "name",
	kindFunctionMacro:    "function_macro",
	kindNumber:           "number",
	kindString:           "string",
	kindQuoted:           "quoted",
	kindQuotedAfterSpace: "quoted_after_space",
	kindComment:          "comment",
	kindPageBreak:        "page_break",
	kindPunctuation:      punctuation,
}
