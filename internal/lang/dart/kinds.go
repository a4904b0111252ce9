package dart

// A kind is an index into kindNames.
type kind uint8

const (
	kindFile kind = iota
	kindComment

	// Tokens.
	kindIdentifier
	kindName // an identifier that is being declared
	kindTypeName
	kindKeyword
	kindNumber
	kindString // without interpolation
	kindQuote  // of a string with interpolation
	kindText   // between its holes
	kindPunctuation
	kindSpare    // punctuation that may be left out, such as a trailing comma
	kindHoleMark // $, ${ and its }
	kindJoined   // the second ">" of ">>", which is no node
	kindEnd      // after the last token

	// Declarations.
	kindImport    // or export
	kindDirective // library, part
	kindAnnotation
	kindClass
	kindMixin
	kindEnum
	kindExtension
	kindExtensionType
	kindTypedef
	kindMembers
	kindEnumValue
	kindFunction
	kindConstructor
	kindInitializers
	kindBody
	kindVariables
	kindParameters
	kindParameter

	// Types.
	kindType
	kindTypeArguments
	kindTypeParameters

	// Statements.
	kindBlock
	kindStatement
	kindIf     // also in a collection
	kindFor    // also in a collection
	kindSwitch // also as an expression
	kindCases
	kindCase
	kindCatch

	// Expressions.
	kindAssignment
	kindConditional
	kindBinary
	kindCast
	kindUnary
	kindUpdate // a++, --a
	kindCascade
	kindSection   // ..a = b
	kindMember    // a.b, a?.b
	kindShorthand // .a
	kindCall
	kindIndex
	kindNotNull       // a!
	kindInstantiation // a<B>
	kindCreation      // new A(), const A()
	kindArguments
	kindPair // a: b
	kindGroup
	kindRecord
	kindCollection // or set, or map
	kindLambda
	kindSymbol   // #a
	kindAdjacent // 'a' 'b'
	kindTemplate
	kindHole // $a, ${a}
	kindPattern
	kindBinder // a variable that a pattern declares
)

// kindNames follows the order of the constants above. Package usage knows some of the names from other grammars.
var kindNames = [...]string{
	"file", "comment",
	"identifier", "name", "type_identifier", "keyword", "number", "string", "quote", "string_text", ".", ",", "$", "joined",
	"end",
	"import", "directive", "annotation", "class", "mixin", "enum", "extension", "extension_type", "typedef", "members",
	"enum_value", "function", "constructor", "initializers", "body", "variables", "parameters", "parameter",
	"type", "type_arguments", "type_parameters",
	"block", "statement", "if", "for", "switch", "cases", "case", "catch",
	"assignment", "conditional", "binary", "as_expression", "unary", "update", "cascade", "section", "member", "shorthand",
	"call", "subscript", "not_null", "instantiation", "creation", "arguments", "pair", "parenthesized", "record", "list",
	"lambda", "symbol", "adjacent", "template_string", "hole", "pattern", "binder",
}
