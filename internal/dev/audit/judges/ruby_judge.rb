# Ruby's own parser and compiler as a judge. Nothing that it reads is run.

require "digest"
require "json"

Node = RubyVM::AbstractSyntaxTree::Node

#: (untyped) -> untyped
def form(node)
  case node
  when Node
    parts = node.children.map { |child| form(child) }
    case node.type
    when :BEGIN then parts.first # an empty statement
    when :BLOCK then parts.compact.size > 1 ? [:BLOCK, *parts.compact] : parts.compact.first
    else [node.type, *parts]
    end
  when Array then node.map { |child| form(child) }
  when String then [node.b, node.encoding.name]
  else node
  end
end

#: (String) -> String
def read(text)
  # Positions are not behaviour.
  text = text.gsub("__LINE__", "__FILE__")
  RubyVM::InstructionSequence.compile(text)
  tree = form(RubyVM::AbstractSyntaxTree.parse(text))
  Digest::SHA256.hexdigest([tree, text[/^__END__\n.*/m]].inspect)
end

$VERBOSE = nil
$stdout.sync = true
$stderr.reopen(File::NULL) # The compiler prints its errors besides raising them.
$stdin.binmode.each_line do |line|
  puts JSON.generate({ text: read(JSON.parse(line)["text"]) })
rescue SyntaxError, ArgumentError, EncodingError
  puts JSON.generate({ invalid: true })
end
