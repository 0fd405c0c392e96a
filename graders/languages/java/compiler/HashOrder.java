package goldstar;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * Finds hash tables whose keys may use identity hashes, as enums do. Their order depends on all that the JVM did
 * before, so code that makes one gets a new JVM.
 */
final class HashOrder extends TreePathScanner<Void, Void> {
  private static final Set<String> TABLES =
      Set.of("HashMap", "HashSet", "Hashtable", "ConcurrentHashMap", "WeakHashMap", "IdentityHashMap");
  private static final Set<String> COLLECTORS = Set.of("toSet", "toMap", "groupingBy", "toCollection");
  private static final Set<String> BY_VALUE =
      Set.of("String", "Integer", "Long", "Short", "Byte", "Character", "Boolean", "Double", "Float", "BigInteger",
          "BigDecimal", "LocalDate", "List", "ArrayList", "Set", "Map", "Entry");

  private final Trees trees;
  private boolean found;

  private HashOrder(Trees trees) {
    this.trees = trees;
  }

  static boolean matters(JavacTask task, CompilationUnitTree unit) throws IOException {
    String text = unit.getSourceFile().getCharContent(true).toString();
    if (!text.contains("Hash") && !text.contains("Collectors")) return false;
    HashOrder scanner = new HashOrder(Trees.instance(task));
    scanner.scan(unit, null);
    return scanner.found;
  }

  @Override
  public Void visitNewClass(NewClassTree tree, Void nothing) {
    TypeMirror type = trees.getTypeMirror(getCurrentPath());
    if (isDeclared(type) && ((DeclaredType) type).asElement().getSimpleName().length() == 0) {
      type = ((TypeElement) ((DeclaredType) type).asElement()).getSuperclass();
    }
    checkKeys(type, TABLES);
    return super.visitNewClass(tree, nothing);
  }

  @Override
  public Void visitMethodInvocation(MethodInvocationTree tree, Void nothing) {
    Element method = trees.getElement(getCurrentPath());
    TypeMirror type = trees.getTypeMirror(getCurrentPath());
    if (method != null && COLLECTORS.contains(method.getSimpleName().toString()) && isDeclared(type)) {
      List<? extends TypeMirror> arguments = ((DeclaredType) type).getTypeArguments();
      if (arguments.size() == 3) checkKeys(arguments.get(2), Set.of("Set", "Map", "HashSet", "HashMap"));
    }
    return super.visitMethodInvocation(tree, nothing);
  }

  private void checkKeys(TypeMirror table, Set<String> names) {
    if (!isDeclared(table) || !names.contains(((DeclaredType) table).asElement().getSimpleName().toString())) return;
    List<? extends TypeMirror> arguments = ((DeclaredType) table).getTypeArguments();
    found |= arguments.isEmpty() || !hashesByValue(arguments.get(0), new HashSet<>());
  }

  private static boolean hashesByValue(TypeMirror type, Set<Element> seen) {
    if (type.getKind().isPrimitive()) return true;
    if (!isDeclared(type)) return false;
    TypeElement element = (TypeElement) ((DeclaredType) type).asElement();
    if (element.getQualifiedName().toString().startsWith("java.")) {
      for (TypeMirror argument : ((DeclaredType) type).getTypeArguments()) {
        if (!hashesByValue(argument, seen)) return false;
      }
      return BY_VALUE.contains(element.getSimpleName().toString());
    }
    if (!seen.add(element)) return true;
    boolean overrides = false;
    for (Element member : element.getEnclosedElements()) {
      overrides |= member.getSimpleName().contentEquals("hashCode");
      if (member.getKind() != ElementKind.FIELD || member.getModifiers().contains(Modifier.STATIC)) continue;
      TypeMirror field = member.asType();
      while (field.getKind() == TypeKind.ARRAY) field = ((ArrayType) field).getComponentType();
      if (!hashesByValue(field, seen)) return false;
    }
    return overrides && !element.getKind().isInterface();
  }

  private static boolean isDeclared(TypeMirror type) {
    return type != null && type.getKind() == TypeKind.DECLARED;
  }
}
