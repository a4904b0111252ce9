import com.sun.source.tree.*;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import java.io.*;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.*;
import javax.tools.*;

/** javac's parser as a judge. The form is its tree without parentheses, with imports in order. */
public class JavaJudge extends TreeScanner<Void, Void> {
  private final StringBuilder form = new StringBuilder();

  @Override
  public Void scan(Tree tree, Void unused) {
    if (tree instanceof ParenthesizedTree group) return scan(group.getExpression(), null);
    form.append('(').append(tree == null ? "" : tree.getKind() + " " + detail(tree));
    super.scan(tree, null);
    form.append(')');
    return null;
  }

  @Override
  public Void scan(Iterable<? extends Tree> trees, Void unused) {
    form.append('[');
    super.scan(trees, null);
    form.append(trees == null ? "none]" : "]");
    return null;
  }

  @Override
  public Void visitCompilationUnit(CompilationUnitTree unit, Void unused) {
    scan(unit.getPackage(), null);
    form.append(unit.getImports().stream().map(Object::toString).sorted().toList()).append(unit.getModule());
    return scan(unit.getTypeDecls().stream().filter(t -> !(t instanceof EmptyStatementTree)).toList(), null);
  }

  /** What a node holds besides its children. */
  private static Object detail(Tree tree) {
    if (tree instanceof LiteralTree || tree instanceof IdentifierTree || tree instanceof PrimitiveTypeTree
        || tree instanceof BreakTree || tree instanceof ContinueTree) return tree;
    if (tree instanceof MemberSelectTree t) return t.getIdentifier();
    if (tree instanceof MemberReferenceTree t) return t.getName();
    if (tree instanceof ClassTree t) return t.getSimpleName();
    if (tree instanceof MethodTree t) return t.getName();
    if (tree instanceof TypeParameterTree t) return t.getName();
    if (tree instanceof LabeledStatementTree t) return t.getLabel();
    if (tree instanceof ModifiersTree t) return t.getFlags();
    if (tree instanceof BlockTree t) return t.isStatic();
    if (tree instanceof CaseTree t) return t.getCaseKind();
    if (tree instanceof VariableTree t) return t.getName() + (t.toString().endsWith("... " + t.getName()) ? "..." : "");
    return "";
  }

  /** The JDK has no JSON reader, and a request's text is its last string. */
  private static String textOf(String request) {
    StringBuilder text = new StringBuilder();
    for (int i = request.indexOf("\",\"text\":\"") + 10; request.charAt(i) != '"'; i++) {
      char c = request.charAt(i);
      if (c == '\\' && request.charAt(++i) == 'u') {
        c = (char) Integer.parseInt(request, i + 1, i + 5, 16);
        i += 4;
      } else if (c == '\\') {
        c = "\n\r\t\b\f\"\\".charAt("nrtbf\"\\".indexOf(request.charAt(i)));
      }
      text.append(c);
    }
    return text.toString();
  }

  public static void main(String[] args) throws Exception {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    JavaFileManager files = compiler.getStandardFileManager(null, null, null);
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String request; (request = requests.readLine()) != null; ) {
      String text = textOf(request);
      JavaFileObject file = new SimpleJavaFileObject(URI.create("audit:/A.java"), JavaFileObject.Kind.SOURCE) {
        @Override
        public CharSequence getCharContent(boolean lenient) {
          return text;
        }
      };
      DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
      var units = ((JavacTask) compiler.getTask(null, files, problems, List.of("-proc:none"), null, List.of(file))).parse();
      if (problems.getDiagnostics().stream().anyMatch(d -> d.getKind() == Diagnostic.Kind.ERROR)) {
        System.out.println("{\"invalid\": true}");
        continue;
      }
      JavaJudge judge = new JavaJudge();
      judge.scan(units, null);
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(judge.form.toString().getBytes(StandardCharsets.UTF_8));
      System.out.println("{\"text\": \"" + HexFormat.of().formatHex(hash) + "\"}");
    }
  }
}
