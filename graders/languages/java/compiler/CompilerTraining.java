package goldstar;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;

/** Compiles the given files in each way that requests do, so that javac's classes go into the start-up archive. */
final class CompilerTraining {
  public static void main(String[] paths) throws Exception {
    Compiler compiler = new Compiler(new String[] {System.getProperty("java.class.path")});
    List<MemoryFiles.Source> sources = new ArrayList<>();
    for (String name : paths) {
      Path path = Paths.get(name);
      sources.add(new MemoryFiles.Source(sources.size(), path.getFileName().toString(), Files.readString(path), false));
    }
    List<String> options = List.of("-proc:none", "-XDstringConcat=inline");
    compiler.compile("both", options, sources, List.of());
    String broken = "class A { int f(int a) { return g() + f(); } }";
    sources = List.of(new MemoryFiles.Source(0, "A.java", broken, false));
    compiler.compile("declarations", List.of("-proc:none", "--release", "11"), sources, List.of());
    List<String> commandLine = new ArrayList<>(List.of("-d", "classes"));
    commandLine.addAll(List.of(paths));
    com.sun.tools.javac.Main.compile(commandLine.toArray(new String[0]));
  }
}
