package goldstar;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** Writes the declared types as model/declaration.ts describes them, with `source` and `position` for their place. */
final class Declarations {
  private static final Set<Modifier> VISIBILITIES = Set.of(Modifier.PUBLIC, Modifier.PROTECTED, Modifier.PRIVATE);
  private static final Pattern ANNOTATION = Pattern.compile("@\\S+ ");
  private static final Pattern QUALIFIER = Pattern.compile("[\\p{L}\\p{N}_$]+\\.");

  private final Trees trees;
  private final Elements elements;
  private final Types types;
  private final StringBuilder json;

  Declarations(JavacTask task, StringBuilder json) {
    this.trees = Trees.instance(task);
    this.elements = task.getElements();
    this.types = task.getTypes();
    this.json = json;
  }

  void write(Iterable<? extends CompilationUnitTree> units) {
    json.append('[');
    for (CompilationUnitTree unit : units) {
      for (Tree tree : unit.getTypeDecls()) {
        Element element = trees.getElement(new TreePath(new TreePath(unit), tree));
        if (element instanceof TypeElement) type((TypeElement) element, unit);
      }
    }
    json.append(']');
  }

  private void type(TypeElement type, CompilationUnitTree unit) {
    Tree tree = trees.getTree(type);
    if (tree == null) return;
    String kind = type.getKind().isInterface() ? "interface" : type.getKind().name().toLowerCase(Locale.ROOT);
    start(kind, type.getSimpleName(), type);
    place(unit, tree);
    Set<TypeElement> parents = new LinkedHashSet<>();
    addParents(type, parents);
    json.append(",\"parents\":[");
    for (TypeElement parent : parents) Wire.quote(Wire.next(json), parent.getSimpleName());
    json.append("],\"members\":[");
    for (Element member : membersOf(type, parents)) member(type, member);
    json.append("]}");
    for (Element member : type.getEnclosedElements()) {
      if (member instanceof TypeElement) type((TypeElement) member, unit);
    }
  }

  /** Past any annotation, which often has a line to itself. */
  private void place(CompilationUnitTree unit, Tree tree) {
    Tree named = tree instanceof MethodTree ? ((MethodTree) tree).getReturnType() : null;
    json.append(",\"source\":").append(MemoryFiles.indexOf(unit.getSourceFile()));
    json.append(",\"position\":").append(trees.getSourcePositions().getStartPosition(unit, named == null ? tree : named));
  }

  private static void addParents(TypeElement type, Set<TypeElement> parents) {
    List<TypeMirror> direct = new ArrayList<>(type.getInterfaces());
    direct.add(0, type.getSuperclass());
    for (TypeMirror parent : direct) {
      if (!(parent instanceof DeclaredType)) continue;
      TypeElement element = (TypeElement) ((DeclaredType) parent).asElement();
      if (parents.add(element)) addParents(element, parents);
    }
  }

  /** An abstract method is not a member of a concrete class that fails to implement it. */
  private List<Element> membersOf(TypeElement type, Set<TypeElement> parents) {
    List<Element> members = new ArrayList<>(type.getEnclosedElements());
    boolean concrete = !type.getModifiers().contains(Modifier.ABSTRACT) && !type.getKind().isInterface();
    for (TypeElement parent : parents) {
      if (trees.getTree(parent) == null) continue;
      for (Element member : parent.getEnclosedElements()) {
        Set<Modifier> modifiers = member.getModifiers();
        if (member.getKind() == ElementKind.CONSTRUCTOR || modifiers.contains(Modifier.PRIVATE)) continue;
        if (concrete && modifiers.contains(Modifier.ABSTRACT)) continue;
        if (members.stream().noneMatch(nearer -> replaces(nearer, member, type))) members.add(member);
      }
    }
    return members;
  }

  private boolean replaces(Element nearer, Element inherited, TypeElement type) {
    if (nearer.getKind() != inherited.getKind()) return false;
    if (elements.hides(nearer, inherited)) return true;
    return nearer.getKind() == ElementKind.METHOD
        && elements.overrides((ExecutableElement) nearer, (ExecutableElement) inherited, type);
  }

  private void member(TypeElement owner, Element member) {
    boolean isConstructor = member.getKind() == ElementKind.CONSTRUCTOR;
    boolean isField = member.getKind().isField();
    if (!isConstructor && !isField && member.getKind() != ElementKind.METHOD) return;
    start(isField ? "field" : isConstructor ? "constructor" : "method", (isConstructor ? owner : member).getSimpleName(), member);
    TreePath path = elements.getOrigin(member) == Elements.Origin.EXPLICIT ? trees.getPath(member) : null;
    if (path != null) place(path.getCompilationUnit(), path.getLeaf());
    json.append(",\"modifiers\":[");
    for (Modifier modifier : member.getModifiers()) {
      if (!VISIBILITIES.contains(modifier)) Wire.quote(Wire.next(json), modifier.toString());
    }
    TypeMirror type = typeIn(owner, member);
    json.append("],\"type\":");
    if (isConstructor) json.append("null");
    else Wire.quote(json, simple(type instanceof ExecutableType ? ((ExecutableType) type).getReturnType() : type));
    json.append(",\"parameters\":[");
    if (type instanceof ExecutableType) {
      for (TypeMirror parameter : ((ExecutableType) type).getParameterTypes()) Wire.quote(Wire.next(json), simple(parameter));
    }
    json.append("],\"optional\":0}");
  }

  /** With a generic parent's type arguments filled in. */
  private TypeMirror typeIn(TypeElement owner, Element member) {
    try {
      return types.asMemberOf((DeclaredType) owner.asType(), member);
    } catch (IllegalArgumentException brokenHierarchy) {
      return member.asType();
    }
  }

  private void start(String kind, CharSequence name, Element element) {
    String visibility = "package";
    for (Modifier modifier : element.getModifiers()) {
      if (VISIBILITIES.contains(modifier)) visibility = modifier.toString();
    }
    Wire.quote(Wire.next(json).append("{\"kind\":"), kind);
    Wire.quote(json.append(",\"name\":"), name);
    Wire.quote(json.append(",\"visibility\":"), visibility);
  }

  private static String simple(TypeMirror type) {
    String text = ANNOTATION.matcher(type.toString().replace("...", "[]")).replaceAll("");
    return QUALIFIER.matcher(text).replaceAll("").replace(",", ", ");
  }
}
