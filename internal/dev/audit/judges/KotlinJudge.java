import com.google.gson.*;
import com.intellij.lang.ASTNode;
import com.intellij.openapi.util.Disposer;
import com.intellij.psi.*;
import com.intellij.psi.util.PsiTreeUtil;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import org.jetbrains.kotlin.cli.jvm.compiler.*;
import org.jetbrains.kotlin.config.CompilerConfiguration;
import org.jetbrains.kotlin.lexer.KtTokens;
import org.jetbrains.kotlin.psi.*;

/** Kotlin's parser as a judge. The form is its tree without separators and parentheses, with imports in order. */
public class KotlinJudge {
  private static void write(ASTNode node, StringBuilder form) {
    PsiElement psi = node.getPsi();
    if (psi instanceof PsiWhiteSpace || psi instanceof PsiComment || psi.getTextLength() == 0
        || node.getElementType() == KtTokens.SEMICOLON || node.getElementType() == KtTokens.COMMA) return;
    if (psi instanceof KtParenthesizedExpression group) {
      write(group.getExpression().getNode(), form);
      return;
    }
    form.append('(').append(node.getElementType());
    if (psi instanceof KtConstantExpression && Character.isDigit(node.getText().charAt(0))) {
      form.append(node.getText().replaceAll("(?<=\\p{XDigit})_+(?=\\p{XDigit})", "").toLowerCase(Locale.ROOT));
    } else if (node.getFirstChildNode() == null) {
      form.append(node.getText());
    } else if (psi instanceof KtImportList list) {
      form.append(list.getImports().stream().map(i -> formOf(i.getNode())).sorted().toList());
    } else {
      for (ASTNode child : node.getChildren(null)) write(child, form);
    }
    form.append(')');
  }

  private static String formOf(ASTNode node) {
    StringBuilder form = new StringBuilder();
    write(node, form);
    return form.toString();
  }

  private static boolean isInCode(PsiElement element) {
    return PsiTreeUtil.getParentOfType(element, PsiComment.class) == null;
  }

  public static void main(String[] args) throws IOException {
    var environment = KotlinCoreEnvironment.createForProduction(
        Disposer.newDisposable(), new CompilerConfiguration(), EnvironmentConfigFiles.JVM_CONFIG_FILES);
    var factory = new KtPsiFactory(environment.getProject(), false);
    var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = requests.readLine()) != null; ) {
      JsonObject request = JsonParser.parseString(line).getAsJsonObject(), reply = new JsonObject();
      String name = request.get("path").getAsString().endsWith(".kts") ? "a.kts" : "a.kt";
      KtFile file = factory.createFile(name, request.get("text").getAsString().replace("\r\n", "\n"));
      if (PsiTreeUtil.findChildrenOfType(file, PsiErrorElement.class).stream().anyMatch(KotlinJudge::isInCode)) reply.addProperty("invalid", true);
      else reply.addProperty("text", UUID.nameUUIDFromBytes(formOf(file.getNode()).getBytes(StandardCharsets.UTF_8)).toString());
      System.out.println(reply);
    }
    System.exit(0);
  }
}
