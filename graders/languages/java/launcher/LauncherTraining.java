package goldstar;

import java.io.BufferedReader;
import java.io.DataInputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.PrintWriter;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Scanner;
import java.util.Set;
import java.util.TimeZone;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Does what checks and beginners' programs commonly do, so that those classes go into the start-up archive. */
final class LauncherTraining {
  public static void main(String[] args) throws Throwable {
    for (String name : "SharedJvm OwnJvm Task Program Errors Stub Input$1 Input$2 Events$Output Events$Flusher Probe$Code".split(" ")) {
      Class.forName("goldstar." + name);
    }
    Wire.flag(new DataInputStream(Input.given(new byte[4], false)));
    Runtime.getRuntime().addShutdownHook(new Events.Flusher());
    Events.open(new FileOutputStream("events"), new byte[0], null);
    Events.allow(1 << 20, false);
    TimeZone.setDefault(null);
    new Loader(new String[0], new HashMap<>()).close();
    for (int i = 0; i < 20; i++) LauncherTraining.class.getDeclaredConstructor().newInstance();
    Class<?>[] types = {Probe.Block.class};
    ((Probe.Block) Proxy.newProxyInstance(types[0].getClassLoader(), types, (proxy, method, given) -> null)).run();
    Locale.setDefault(Locale.getDefault());
    System.setProperties((Properties) System.getProperties().clone());
    LauncherTraining.class.getDeclaredMethod("useFiles").invoke(null);

    Scanner scanner = new Scanner(Input.given("1 2.5 word\nline\n".getBytes(), false));
    String text = String.format("%d %.2f %s%n", scanner.nextInt(), scanner.nextDouble(), scanner.nextLine());
    List<String> words = new ArrayList<>(Arrays.asList(text.toUpperCase().split("\\s+")));
    Seeded.shuffle(words);
    words.sort((a, b) -> a.length() - b.length());
    int count = new Seeded().nextInt(5);
    int[] digits = IntStream.range(0, count).map(i -> i + count).sorted().toArray();
    BiFunction<int[], int[], Boolean> same = (a, b) -> Arrays.equals(a, b);
    Probe.show(words.stream().filter(word -> !word.isEmpty()).map(String::trim).collect(Collectors.joining(",")));
    Probe.show(Probe.attempt(() -> List.of(Set.of(1), Map.of('a', 1.5), new TreeSet<>(words), new LinkedList<>(words))));
    Probe.show(Probe.attempt(() -> same.apply(digits, digits)), "two");
    Probe.show(Probe.attempt(() -> words.get(count + digits.length + 9)), "three");
    Probe.show(Probe.attempt(() -> words.clear()));
    Probe.show(List.of(new Loader(new String[0], Map.of()), Arrays.asList(1, 2).subList(0, 1)));
    new LauncherTraining().useLambdas(words, digits, 'a', count);
  }

  /** Each shape of lambda, by what it captures and what it gives, needs glue of its own, which the archive can hold. */
  private void useLambdas(List<String> words, int[] digits, char letter, int count) {
    Probe.attempt(() -> words.size() + digits.length + hashCode());
    Probe.attempt(() -> digits.length + hashCode());
    Probe.attempt(() -> letter + hashCode());
    Probe.attempt(() -> count + hashCode());
    Probe.attempt(() -> digits.length + count);
    Probe.attempt(() -> letter);
    List<BiPredicate<int[], int[]>> tests = List.of(Arrays::equals, this::same, (a, b) -> words.isEmpty());
    List<Predicate<int[]>> more = List.of(a -> a == digits, a -> tests.get(0).test(a, digits), digits::equals);
    for (Predicate<int[]> test : more) test.test(digits);
  }

  public boolean same(int[] a, int[] b) {
    return a == b;
  }

  static void useFiles() throws Exception {
    try (PrintWriter writer = new PrintWriter("text")) {
      writer.println("text");
    }
    try (Scanner scanner = new Scanner(new File("text")); BufferedReader reader = new BufferedReader(new FileReader("text"))) {
      Files.writeString(Paths.get("copy"), scanner.next() + reader.readLine());
    }
    Probe.show(Files.readString(Paths.get("copy")) + Files.readAllLines(Paths.get("copy")));
  }
}
