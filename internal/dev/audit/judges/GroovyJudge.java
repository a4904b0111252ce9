import com.google.gson.*;
import java.io.*;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.*;
import org.codehaus.groovy.ast.*;
import org.codehaus.groovy.ast.expr.*;
import org.codehaus.groovy.control.SourceUnit;
import org.codehaus.groovy.syntax.Token;

/** Groovy 4's parser as a judge. The form is every field of its tree, but for positions and copies of the source text. */
public class GroovyJudge {
  private static final Set<String> LEFT_OUT = Set.of(
      "lineNumber", "columnNumber", "lastLineNumber", "lastColumnNumber", "metaDataMap", "verbatimText", "context", "unit", "compileUnit");

  private final StringBuilder form = new StringBuilder();
  private final Map<Object, Integer> seen = new IdentityHashMap<>();

  private void add(Object value) throws IllegalAccessException {
    if (value instanceof Token token) value = token.getText();
    if (value instanceof Map<?, ?> map) value = map.values();
    if (value instanceof Object[] array) value = Arrays.asList(array);
    // The parser gives "f(a: 1)" and "f a: 1" different lists, which compile alike.
    if (value instanceof TupleExpression tuple) value = tuple.getExpressions();
    if (value instanceof NamedArgumentListExpression named) value = new MapExpression(named.getMapEntryExpressions());
    form.append('(');
    if (value instanceof Collection<?> items) {
      for (Object item : items) add(item);
    } else if (value instanceof ClassNode type && !type.isPrimaryClassNode()) {
      form.append(type.toString(false));
    } else if (value instanceof ASTNode node) {
      addFields(node);
    } else if (value instanceof String || value instanceof Number || value instanceof Boolean || value instanceof Character) {
      form.append(value.getClass().getSimpleName()).append(new JsonPrimitive(value.toString()));
    }
    form.append(')');
  }

  private void addFields(ASTNode node) throws IllegalAccessException {
    Integer earlier = seen.putIfAbsent(node, seen.size());
    if (earlier != null) {
      form.append('#').append(earlier);
      return;
    }
    form.append(node.getClass().getSimpleName());
    for (Class<?> type = node.getClass(); type != Object.class; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (Modifier.isStatic(field.getModifiers()) || LEFT_OUT.contains(field.getName())) continue;
        field.setAccessible(true);
        add(field.get(node));
      }
    }
  }

  /** Gives null for a text that the parser refuses, which it does with several sorts of exception. */
  private static ModuleNode parse(String text) {
    try {
      SourceUnit unit = SourceUnit.create("Sample.groovy", text);
      unit.parse();
      unit.completePhase();
      unit.nextPhase();
      unit.convert();
      return unit.getErrorCollector().hasErrors() ? null : unit.getAST();
    } catch (RuntimeException | AssertionError refusal) {
      return null;
    }
  }

  public static void main(String[] args) throws IOException, IllegalAccessException {
    var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = requests.readLine()) != null; ) {
      ModuleNode module = parse(JsonParser.parseString(line).getAsJsonObject().get("text").getAsString());
      JsonObject reply = new JsonObject();
      if (module == null) {
        reply.addProperty("invalid", true);
      } else {
        var judge = new GroovyJudge();
        judge.add(module);
        reply.addProperty("text", UUID.nameUUIDFromBytes(judge.form.toString().getBytes(StandardCharsets.UTF_8)).toString());
      }
      System.out.println(reply);
    }
  }
}
