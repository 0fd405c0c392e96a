package goldstar;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Answers the requests of compiler-pool.ts, each with a new javac task. It runs no student code and keeps nothing of one
 * request for the next. Its arguments are the class path.
 */
final class Compiler {
  private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
  private final StandardJavaFileManager disk = javac.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
  private final MemoryFiles.Listings listings = new MemoryFiles.Listings();

  Compiler(String[] classPath) throws IOException {
    List<File> files = new ArrayList<>();
    for (String path : classPath) files.add(new File(path));
    disk.setLocation(StandardLocation.CLASS_PATH, files);
    disk.setLocation(StandardLocation.SOURCE_PATH, List.of());
  }

  public static void main(String[] classPath) throws IOException {
    DataInputStream in = new DataInputStream(new BufferedInputStream(System.in));
    DataOutputStream out = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16));
    System.setOut(System.err);
    Compiler compiler = new Compiler(classPath);
    while (in.read() == Wire.TASK) {
      String goal = Wire.text(in);
      List<String> options = Arrays.asList(Wire.texts(in));
      List<MemoryFiles.Source> sources = new ArrayList<>();
      for (int count = in.readInt(); count > 0; count--) {
        sources.add(new MemoryFiles.Source(sources.size(), Wire.text(in), Wire.text(in), goal.equals("strict")));
      }
      List<MemoryFiles.ClassFile> known = new ArrayList<>();
      for (int count = in.readInt(); count > 0; count--) known.add(new MemoryFiles.ClassFile(Wire.text(in), -1, Wire.bytes(in)));
      byte[] reply = compiler.compile(goal, options, sources, known);
      out.writeInt(reply.length);
      out.write(reply);
      out.flush();
    }
  }

  /** A JSON text, then the bytes of each class that it lists. */
  byte[] compile(String goal, List<String> options, List<MemoryFiles.Source> sources, List<MemoryFiles.ClassFile> known)
      throws IOException {
    MemoryFiles files = new MemoryFiles(disk, listings, known);
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    StringBuilder json = new StringBuilder("{");
    JavacTask task = null;
    try {
      task = (JavacTask) javac.getTask(new StringWriter(), files, diagnostics, options, null, sources);
    } catch (IllegalArgumentException badOption) {
      Wire.quote(json.append("\"refused\":"), String.valueOf(badOption.getMessage()));
    }
    if (task != null) run(goal, task, diagnostics, json);

    Wire.next(json).append("\"diagnostics\":[");
    for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics.getDiagnostics()) describe(diagnostic, json);
    json.append("],\"classes\":[");
    for (MemoryFiles.ClassFile file : files.written) {
      Wire.quote(Wire.next(json).append("{\"name\":"), file.name).append(",\"source\":").append(file.source);
      json.append(",\"size\":").append(file.bytes.length).append('}');
    }
    byte[] text = json.append("]}").toString().getBytes(StandardCharsets.UTF_8);
    ByteArrayOutputStream reply = new ByteArrayOutputStream();
    new DataOutputStream(reply).writeInt(text.length);
    reply.write(text);
    for (MemoryFiles.ClassFile file : files.written) reply.write(file.bytes);
    return reply.toByteArray();
  }

  /** When javac itself fails, as on a stack overflow, the error ends this JVM and the request is tried in another. */
  private static void run(String goal, JavacTask task, DiagnosticCollector<?> diagnostics, StringBuilder json)
      throws IOException {
    Iterable<? extends CompilationUnitTree> units = task.parse();
    if (goal.equals("declarations")) {
      enter(task);
      new Declarations(task, json.append("\"types\":")).write(units);
    } else if (hasErrors(diagnostics)) {
      json.append("\"syntax\":true");
    } else {
      // Analysis changes some modifiers, so declarations are read before it.
      StringBuilder types = new StringBuilder();
      if (goal.equals("both")) {
        enter(task);
        if (!hasErrors(diagnostics)) {
          new Declarations(task, types.append("\"types\":")).write(units);
          types.append(',');
        }
      }
      task.analyze();
      if (hasErrors(diagnostics)) return;
      json.append(types);
      json.append("\"hashOrdered\":[");
      for (CompilationUnitTree unit : units) {
        if (HashOrder.matters(task, unit)) Wire.next(json).append(MemoryFiles.indexOf(unit.getSourceFile()));
      }
      json.append(']');
      task.generate();
    }
  }

  /** A look-up makes javac enter the declarations, with none of the checks that broken code could upset. */
  private static void enter(JavacTask task) {
    task.getElements().getTypeElement("java.lang.Object");
  }

  private static boolean hasErrors(DiagnosticCollector<?> diagnostics) {
    for (Diagnostic<?> diagnostic : diagnostics.getDiagnostics()) {
      if (diagnostic.getKind() == Diagnostic.Kind.ERROR) return true;
    }
    return false;
  }

  private static void describe(Diagnostic<? extends JavaFileObject> diagnostic, StringBuilder json) {
    if (diagnostic.getKind() == Diagnostic.Kind.NOTE) return;
    Wire.next(json).append("{\"error\":").append(diagnostic.getKind() == Diagnostic.Kind.ERROR);
    json.append(",\"source\":").append(MemoryFiles.indexOf(diagnostic.getSource()));
    json.append(",\"position\":").append(diagnostic.getPosition());
    Wire.quote(json.append(",\"message\":"), diagnostic.getMessage(Locale.ROOT)).append('}');
  }
}
