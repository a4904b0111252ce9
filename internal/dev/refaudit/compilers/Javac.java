import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.lang.module.ModuleFinder;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.regex.*;
import java.util.stream.*;
import javax.lang.model.element.Modifier;
import javax.tools.*;

/** Drives javac; script.go has the protocol. */
public class Javac {
  /** No real method takes this type, so the new signature cannot meet an overload. */
  static final String PARAMETER_TYPE = "java.util.zip.Adler32";

  static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
  static final StandardJavaFileManager FILES = COMPILER.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
  static final Path ROOT = Path.of("").toAbsolutePath();
  static final List<String> OPTIONS = List.of(
      "-proc:none", "-implicit:none", "-nowarn", "-Xprefer:source", "-Xdiags:verbose", "-Xmaxerrs", "1000000",
      // Go on to the types after a failed import.
      "-XDshould-stop.ifError=ATTR", "-XDshould-stop.ifNoError=ATTR");

  record Source(String path, String text, CompilationUnitTree tree, SourcePositions positions) {
    int start(Tree node) {
      return (int) positions.getStartPosition(tree, node);
    }

    int end(Tree node) {
      return (int) positions.getEndPosition(tree, node);
    }

    int name(MethodTree method) {
      return text.indexOf(method.getName().toString(), end(method.getReturnType()));
    }

    int bytes(int index) {
      return text.substring(0, index).getBytes(StandardCharsets.UTF_8).length;
    }

    String position(int index) {
      return "\"path\":" + quote(path) + ",\"offset\":" + bytes(index);
    }
  }

  public static void main(String[] arguments) throws IOException {
    List<Path> classPath = new ArrayList<>();
    for (String entry : System.getenv().getOrDefault("CLASSPATH", "").split(File.pathSeparator)) {
      if (!entry.isEmpty()) classPath.add(Path.of(entry));
    }
    FILES.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);

    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String request; (request = requests.readLine()) != null; ) {
      List<String> fields = List.of(request.split("\t"));
      System.out.println(fields.get(0).equals("survey")
          ? survey(fields.subList(1, fields.size()))
          : check(fields.get(1), Integer.parseInt(fields.get(3)), fields.subList(4, fields.size())));
    }
  }

  static JavacTask task(List<String> paths, DiagnosticListener<JavaFileObject> listener) {
    return (JavacTask) COMPILER.getTask(null, FILES, listener, OPTIONS, null, FILES.getJavaFileObjectsFromStrings(paths));
  }

  static Map<JavaFileObject, Source> parse(JavacTask task) throws IOException {
    Map<JavaFileObject, Source> sources = new LinkedHashMap<>();
    for (CompilationUnitTree tree : task.parse()) {
      JavaFileObject file = tree.getSourceFile();
      String path = ROOT.relativize(Path.of(file.toUri())).toString();
      sources.put(file, new Source(path, file.getCharContent(true).toString(), tree, Trees.instance(task).getSourcePositions()));
    }
    return sources;
  }

  static String survey(List<String> paths) throws IOException {
    List<String> files = new ArrayList<>();
    List<String> declarations = new ArrayList<>();
    Set<Path> roots = new LinkedHashSet<>();
    Set<Object> unparsed = new HashSet<>();
    String jdkModule = null;
    for (Source source : parse(task(paths, error -> unparsed.add(error.getSource()))).values()) {
      if (source.path.endsWith("module-info.java")) {
        Matcher module = Pattern.compile("(?m)^module ([\\w.]+)").matcher(source.text);
        if (module.find() && ModuleFinder.ofSystem().find(module.group(1)).isPresent()) jdkModule = module.group(1);
        // With this file on the source path, javac would demand all of a module's dependencies.
        Files.move(Path.of(source.path), Path.of(source.path + ".unused"));
        continue;
      }
      if (unparsed.contains(source.tree.getSourceFile())) continue;
      files.add(quote(source.path));
      Path root = ROOT.resolve(source.path).getParent();
      ExpressionTree packageName = source.tree.getPackageName();
      int depth = packageName == null ? 0 : packageName.toString().split("\\.").length;
      for (; depth > 0 && !root.equals(ROOT); depth--) root = root.getParent();
      roots.add(root);
      for (Tree type : source.tree.getTypeDecls()) declare(source, type, false, declarations);
    }
    if (jdkModule == null) {
      FILES.setLocationFromPaths(StandardLocation.SOURCE_PATH, roots);
    } else {
      // Otherwise the JDK's own classes would take the place of the mutated ones.
      String patch = roots.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator, jdkModule + "=", ""));
      FILES.handleOption("--patch-module", List.of(patch).iterator());
    }
    return "{\"files\":" + files + ",\"declarations\":" + declarations + "}";
  }

  static void declare(Source source, Tree node, boolean inAnnotation, List<String> declarations) {
    if (node instanceof ClassTree type) {
      for (Tree member : type.getMembers()) declare(source, member, type.getKind() == Tree.Kind.ANNOTATION_TYPE, declarations);
    }
    if (inAnnotation || !(node instanceof MethodTree method) || method.getReturnType() == null) return;
    int start = source.start(method);
    String before = source.text.substring(0, start).stripTrailing();
    if (before.endsWith("*/")) start = before.lastIndexOf("\n", before.lastIndexOf("/*")) + 1;
    int inside = source.bytes(source.text.indexOf('(', source.name(method)) + 1);
    int arity = method.getParameters().size();
    declarations.add(String.format(Locale.ROOT,
        "{\"path\":%s,\"name\":%s,\"method\":%b,\"abstract\":%b,\"start\":%d,\"end\":%d,\"names\":[%d],\"arity\":%d,"
            + "\"parameters\":[{\"start\":%d,\"end\":%d,\"text\":%s}]}",
        quote(source.path), quote(method.getName().toString()), !method.getModifiers().getFlags().contains(Modifier.STATIC),
        method.getBody() == null, source.bytes(start), source.bytes(source.end(method)), source.bytes(source.name(method)), arity,
        inside, inside, quote(PARAMETER_TYPE + " auditExtra" + (arity > 0 ? ", " : ""))));
  }

  static String check(String name, int arity, List<String> paths) throws IOException {
    DiagnosticCollector<JavaFileObject> errors = new DiagnosticCollector<>();
    JavacTask task = task(paths, errors);
    Map<JavaFileObject, Source> sources = parse(task);
    task.analyze();
    List<String> complaints = new ArrayList<>();
    for (Diagnostic<? extends JavaFileObject> error : errors.getDiagnostics()) {
      Source source = sources.get(error.getSource());
      if (error.getKind() != Diagnostic.Kind.ERROR || source == null) continue;
      complaints.add("{" + source.position((int) Math.max(0, error.getPosition())) + ",\"message\":" + quote(error.getMessage(Locale.ROOT))
          + (name.isEmpty() ? "" : place(source, error, name, arity)) + "}");
    }
    return complaints.toString();
  }

  /** Returns the fields that say where the code around an error has the name. */
  static String place(Source source, Diagnostic<?> error, String name, int arity) {
    Deque<Tree> around = new ArrayDeque<>();
    new TreeScanner<Void, Void>() {
      @Override
      public Void scan(Tree node, Void unused) {
        if (node == null || source.start(node) > error.getPosition()) return null;
        // What javac makes up, such as the type of a lambda's parameter, has no end.
        if (source.end(node) > error.getPosition()) around.push(node);
        return source.end(node) < 0 || around.peek() == node ? super.scan(node, unused) : null;
      }
    }.scan(source.tree, null);

    String message = error.getMessage(Locale.ROOT);
    boolean lacksMutatedMethod = error.getCode().equals("compiler.err.does.not.override.abstract")
        && (message.contains(name + "Renamed(") || message.contains(name + "(" + PARAMETER_TYPE));
    for (Tree node : around) {
      if (lacksMutatedMethod && node instanceof ClassTree type) {
        List<MethodTree> methods = type.getMembers().stream().filter(MethodTree.class::isInstance).map(MethodTree.class::cast)
            .filter(method -> method.getName().contentEquals(name) && method.getParameters().size() == arity).toList();
        return methods.size() == 1 ? implementation(source, methods.get(0)) : "";
      }
      if (lacksMutatedMethod) continue;
      if (node instanceof MethodTree method) return method.getName().contentEquals(name) ? implementation(source, method) : "";
      if (node instanceof StatementTree) break;
      for (Tree head : heads(node)) {
        if (name.contentEquals(lastName(head))) return ",\"name\":{" + source.position(source.end(head) - name.length()) + "}";
      }
    }
    return "";
  }

  /** Returns the parts of a node whose failure is reported at the node. */
  static List<Tree> heads(Tree node) {
    if (node instanceof ImportTree imported) return List.of(imported.getQualifiedIdentifier());
    List<Tree> heads = new ArrayList<>(List.of(node instanceof MethodInvocationTree call ? call.getMethodSelect() : node));
    // javac blames run in run(this::name).
    List<? extends Tree> arguments = node instanceof MethodInvocationTree call ? call.getArguments()
        : node instanceof NewClassTree creation ? creation.getArguments() : List.of();
    arguments.stream().filter(MemberReferenceTree.class::isInstance).forEach(heads::add);
    return heads;
  }

  static CharSequence lastName(Tree node) {
    if (node instanceof IdentifierTree identifier) return identifier.getName();
    if (node instanceof MemberSelectTree select) return select.getIdentifier();
    return node instanceof MemberReferenceTree reference ? reference.getName() : "";
  }

  static String implementation(Source source, MethodTree method) {
    return ",\"name\":{" + source.position(source.name(method)) + "},\"implements\":true";
  }

  static String quote(String text) {
    return text.chars()
        .mapToObj(c -> c < ' ' || c > '~' || c == '"' || c == '\\' ? String.format("\\u%04x", c) : Character.toString(c))
        .collect(Collectors.joining("", "\"", "\""));
  }
}
